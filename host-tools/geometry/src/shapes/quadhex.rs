//! Hexagons made of quadrilaterals, as for three-handed chess.

use std::f64::consts::PI;

use pocketlud_language::{Call, Error, Result, ludemes};

use super::honeycomb::ROOT_3;
use super::lattice::{LatticePoint, block};
use crate::arguments::{flag, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Six square grids that meet in the middle; `thirds:True` is not supported.
    /// `(quadhex 4)`
    graph "(quadhex size=dim [thirds:True|False])" => quadhex;
}

fn quadhex(builder: &Builder, call: &Call) -> Result<Graph> {
    if flag(call, "thirds", false) {
        // Five cells meet at some of its vertices, and rounding decides which two are diagonal.
        return Err(Error::unsupported(call.span, "`thirds:True` is not supported"));
    }
    let size = size(call, "size")?;
    let side = f64::from(size);
    // The way from the middle of the board to the middle of a side.
    let apothem = |nth: i32| Point::polar(side * ROOT_3 / 2.0, f64::from(2 * nth + 1) * PI / 6.0);
    let mut graph = Graph::default();
    for (u, v) in (0..6).map(|kite| (apothem(kite), apothem(kite + 1))) {
        // The kite on two apothems falls short of their rhombus by a third of its diagonal.
        let place = |(row, column): LatticePoint| {
            let (s, t) = (f64::from(row) / side, f64::from(column) / side);
            u * s + v * t - (u + v) * (s * t / 3.0)
        };
        for (row, column) in block(builder, size, size)? {
            let corners =
                [(row, column), (row, column + 1), (row + 1, column + 1), (row + 1, column)];
            graph.draw_ring(corners.map(place))?;
        }
    }
    graph.find_cells(Crossings::Barred, &builder.work)?;
    Ok(graph.renumbered())
}
