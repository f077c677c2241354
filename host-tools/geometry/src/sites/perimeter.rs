//! Which sites are on the perimeter, at its corners and on its sides.

use std::collections::HashSet;

use super::area::{Area, Areas};
use super::corners::{self, Corner};
use crate::graph::Graph;
use crate::plane::{Point, cyclic_pairs};
use crate::{Direction, SiteType};

/// The outlines of a board. Its vertices are measured, and edges and cells follow from them.
pub(super) struct Perimeter<'a> {
    graph: &'a Graph,
    vertices: Vec<Areas>,
    edges: HashSet<usize>,
}

impl<'a> Perimeter<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let mut vertices = vec![Areas::default(); graph.vertices.len()];
        let mut edges = HashSet::new();
        let middle = Point::mean(graph.positions(SiteType::Vertex));
        let outlines = graph.outlines();
        let points =
            |outline: &[usize]| outline.iter().map(|&on| graph.vertices[on].at).collect::<Vec<_>>();
        for outline in &outlines {
            edges.extend(cyclic_pairs(outline).filter_map(|(a, b)| graph.edge_between(a, b)));
            for (&vertex, corner) in outline.iter().zip(corners::of_outline(&points(outline))) {
                vertices[vertex].extend([Area::Perimeter].into_iter().chain(corner.map(area)));
            }
        }
        // Outlines may share vertices, and a corner of one ends the sides of all.
        for outline in &outlines {
            let is_corner: Vec<_> =
                outline.iter().map(|&on| vertices[on].contains(Area::Corners)).collect();
            for (from, side) in sides(&points(outline), &is_corner, middle) {
                for end in [from, (from + 1) % outline.len()] {
                    vertices[outline[end]].insert(Area::Side(side));
                }
            }
        }
        Self { graph, vertices, edges }
    }

    /// The parts of the perimeter that a site is in.
    pub fn areas(&self, kind: SiteType, site: usize) -> Areas {
        let (vertices, is_outer) = match kind {
            SiteType::Vertex => return self.vertices[site].clone(),
            SiteType::Edge => (&self.graph.edges[site].ends[..], self.has_edge(site)),
            SiteType::Cell => (&self.graph.cells[site].corners[..], self.contacts(site) > 0),
        };
        let mut areas = Areas::default();
        areas.extend(is_outer.then_some(Area::Perimeter));
        for &vertex in vertices {
            areas.extend(self.vertices[vertex].sides());
            let corner = self.corner(vertex).filter(|_| match kind {
                SiteType::Cell => self.cell_is_at(site, vertex),
                _ => self.edge_is_at(site, vertex),
            });
            areas.extend(corner.map(area));
        }
        areas
    }

    fn has_vertex(&self, vertex: usize) -> bool {
        self.vertices[vertex].contains(Area::Perimeter)
    }

    fn has_edge(&self, edge: usize) -> bool {
        let own = &self.graph.edges[edge];
        self.edges.contains(&edge)
            || own.cells.contains(&None) && own.ends.iter().all(|&end| self.has_vertex(end))
    }

    /// How many of a cell's vertices are on the perimeter.
    fn contacts(&self, cell: usize) -> usize {
        self.graph.cells[cell].corners.iter().filter(|&&vertex| self.has_vertex(vertex)).count()
    }

    fn corner(&self, vertex: usize) -> Option<Corner> {
        [Corner::Concave, Corner::Convex]
            .into_iter()
            .find(|&kind| self.vertices[vertex].contains(area(kind)))
    }

    /// Whether a corner is this vertex alone, with no edge to another.
    fn is_sharp(&self, corner: usize) -> bool {
        self.graph.joined_to(corner).all(|other| self.corner(other).is_none())
    }

    /// Whether an edge of the vertex `corner` is part of that corner.
    fn edge_is_at(&self, edge: usize, corner: usize) -> bool {
        self.corner(self.graph.edges[edge].other_end(corner)).is_some()
            || self.has_edge(edge) && self.is_sharp(corner)
    }

    /// Whether a cell of the vertex `corner` is part of that corner.
    fn cell_is_at(&self, cell: usize, corner: usize) -> bool {
        if self.corner(corner) == Some(Corner::Concave) && self.is_sharp(corner) {
            return self.contacts(cell) == 1;
        }
        self.graph.vertices[corner].edges.iter().any(|&edge| {
            let [left, right] = self.graph.edges[edge].cells;
            left.or(right) == Some(cell) && self.edge_is_at(edge, corner)
        })
    }
}

fn area(corner: Corner) -> Area {
    match corner {
        Corner::Convex => Area::ConvexCorners,
        Corner::Concave => Area::ConcaveCorners,
    }
}

/// The side that each edge of an outline is on, with the place at which the edge starts.
fn sides(points: &[Point], is_corner: &[bool], middle: Point) -> Vec<(usize, Direction)> {
    let Some(first) = is_corner.iter().position(|&is_corner| is_corner) else { return Vec::new() };
    let starts: Vec<usize> = (first..points.len()).chain(0..first).collect();
    let name = |run: &[usize]| {
        let end = (run[run.len() - 1] + 1) % points.len();
        let way = Point::mean(run.iter().chain([&end]).map(|&on| points[on])) - middle;
        // Only a sixteenth of the compass is squarely north, east, south or west.
        let point = way.compass_point(16);
        Direction::COMPASS[if point.is_multiple_of(4) { point } else { point / 4 * 4 + 2 }]
    };
    let runs = starts.chunk_by(|_, &next| !is_corner[next]);
    runs.flat_map(|run| run.iter().copied().zip(std::iter::repeat(name(run)))).collect()
}
