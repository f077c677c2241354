//! Boards of squares.

use std::f64::consts::SQRT_2;
use std::ops::Range;

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, block, enclosed, patch, unit_edges, window};
use super::outline::{outline, right_angled};
use crate::arguments::{flag, optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A square or diamond of squares, or a pyramid of layers.
    /// `(square 5 diagonals:Alternating)`
    graph "(square [shape=Square|Diamond|Limping] size=dim [diagonals:diagonals] [pyramidal:True|False])"
        [SquareTiling] => square;
    /// The squares inside a polygon, given by its corners or by the lengths of its sides.
    /// `(square (poly {{0 0} {0 4} {2 4} {2 2} {4 2} {4 0}}))`
    graph "(square outline=poly|{dim} [diagonals:diagonals])" [SquareTiling] => custom;
    /// Rows and columns of squares.
    /// `(rectangle 5 9 diagonals:Alternating)`
    graph "(rectangle rows=dim [columns=dim] [diagonals:diagonals])" [SquareTiling] => rectangle;
}

fn place((row, column): LatticePoint) -> Point {
    Point::whole(column, row)
}

fn square(builder: &Builder, call: &Call) -> Result<Graph> {
    let size = size(call, "size")?;
    match call.word("shape") {
        Some("Diamond") => diamond(builder, call, size),
        Some("Limping") => grid(builder, call, size, size + 1),
        _ => grid(builder, call, size, size),
    }
}

fn rectangle(builder: &Builder, call: &Call) -> Result<Graph> {
    let rows = size(call, "rows")?;
    grid(builder, call, rows, optional_size(call, "columns")?.unwrap_or(rows))
}

/// A rectangle with this many rows and columns of the sites that are played on.
pub(crate) fn grid(builder: &Builder, call: &Call, rows: i32, columns: i32) -> Result<Graph> {
    let [rows, columns] = [rows, columns].map(|count| count + i32::from(builder.on_cells()));
    let mut graph = unit_edges(builder, block(builder, rows, columns)?.into_iter().map(place))?;
    if flag(call, "pyramidal", false) {
        for layer in 1..rows {
            let inset = f64::from(layer) * 0.5;
            let corner = Point { x: inset, y: inset, z: f64::from(layer) * SQRT_2.recip() };
            for node in block(builder, rows - layer, columns - layer)? {
                graph.add_vertex(corner + place(node))?;
            }
        }
        graph.join_unit_pairs(0.05, &builder.work)?;
    }
    finish(builder, call, graph, [0..rows + 1, 0..columns + 1])
}

fn diamond(builder: &Builder, call: &Call, size: i32) -> Result<Graph> {
    let inside = |row: i32, column: i32| {
        (size - 1..3 * size).contains(&(row + column)) && (row - column).abs() <= size
    };
    let nodes = patch(builder, 0..2 * size, 0..2 * size, inside)?;
    let graph = unit_edges(builder, nodes.into_iter().map(place))?;
    finish(builder, call, graph, [0..2 * size + 1, 0..2 * size + 1])
}

fn custom(builder: &Builder, call: &Call) -> Result<Graph> {
    let polygon = outline(builder, call, |sides| right_angled(sides, Point::whole(0, 1), true))?;
    let graph = unit_edges(builder, enclosed(builder, &polygon, 2, place)?.into_iter().map(place))?;
    finish(builder, call, graph, window(&polygon.padded(), 2))
}

/// Draws the diagonals and finds the cells. Patterns centre on the middle of `window`.
fn finish(
    builder: &Builder,
    call: &Call,
    mut graph: Graph,
    window: [Range<i32>; 2],
) -> Result<Graph> {
    let [middle_row, middle_column] = window.map(|range| range.start.midpoint(range.end - 1));
    let style = call.word("diagonals").unwrap_or("Implied");
    let ground = if style == "Implied" { 0 } else { graph.vertices.len() };
    for south_west in 0..ground {
        let at = graph.vertices[south_west].at;
        let others =
            [(0, 1), (1, 1), (1, 0)].map(|(x, y)| graph.vertex_at(at + Point::whole(x, y)));
        let (row, column) = (at.y as i32, at.x as i32);
        // Radiating lines start from the middle with its row and column exchanged.
        let (east, north) = (column - middle_row, row - middle_column);
        let [Some(north_west), Some(north_east), Some(south_east)] = others else { continue };
        let (rising, falling) = match style {
            "Alternating" => ((row + column) % 2 == 0, (row + column) % 2 != 0),
            "Concentric" => {
                let rising = (row < middle_row) != (column < middle_column);
                (rising, !rising)
            }
            "Radiating" => (east == north, east + north == -1),
            "SolidNoSplit" => (true, true),
            _ => {
                let centre = graph.ensure_vertex(at + Point::new(0.5, 0.5))?;
                for corner in [south_west, north_west, north_east, south_east] {
                    graph.join(corner, centre)?;
                }
                (false, false)
            }
        };
        if rising {
            graph.join(south_west, north_east)?;
        }
        if falling {
            graph.join(north_west, south_east)?;
        }
    }
    graph.find_cells(Crossings::Allowed, &builder.work)?;
    Ok(graph.renumbered())
}
