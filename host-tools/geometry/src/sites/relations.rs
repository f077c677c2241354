//! Which sites are neighbours, and by what relation.

use std::collections::HashSet;

use crate::Direction::{Adjacent, All, Diagonal, OffDiagonal, Orthogonal};
use crate::SiteType;
use crate::direction::Directions;
use crate::graph::Graph;
use crate::plane::{Point, Segment, min_by_measure};

/// A site next to another of its type.
pub(super) struct Neighbour {
    pub site: usize,
    /// The closest relation between the two.
    pub relations: Directions,
    /// Whether it lies across a cell or a corner, whatever else it is.
    pub diagonal: bool,
}

/// The sites that share a side, an end or an edge with `site`, once for each that they share.
pub(super) fn bordering(graph: &Graph, kind: SiteType, site: usize) -> Vec<usize> {
    match kind {
        SiteType::Vertex => graph.joined_to(site).collect(),
        SiteType::Edge => {
            let at_ends = graph.edges[site].ends.iter().flat_map(|&end| &graph.vertices[end].edges);
            at_ends.copied().filter(|&edge| edge != site).collect()
        }
        SiteType::Cell => graph.cells[site]
            .sides
            .iter()
            .filter_map(|&side| graph.edges[side].other_cell(site))
            .collect(),
    }
}

pub(super) fn neighbours(graph: &Graph, kind: SiteType, site: usize) -> Vec<Neighbour> {
    let orthogonal = bordering(graph, kind, site);
    let (touching, diagonal) = match kind {
        SiteType::Vertex => (Vec::new(), opposite_vertices(graph, site).collect()),
        SiteType::Edge => (Vec::new(), Vec::new()),
        SiteType::Cell => {
            let touching = at_corners(graph, site);
            let beyond = beyond_edges(graph, site).filter(|cell| !touching.contains(cell));
            let diagonal = opposite_cells(graph, site, &orthogonal).chain(beyond).collect();
            (touching, diagonal)
        }
    };
    let mut listed = HashSet::new();
    let candidates = orthogonal.iter().chain(&diagonal).chain(&touching).copied();
    let classify = |other: usize| {
        let diagonal = diagonal.contains(&other);
        let relations: &[_] =
            match (orthogonal.contains(&other), diagonal, touching.contains(&other)) {
                (true, ..) => &[All, Adjacent, Orthogonal],
                (_, true, true) => &[All, Adjacent, Diagonal],
                (_, true, false) => &[All, Diagonal],
                _ => &[All, Adjacent, OffDiagonal],
            };
        Neighbour { site: other, relations: Directions::default().with(relations), diagonal }
    };
    candidates.filter(|&other| listed.insert(other)).map(classify).collect()
}

/// The other cells that share a vertex with `cell`.
fn at_corners(graph: &Graph, cell: usize) -> Vec<usize> {
    let around = graph.cells[cell].corners.iter().flat_map(|&corner| &graph.vertices[corner].cells);
    around.copied().filter(|&other| other != cell).collect()
}

/// Of `candidates`, the one that lies most nearly on from `site` through the point `via`.
fn opposite(
    graph: &Graph,
    (kind, site): (SiteType, usize),
    via: Point,
    candidates: impl Iterator<Item = usize>,
) -> Option<usize> {
    let line = |to: usize| Segment(graph.position(kind, site), graph.position(kind, to));
    min_by_measure(candidates.filter(|&to| to != site), |&to| line(to).offset(via))
}

/// The vertex opposite `vertex` in each of its cells but the triangles.
fn opposite_vertices(graph: &Graph, vertex: usize) -> impl Iterator<Item = usize> {
    let cells = graph.vertices[vertex].cells.iter().map(|&cell| &graph.cells[cell]);
    cells.filter(|cell| cell.corners.len() > 3).filter_map(move |cell| {
        opposite(graph, (SiteType::Vertex, vertex), cell.at, cell.corners.iter().copied())
    })
}

/// A different cell opposite `cell` at each of its corners, leaving aside those that border it.
fn opposite_cells(graph: &Graph, cell: usize, bordering: &[usize]) -> impl Iterator<Item = usize> {
    let mut taken: HashSet<usize> = bordering.iter().copied().collect();
    let corners = graph.cells[cell].corners.iter().map(|&corner| &graph.vertices[corner]);
    corners.filter_map(move |corner| {
        let free = corner.cells.iter().copied().filter(|other| !taken.contains(other));
        opposite(graph, (SiteType::Cell, cell), corner.at, free)
            .inspect(|&found| _ = taken.insert(found))
    })
}

/// The cells that a lone edge leads straight to from a corner of `cell`, as between hexagons.
fn beyond_edges(graph: &Graph, cell: usize) -> impl Iterator<Item = usize> {
    /// How far the edge's ends together may be off the line between the cells, as a share of it.
    const SLACK: f64 = 0.1;
    let own = &graph.cells[cell];
    let spokes = own.corners.iter().filter_map(move |&corner| {
        let edges: [usize; 3] = graph.vertices[corner].edges[..].try_into().ok()?;
        let spoke = edges.into_iter().find(|edge| !own.sides.contains(edge))?;
        Some([corner, graph.edges[spoke].other_end(corner)].map(|end| &graph.vertices[end]))
    });
    spokes.flat_map(move |[near, far]| {
        far.cells.iter().copied().filter(move |&other| {
            let line = Segment(own.at, graph.cells[other].at);
            other != cell
                && (line.offset(near.at) + line.offset(far.at)) / line.vector().length() <= SLACK
        })
    })
}
