//! The graph that shapes draw and operators rework.

mod cells;
mod half_edges;
mod join;
mod numbering;
mod outlines;
mod removal;

use std::sync::OnceLock;

use pocketlud_language::{Error, Result, Span};

use crate::SiteType;
use crate::limits::{MAX_DEGREE, MAX_EDGES, MAX_SITES, at_most};
use crate::plane::{Bounds, Grid, Point, Segment, cyclic_pairs, sort_by_measure};

pub(crate) use cells::Crossings;

/// Two points closer than this are the same vertex.
pub(crate) const SAME_PLACE: f64 = 0.001;
/// No vertex is further out along an axis, so arithmetic on places stays finite.
const MAX_ORDINATE: f64 = 1e6;

#[derive(Clone, Debug)]
pub(crate) struct Vertex {
    pub at: Point,
    /// The hub that `In` leads to and `CW` goes round.
    pub hub: Option<Hub>,
    /// Its edges, anticlockwise from west as they lay when the last of them was added.
    pub edges: Vec<usize>,
    pub cells: Vec<usize>,
    unsorted: bool,
    removed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Hub {
    pub vertex: usize,
    /// Where the hub was, if it has been removed. Its number then falls to another vertex.
    pub removed_from: Option<Point>,
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    pub ends: [usize; 2],
    /// Whether it is an arc round a hub.
    pub curved: bool,
    /// The cells to the left and to the right of the way from its first end.
    pub cells: [Option<usize>; 2],
    pub removed: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Cell {
    pub at: Point,
    pub corners: Vec<usize>,
    /// The edge from each corner to the next.
    pub sides: Vec<usize>,
    removed: bool,
}

/// Vertices, edges and cells. What is removed keeps its number until [`Graph::compact`].
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub vertices: Vec<Vertex>,
    pub edges: Vec<Edge>,
    pub cells: Vec<Cell>,
    /// The vertices by place; dropped whenever they move or are renumbered.
    places: OnceLock<Grid>,
}

impl Edge {
    pub fn other_end(&self, vertex: usize) -> usize {
        if self.ends[0] == vertex { self.ends[1] } else { self.ends[0] }
    }

    pub fn other_cell(&self, cell: usize) -> Option<usize> {
        let side = self.cells.iter().position(|&own| own == Some(cell))?;
        self.cells[1 - side]
    }
}

impl Graph {
    pub fn count(&self, kind: SiteType) -> usize {
        match kind {
            SiteType::Cell => self.cells.len(),
            SiteType::Edge => self.edges.len(),
            SiteType::Vertex => self.vertices.len(),
        }
    }

    /// The number of sites of all types.
    pub fn size(&self) -> usize {
        self.vertices.len() + self.edges.len() + self.cells.len()
    }

    pub fn position(&self, kind: SiteType, site: usize) -> Point {
        match kind {
            SiteType::Cell => self.cells[site].at,
            SiteType::Edge => (self.segment(site).0 + self.segment(site).1) * 0.5,
            SiteType::Vertex => self.vertices[site].at,
        }
    }

    pub fn positions(&self, kind: SiteType) -> impl Iterator<Item = Point> {
        (0..self.count(kind)).map(move |site| self.position(kind, site))
    }

    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.positions(SiteType::Vertex))
    }

    pub fn segment(&self, edge: usize) -> Segment {
        let [a, b] = self.edges[edge].ends;
        Segment(self.vertices[a].at, self.vertices[b].at)
    }

    pub fn edge_lengths(&self) -> impl Iterator<Item = f64> {
        (0..self.edges.len()).map(|edge| self.segment(edge).vector().length_in_space())
    }

    pub fn mean_edge_length(&self) -> f64 {
        self.edge_lengths().sum::<f64>() / self.edges.len().max(1) as f64
    }

    /// The far ends of a vertex's edges, in their order round it.
    pub fn joined_to(&self, vertex: usize) -> impl Iterator<Item = usize> {
        self.vertices[vertex].edges.iter().map(move |&edge| self.edges[edge].other_end(vertex))
    }

    /// The lowest-numbered edge between two vertices.
    pub fn edge_between(&self, a: usize, b: usize) -> Option<usize> {
        let edges = self.vertices.get(a)?.edges.iter().copied();
        edges.filter(|&edge| self.edges[edge].other_end(a) == b).min()
    }

    /// The lowest-numbered vertex within `tolerance` of `point`, which is at most a tenth.
    pub fn vertex_near(&self, point: Point, tolerance: f64) -> Option<usize> {
        let places =
            self.places.get_or_init(|| Grid::of_points(0.1, self.positions(SiteType::Vertex)));
        places.first(point, tolerance, |vertex| {
            let Vertex { at, removed, .. } = self.vertices[vertex];
            !removed && at.coincides(point, tolerance)
        })
    }

    pub fn vertex_at(&self, point: Point) -> Option<usize> {
        self.vertex_near(point, SAME_PLACE)
    }

    pub fn hub_position(&self, hub: Hub) -> Point {
        hub.removed_from.unwrap_or_else(|| self.vertices[hub.vertex].at)
    }

    /// For each vertex, whether it is a hub.
    pub fn hubs(&self) -> Vec<bool> {
        let mut is_hub = vec![false; self.vertices.len()];
        for hub in self.vertices.iter().filter_map(|vertex| vertex.hub) {
            if let Some(slot) = is_hub.get_mut(hub.vertex) {
                *slot = true;
            }
        }
        is_hub
    }

    pub fn set_hub(&mut self, vertex: usize, hub: usize) {
        self.vertices[vertex].hub = Some(Hub { vertex: hub, removed_from: None });
    }

    /// Makes the first vertex the hub of all.
    pub fn centre_on_first(&mut self) {
        (0..self.vertices.len()).for_each(|vertex| self.set_hub(vertex, 0));
    }

    pub fn add_vertex(&mut self, at: Point) -> Result<usize> {
        let id = self.vertices.len();
        at_most(MAX_SITES, id + 1, "vertices")?;
        within_reach(at)?;
        if let Some(places) = self.places.get_mut() {
            places.insert(id, Bounds::of([at]));
        }
        let (edges, cells) = (Vec::new(), Vec::new());
        self.vertices.push(Vertex { at, hub: None, edges, cells, unsorted: false, removed: false });
        Ok(id)
    }

    /// The vertex at `point`, added if there is none.
    pub fn ensure_vertex(&mut self, point: Point) -> Result<usize> {
        self.vertex_at(point).map_or_else(|| self.add_vertex(point), Ok)
    }

    /// Adds an edge, even beside another between the same vertices.
    pub fn add_edge(&mut self, a: usize, b: usize) -> Result<usize> {
        let id = self.edges.len();
        at_most(MAX_EDGES, id + 1, "edges")?;
        self.edges.push(Edge { ends: [a, b], curved: false, cells: [None; 2], removed: false });
        for end in [a, b] {
            let vertex = &mut self.vertices[end];
            vertex.edges.push(id);
            vertex.unsorted = true;
            at_most(MAX_DEGREE, vertex.edges.len(), "edges at one vertex")?;
        }
        Ok(id)
    }

    /// The edge between two vertices, added if there is none.
    pub fn join(&mut self, a: usize, b: usize) -> Result<usize> {
        self.edge_between(a, b).map_or_else(|| self.add_edge(a, b), Ok)
    }

    /// The vertices at `places`, each joined to the next and the last to the first.
    pub fn draw_ring(&mut self, places: impl IntoIterator<Item = Point>) -> Result<Vec<usize>> {
        let ring: Vec<_> =
            places.into_iter().map(|at| self.ensure_vertex(at)).collect::<Result<_>>()?;
        for (a, b) in cyclic_pairs(&ring) {
            self.join(a, b)?;
        }
        Ok(ring)
    }

    /// Moves every vertex.
    pub fn transform(&mut self, to: impl Fn(Point) -> Point) -> Result<()> {
        self.places.take();
        for vertex in &mut self.vertices {
            vertex.at = to(vertex.at);
            within_reach(vertex.at)?;
        }
        for cell in &mut self.cells {
            cell.at = Point::mean(cell.corners.iter().map(|&corner| self.vertices[corner].at));
        }
        Ok(())
    }

    fn sort_edges_round_vertices(&mut self) {
        for vertex in 0..self.vertices.len() {
            if std::mem::take(&mut self.vertices[vertex].unsorted) {
                let mut edges = std::mem::take(&mut self.vertices[vertex].edges);
                let far_end = |edge: usize| self.vertices[self.edges[edge].other_end(vertex)].at;
                sort_by_measure(&mut edges, |edge| {
                    (far_end(edge) - self.vertices[vertex].at).angle()
                });
                self.vertices[vertex].edges = edges;
            }
        }
    }
}

fn within_reach(point: Point) -> Result<()> {
    if [point.x, point.y, point.z].iter().all(|ordinate| ordinate.abs() <= MAX_ORDINATE) {
        return Ok(());
    }
    let message = format!("a board may reach at most {MAX_ORDINATE} units from the origin");
    Err(Error::too_large(Span::default(), message))
}
