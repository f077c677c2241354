//! Puts graphs together, and joins vertices by their distance.

use pocketlud_language::Result;

use super::Graph;
use crate::SiteType;
use crate::limits::{MAX_EDGES, MAX_SITES, Work, at_most};
use crate::plane::{Bounds, Grid, Point};

impl Graph {
    /// Adds all of `other`, numbered after what is here. Nothing is merged.
    pub fn append(&mut self, mut other: Self) -> Result<()> {
        for kind in SiteType::ALL {
            let limit = if kind == SiteType::Edge { MAX_EDGES } else { MAX_SITES };
            at_most(limit, self.count(kind) + other.count(kind), "sites")?;
            other.rewrite_references(kind, |old| Some(old + self.count(kind)));
        }
        self.places.take();
        self.vertices.append(&mut other.vertices);
        self.edges.append(&mut other.edges);
        self.cells.append(&mut other.cells);
        Ok(())
    }

    /// Joins each of `vertices` to all that are nearer than about the mean edge.
    pub fn connect(
        &mut self,
        vertices: impl IntoIterator<Item = usize>,
        work: &Work,
    ) -> Result<()> {
        let reach = 1.1 * self.mean_edge_length();
        self.join_where(vertices, reach, |gap| gap.length() < reach, work)
    }

    /// Joins all vertices that are one unit apart in space, give or take `tolerance`.
    pub fn join_unit_pairs(&mut self, tolerance: f64, work: &Work) -> Result<()> {
        let is_unit = |gap: Point| (gap.length_in_space() - 1.0).abs() < tolerance;
        self.join_where(0..self.vertices.len(), 1.0 + tolerance, is_unit, work)
    }

    fn join_where(
        &mut self,
        vertices: impl IntoIterator<Item = usize>,
        reach: f64,
        suits: impl Fn(Point) -> bool,
        work: &Work,
    ) -> Result<()> {
        let grid = Grid::of_points(reach, self.positions(SiteType::Vertex));
        for a in vertices {
            let from = self.vertices[a].at;
            let near = grid.near(Bounds::of([from]).widened(reach));
            work.spend(near.len())?;
            for b in near {
                if a != b && suits(self.vertices[b].at - from) {
                    self.join(a, b)?;
                }
            }
        }
        Ok(())
    }

    /// The vertices and straight edges that pass these tests, with the cells that they enclose.
    pub fn subgraph(
        &self,
        keeps_vertex: impl Fn(usize) -> bool,
        keeps_edge: impl Fn(usize) -> bool,
        work: &Work,
    ) -> Result<Self> {
        let mut part = Self::default();
        let copy = |(old, at)| keeps_vertex(old).then(|| part.add_vertex(at)).transpose();
        let new: Vec<_> =
            self.positions(SiteType::Vertex).enumerate().map(copy).collect::<Result<_>>()?;
        for (index, edge) in self.edges.iter().enumerate() {
            if let ([Some(a), Some(b)], true) = (edge.ends.map(|end| new[end]), keeps_edge(index)) {
                part.join(a, b)?;
            }
        }
        part.with_cells(work)
    }
}
