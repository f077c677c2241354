//! Walls of bricks, each two units by one.

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, patch};
use crate::arguments::{flag, optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::Graph;
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Staggered rows of bricks, which `trim` halves at the ends, or bricks round a square.
    graph "(brick [shape=Square|Rectangle|Diamond|Prism|Spiral|Limping] size=dim [second=dim] [trim:True|False])"
        => brick;
}

/// The corners of each kind of brick as (x, y), clockwise from the bottom left.
const HALF: &[(i32, i32)] = &[(0, 0), (0, 1), (1, 1), (1, 0)];
const LYING: &[(i32, i32)] = &[(0, 0), (0, 1), (1, 1), (2, 1), (2, 0), (1, 0)];
const STANDING: &[(i32, i32)] = &[(0, 0), (0, 1), (0, 2), (1, 2), (1, 1), (1, 0)];

fn brick(builder: &Builder, call: &Call) -> Result<Graph> {
    let size = size(call, "size")?;
    let (width, spots) = match call.word("shape") {
        Some("Spiral") => return spiral(size),
        Some("Diamond" | "Prism") => {
            let inside = |row: i32, column: i32| {
                (row + column) % 2 == 1
                    && (size - 1..3 * size - 1).contains(&(row + column))
                    && (1 - size..=size).contains(&(row - column))
            };
            (2 * size, patch(builder, 0..2 * size, 0..2 * size, inside)?)
        }
        shape => {
            let second = optional_size(call, "second")?.unwrap_or(size);
            let width = 2 * if shape == Some("Limping") { size + 1 } else { second } + 1;
            (width, patch(builder, 0..size, 0..width, |row, column| (row + column) % 2 == 0)?)
        }
    };
    let trim = flag(call, "trim", false);
    let mut graph = Graph::default();
    for (row, column) in spots {
        match column {
            0 if trim => lay(&mut graph, HALF, (row, 1))?,
            _ if trim && column == width - 1 => lay(&mut graph, HALF, (row, column))?,
            _ => lay(&mut graph, LYING, (row, column))?,
        }
    }
    Ok(graph.renumbered())
}

/// Half a brick, and rings of whole ones round it.
fn spiral(rings: i32) -> Result<Graph> {
    let mut graph = Graph::default();
    let middle = rings - 1;
    lay(&mut graph, HALF, (middle, middle))?;
    for ring in 1..rings {
        let (low, high) = (middle - ring, middle + ring);
        for along in (low..high).step_by(2) {
            lay(&mut graph, STANDING, (along + 1, low))?;
            lay(&mut graph, LYING, (high, along + 1))?;
            lay(&mut graph, STANDING, (along, high))?;
            lay(&mut graph, LYING, (low, along))?;
        }
    }
    Ok(graph.renumbered())
}

fn lay(graph: &mut Graph, brick: &[(i32, i32)], (row, column): LatticePoint) -> Result<()> {
    let corners = graph.draw_ring(brick.iter().map(|(x, y)| Point::whole(column + x, row + y)))?;
    graph.add_cell(corners)
}
