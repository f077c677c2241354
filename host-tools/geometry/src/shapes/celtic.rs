//! Knotwork: a lattice of diamonds whose strands loop back at the perimeter.

use std::collections::HashSet;
use std::f64::consts::SQRT_2;

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, block, enclosed, stamped, unit_edges};
use super::outline::{outline, right_angled};
use crate::arguments::{optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::{Point, cyclic_pairs};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A knot over rows and columns of diamonds.
    /// `(celtic 4 5)`
    graph "(celtic rows=dim [columns=dim])" => oblong;
    /// A knot inside a polygon, given by its corners or by the lengths of its sides.
    /// `(celtic (poly {{0 0} {0 4} {4 4} {4 0}}))`
    graph "(celtic outline=poly|{dim})" => outlined;
}

/// From the middle of a diamond to a corner.
const REACH: f64 = 1.0 / SQRT_2;
/// How far a loop stands out from the side of a diamond.
const LOOP_HEIGHT: f64 = 0.9;
/// The steps on the lattice, anticlockwise.
const WAYS: [LatticePoint; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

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

fn knot(builder: &Builder, centres: Vec<LatticePoint>) -> Result<Graph> {
    let diamond = [(1, 0), (0, 1), (-1, 0), (0, -1)].map(|(x, y)| Point::whole(x, y) * REACH);
    let mut graph = unit_edges(builder, stamped(centres.iter().copied().map(place), &diamond)?)?;
    graph.find_cells(Crossings::Barred, &builder.work)?;
    let present: HashSet<_> = centres.iter().copied().collect();
    for &centre in &centres {
        for ways in cyclic_pairs(&WAYS) {
            close_gap(&mut graph, &present, centre, ways)?;
        }
    }
    Ok(graph.renumbered())
}

/// Four places of the lattice lie round each gap. This draws the loop, if any, in the gap that
/// lies between two ways from the diamond at `centre`.
fn close_gap(
    graph: &mut Graph,
    present: &HashSet<LatticePoint>,
    centre: LatticePoint,
    (right, left): (LatticePoint, LatticePoint),
) -> Result<()> {
    let step = |(row, column): LatticePoint, way: LatticePoint| (row + way.0, column + way.1);
    let beside = step(centre, left);
    if present.contains(&step(centre, right)) || present.contains(&step(beside, right)) {
        return Ok(());
    }
    let mut corner = |of, way| graph.ensure_vertex(place(of) + place(way) / 2.0);
    let (from, to) = (corner(centre, right)?, corner(centre, left)?);
    let (corners, arcs) = if present.contains(&beside) {
        (vec![to, from, corner(beside, right)?], 1..2)
    } else {
        let [a, b] = [from, to].map(|end| graph.vertices[end].at);
        let outwards = Point::new(b.y - a.y, a.x - b.x);
        (vec![from, graph.add_vertex((a + b) / 2.0 + outwards * LOOP_HEIGHT)?, to], 0..2)
    };
    for side in arcs {
        let arc = graph.add_edge(corners[side], corners[side + 1])?;
        graph.edges[arc].curved = true;
    }
    graph.add_cell(corners)
}
