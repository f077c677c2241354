//! The outline of a board, with its corners and sides.

use super::areas::{Area, Areas};
use crate::graph::Graph;
use crate::plane::{Point, Polygon, Segment, cyclic_pairs, sort_by_measure};
use crate::{Direction, SiteType};

/// The outer boundary of each separate part of a board.
pub(super) struct Rim {
    /// For each vertex: whether it is on the rim, a corner, and on which sides.
    pub vertices: Vec<Areas>,
    /// For each edge, whether it is on the rim.
    pub edges: Vec<bool>,
}

impl Rim {
    pub fn new(graph: &Graph) -> Self {
        let mut vertices = vec![Areas::default(); graph.vertices.len()];
        let mut edges = vec![false; graph.edges.len()];
        let outlines = outlines(graph);
        for (outline, polygon) in &outlines {
            for ((vertex, next), corner) in cyclic_pairs(outline).zip(corners(&polygon.0)) {
                vertices[vertex].insert(Area::Perimeter);
                corner.into_iter().for_each(|corner| vertices[vertex].insert(corner));
                graph.edge_between(vertex, next).into_iter().for_each(|edge| edges[edge] = true);
            }
        }
        let middle = Point::mean(graph.positions(SiteType::Vertex));
        for (outline, _) in &outlines {
            mark_sides(graph, outline, middle, &mut vertices);
        }
        for (on_rim, edge) in edges.iter_mut().zip(&graph.edges) {
            let ends_on_rim = edge.ends.iter().all(|&end| vertices[end].contains(Area::Perimeter));
            *on_rim |= ends_on_rim && edge.cells.contains(&None);
        }
        Self { vertices, edges }
    }
}

/// The walk round each part that is not inside another, from west to east.
fn outlines(graph: &Graph) -> Vec<(Vec<usize>, Polygon)> {
    let at = |vertex: usize| graph.vertices[vertex].at;
    let mut from_west: Vec<usize> = (0..graph.vertices.len()).collect();
    sort_by_measure(&mut from_west, |vertex| at(vertex).x);
    let mut covered = vec![false; from_west.len()];
    let mut outlines = Vec::new();
    for (rank, &start) in from_west.iter().enumerate() {
        if covered[start] {
            continue;
        }
        let outline = graph.walk_round(start);
        outline.iter().for_each(|&vertex| covered[vertex] = true);
        let polygon = Polygon(outline.iter().map(|&vertex| at(vertex)).collect());
        let bounds = polygon.bounds();
        if outline.len() > 2 {
            for &vertex in
                from_west[rank..].iter().take_while(|&&vertex| at(vertex).x <= bounds.max.x)
            {
                covered[vertex] =
                    covered[vertex] || bounds.contains(at(vertex)) && polygon.contains(at(vertex));
            }
        }
        outlines.push((outline, polygon));
    }
    // A part that starts on the outline of another may count as inside it.
    let bounds: Vec<_> = outlines.iter().map(|(_, polygon)| polygon.bounds()).collect();
    let mut solid: Vec<usize> =
        (0..outlines.len()).filter(|&part| outlines[part].0.len() > 2).collect();
    let mut kept = vec![true; outlines.len()];
    for (part, (outline, _)) in outlines.iter().enumerate().rev() {
        let start = at(outline[0]);
        let holds = |&other: &usize| {
            other != part && bounds[other].contains(start) && outlines[other].1.contains(start)
        };
        if solid.iter().any(holds) {
            kept[part] = false;
            solid.retain(|&other| other != part);
        }
    }
    outlines.into_iter().zip(kept).filter_map(|(outline, kept)| kept.then_some(outline)).collect()
}

/// For each point of an outline, the kind of corner that it is, if any.
fn corners(outline: &[Point]) -> Vec<Option<Area>> {
    /// The least bulge of a convex corner, and the least dent of a concave one.
    const CONVEX: f64 = 0.32;
    const CONCAVE: f64 = -0.25;
    /// Bulges that differ by less are equal.
    const TIE: f64 = 0.001;
    /// A point beside a convex corner is one too if it bulges by this share as much.
    const BLUNT: f64 = 0.95;

    let count = outline.len();
    if count < 6 {
        return vec![Some(Area::ConvexCorners); count];
    }
    let around = |at: usize, reach: usize| [(at + reach) % count, (at + count - reach) % count];
    // How far a point stands out from the chords between its first three neighbours either way.
    let bulge = |at: usize| -> f64 {
        let from_chord = |reach: usize| {
            let [after, before] = around(at, reach).map(|at| outline[at]);
            let offset = Segment(before, after).offset(outline[at]) / reach as f64;
            if Segment(before, outline[at]).turns_left(after) { offset } else { -offset }
        };
        (1..=3).map(from_chord).sum()
    };
    let raw: Vec<f64> = (0..count).map(bulge).collect();
    let smoothed =
        |at: usize| around(at, 1).iter().fold(4.0 * raw[at], |sum, &by| sum + raw[by]) / 6.0;
    let bulges: Vec<f64> = (0..count).map(smoothed).collect();

    let classify = |at: usize| {
        let (own, beside) = (bulges[at], around(at, 1).map(|by| bulges[by]));
        let convex = own >= CONVEX && beside.iter().all(|&other| own >= other - TIE);
        let concave = own <= CONCAVE && beside.iter().all(|&other| own <= other + TIE);
        convex.then_some(Area::ConvexCorners).or(concave.then_some(Area::ConcaveCorners))
    };
    let mut corners: Vec<Option<Area>> = (0..count).map(classify).collect();
    for at in 0..count {
        if corners[at] == Some(Area::ConvexCorners) {
            for by in around(at, 1).into_iter().filter(|&by| bulges[by] >= BLUNT * bulges[at]) {
                corners[by] = Some(Area::ConvexCorners);
            }
        }
    }
    corners
}

/// Names each stretch between two corners by where it lies from the `middle` of the board.
fn mark_sides(graph: &Graph, outline: &[usize], middle: Point, areas: &mut [Areas]) {
    let count = outline.len();
    let corners: Vec<usize> =
        (0..count).filter(|&at| areas[outline[at]].contains(Area::Corners)).collect();
    for (from, to) in cyclic_pairs(&corners) {
        let stretch =
            (from..=if to > from { to } else { to + count }).map(|at| outline[at % count]);
        let centre = Point::mean(stretch.clone().map(|vertex| graph.vertices[vertex].at));
        // A side that is not squarely north, east, south or west is named for its quarter.
        let wind = (centre - middle).compass_point(16);
        let side = Direction::COMPASS[if wind.is_multiple_of(4) { wind } else { wind / 4 * 4 + 2 }];
        stretch.for_each(|vertex| areas[vertex].insert(Area::Side(side)));
    }
}
