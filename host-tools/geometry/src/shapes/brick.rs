//! Walls of bricks: unit squares, paired off.

use std::collections::BTreeMap;

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, patch};
use crate::SiteType;
use crate::arguments::{flag, optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::{Point, cyclic_pairs};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Staggered rows of bricks, which `trim` halves at the ends, or bricks round a square.
    /// `(brick Square 6 trim:True)`
    graph "(brick [shape=Square|Rectangle|Diamond|Prism|Spiral|Limping] size=dim [second=dim] [trim:True|False])"
        => brick;
}

/// Which brick a square is part of: a row or a ring, and a place along it.
type Brick = (i32, i32);

fn brick(builder: &Builder, call: &Call) -> Result<Graph> {
    let size = size(call, "size")?;
    let trimmed = i32::from(flag(call, "trim", false));
    let columns = |width: i32| trimmed..width - trimmed;
    match call.word("shape") {
        Some("Spiral") => {
            let across = 0..2 * size - 1;
            let squares = patch(builder, across.clone(), across, |_, _| true)?;
            wall(builder, squares, |(row, column)| in_ring(row + 1 - size, column + 1 - size))
        }
        Some("Diamond" | "Prism") => {
            let is_near = |row: i32, column: i32| {
                let (_, middle) = in_course(1, (row, column));
                (2 * (row - size) + 1).abs() + 2 * (middle - size).abs() < 2 * size
            };
            let squares = patch(builder, 0..2 * size, columns(2 * size + 1), is_near)?;
            wall(builder, squares, |square| in_course(1, square))
        }
        shape => {
            let second = optional_size(call, "second")?.unwrap_or(size);
            let width = 2 * if shape == Some("Limping") { size + 2 } else { second + 1 };
            let is_whole = |row, column| (1..width).contains(&in_course(0, (row, column)).1);
            let squares = patch(builder, 0..size, columns(width), is_whole)?;
            wall(builder, squares, |square| in_course(0, square))
        }
    }
}

/// The row and the middle of a lying brick, where those of row 0 start at `indent`.
fn in_course(indent: i32, (row, column): LatticePoint) -> Brick {
    (row, column + (row + column + indent + 1) % 2)
}

/// The squares of a ring round the origin pair off anticlockwise from its bottom left corner.
fn in_ring(north: i32, east: i32) -> Brick {
    let ring = north.abs().max(east.abs());
    let from_corner = north + east + 2 * ring;
    (ring, if east >= north { from_corner } else { 8 * ring - from_corner } / 2)
}

/// Draws each side of a square that does not lead to the rest of its brick.
fn wall(
    builder: &Builder,
    squares: Vec<LatticePoint>,
    brick_of: impl Fn(LatticePoint) -> Brick,
) -> Result<Graph> {
    let bricks: BTreeMap<_, _> = squares.into_iter().map(|at| (at, brick_of(at))).collect();
    let mut graph = Graph::default();
    for (&(row, column), brick) in &bricks {
        for (a, b) in cyclic_pairs(&[(0, 0), (1, 0), (1, 1), (0, 1)]) {
            let beyond = (row + a.0 + b.0 - 1, column + a.1 + b.1 - 1);
            if bricks.get(&beyond) != Some(brick) {
                let [a, b] =
                    [a, b].map(|(y, x)| graph.ensure_vertex(Point::whole(column + x, row + y)));
                graph.join(a?, b?)?;
            }
        }
    }
    // A cell starts from its lowest-numbered vertex, which must be its bottom left.
    graph.renumber(SiteType::Vertex);
    graph.find_cells(Crossings::Allowed, &builder.work)?;
    Ok(graph.renumbered())
}
