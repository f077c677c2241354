//! Which sites are neighbours, and by what relation.

use crate::Direction::{self, Adjacent, All, Diagonal, OffDiagonal, Orthogonal};
use crate::SiteType;
use crate::direction::Directions;
use crate::graph::Graph;
use crate::plane::{Segment, min_by_measure};

/// A site next to another of its type.
pub(super) struct Neighbour {
    pub site: usize,
    /// The first relation that was found between the two.
    pub relations: Directions,
    /// Whether it lies across a cell or a corner, whatever else it is.
    pub diagonal: bool,
}

#[derive(Default)]
struct Found(Vec<Neighbour>);

impl Found {
    fn has(&self, site: usize) -> bool {
        self.0.iter().any(|known| known.site == site)
    }

    fn add(&mut self, site: usize, relations: &[Direction]) {
        let relations = Directions::default().with(&[All]).with(relations);
        let diagonal = relations.contains(Diagonal);
        match self.0.iter_mut().find(|known| known.site == site) {
            Some(known) => known.diagonal |= diagonal,
            None => self.0.push(Neighbour { site, relations, diagonal }),
        }
    }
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
    let mut found = Found::default();
    for other in bordering(graph, kind, site) {
        found.add(other, &[Orthogonal, Adjacent]);
    }
    match kind {
        SiteType::Vertex => across_cells(graph, site, &mut found),
        SiteType::Cell => {
            through_corners(graph, site, &mut found);
            along_edges(graph, site, &mut found);
        }
        SiteType::Edge => {}
    }
    found.0
}

/// In each cell but a triangle, the corner most nearly opposite `vertex` is diagonal to it.
fn across_cells(graph: &Graph, vertex: usize, found: &mut Found) {
    let cells = graph.vertices[vertex].cells.iter().map(|&cell| &graph.cells[cell]);
    for cell in cells.filter(|cell| cell.corners.len() > 3) {
        let miss =
            |&to: &usize| Segment(graph.vertices[vertex].at, graph.vertices[to].at).offset(cell.at);
        if let Some(opposite) =
            min_by_measure(cell.corners.iter().copied().filter(|&to| to != vertex), miss)
        {
            found.add(opposite, &[Diagonal]);
        }
    }
}

/// At each corner, the cell most nearly opposite is diagonal, and the rest are off-diagonal.
fn through_corners(graph: &Graph, cell: usize, found: &mut Found) {
    let corners = || graph.cells[cell].corners.iter().map(|&corner| &graph.vertices[corner]);
    for corner in corners() {
        let unrelated = corner.cells.iter().copied().filter(|&to| to != cell && !found.has(to));
        let miss =
            |&to: &usize| Segment(graph.cells[cell].at, graph.cells[to].at).offset(corner.at);
        if let Some(opposite) = min_by_measure(unrelated, miss) {
            found.add(opposite, &[Diagonal, Adjacent]);
        }
    }
    for &other in corners().flat_map(|corner| &corner.cells).filter(|&&other| other != cell) {
        found.add(other, &[OffDiagonal, Adjacent]);
    }
}

/// Where one edge leads straight out of a corner, as between hexagons, the cell at its end is diagonal.
fn along_edges(graph: &Graph, cell: usize, found: &mut Found) {
    /// How far the edge's ends may be off the line between the cells, as a share of its length.
    const SLACK: f64 = 0.1;
    let own = &graph.cells[cell];
    for &corner in own.corners.iter().filter(|&&corner| graph.vertices[corner].edges.len() == 3) {
        let outward = graph.vertices[corner].edges.iter().find(|edge| !own.sides.contains(edge));
        let Some(&outward) = outward else { continue };
        let far = &graph.vertices[graph.edges[outward].other_end(corner)];
        for &other in &far.cells {
            let line = Segment(own.at, graph.cells[other].at);
            let miss = line.offset(graph.vertices[corner].at) + line.offset(far.at);
            if other != cell && !found.has(other) && miss / line.vector().length() <= SLACK {
                found.add(other, &[Diagonal]);
            }
        }
    }
}
