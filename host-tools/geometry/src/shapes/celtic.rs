//! Knotwork: a lattice of diamonds whose strands loop back at the rim.

use std::f64::consts::{FRAC_PI_4, PI, SQRT_2};

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, block, enclosed, stamped, unit_edges};
use super::outline::{outline, right_angled};
use crate::arguments::{optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::{Point, min_by_measure};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A knot over rows and columns of diamonds.
    graph "(celtic rows=dim [columns=dim])" => oblong;
    /// A knot inside a polygon, given by its corners or by the lengths of its sides.
    graph "(celtic outline=poly|{dim})" => outlined;
}

/// From the middle of a diamond to a corner.
const REACH: f64 = 1.0 / SQRT_2;

fn place((row, column): LatticePoint) -> Point {
    Point::whole(column, row) * (2.0 * REACH)
}

fn oblong(builder: &Builder, call: &Call) -> Result<Graph> {
    let rows = size(call, "rows")?;
    knot(builder, block(builder, rows, optional_size(call, "columns")?.unwrap_or(rows))?)
}

fn outlined(builder: &Builder, call: &Call) -> Result<Graph> {
    let polygon = outline(builder, call, |sides| right_angled(sides, place((0, 1)), false))?;
    knot(builder, enclosed(builder, &polygon, 1, place)?)
}

fn knot(builder: &Builder, spots: Vec<LatticePoint>) -> Result<Graph> {
    let diamond = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Point::whole(x, y) * REACH);
    let mut graph = unit_edges(builder, stamped(spots.into_iter().map(place), &diamond)?)?;
    graph.find_cells(Crossings::Barred, &builder.work)?;
    let westernmost =
        min_by_measure(0..graph.vertices.len(), |&vertex| graph.vertices[vertex].at.x);
    let rim = westernmost.map_or(Vec::new(), |start| graph.walk_round(start));
    let on_rim = |at: usize| rim[at % rim.len()];
    let points: Vec<Point> = rim.iter().map(|&vertex| graph.vertices[vertex].at).collect();
    let leaving = |at: usize| points[(at + 1) % rim.len()] - points[at % rim.len()];
    let arriving = |at: usize| leaving(at + rim.len() - 1);
    let left_turn = |at: usize| {
        Point::new(arriving(at).dot(leaving(at)), arriving(at).cross(leaving(at))).angle()
    };

    // A strand leaves the rim at each point, and at every second vertex of a straight stretch.
    let mut straight_run = 0;
    for (at, &point) in points.iter().enumerate() {
        let is_straight = left_turn(at).abs() < 0.1 * PI;
        let is_point = left_turn(at) > FRAC_PI_4;
        straight_run = if is_point { 0 } else { straight_run + usize::from(is_straight) };
        if !(is_point || is_straight && straight_run % 2 == 0) {
            continue;
        }
        let (here, next) = (on_rim(at), on_rim(at + 1));
        if left_turn(at + 1) < -FRAC_PI_4 {
            // It bridges the notch that follows.
            add_loop(&mut graph, next, &[here, on_rim(at + 2)])?;
        } else {
            let along = leaving(at);
            let outwards = if is_straight { Point::new(along.y, -along.x) } else { arriving(at) };
            let tip = graph.add_vertex(point + along / 2.0 + outwards * 0.9)?;
            add_loop(&mut graph, next, &[here, tip, next])?;
        }
    }
    Ok(graph.renumbered())
}

/// Adds arcs along `path`, and the cell between them and the rim's vertex `base`.
fn add_loop(graph: &mut Graph, base: usize, path: &[usize]) -> Result<()> {
    for pair in path.windows(2) {
        let arc = graph.add_edge(pair[0], pair[1])?;
        graph.edges[arc].curved = true;
    }
    let closing = Some(base).filter(|base| !path.contains(base));
    graph.add_cell(closing.into_iter().chain(path.iter().copied()).collect())
}
