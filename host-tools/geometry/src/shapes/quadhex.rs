//! Hexagons made of quadrilaterals, as for three-handed chess.

use std::f64::consts::PI;

use pocketlud_language::{Call, Error, Result, ludemes};

use super::honeycomb::ROOT_3;
use super::lattice::block;
use crate::arguments::{flag, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Six square grids that meet in the middle; `thirds:True` is not supported.
    graph "(quadhex size=dim [thirds:True|False])" => quadhex;
}

fn quadhex(builder: &Builder, call: &Call) -> Result<Graph> {
    if flag(call, "thirds", false) {
        // Five cells meet at some of its vertices, and rounding decides which two are diagonal.
        return Err(Error::unsupported(call.span, "`thirds:True` is not supported"));
    }
    let size = size(call, "size")?;
    let side = f64::from(size);
    let top = Point::new(0.0, side * ROOT_3 / 2.0);
    let corner = top + Point::new(side / 2.0, 0.0);
    let flank = (corner + Point::new(side, 0.0)) / 2.0;
    let between =
        |from: Point, to: Point, steps: i32| from + (to - from) * (f64::from(steps) / side);
    let mut graph = Graph::default();
    for sixth in 0..6 {
        let turned = |at: Point| at.turned(Point::ORIGIN, f64::from(sixth) * PI / 3.0);
        let place = |row: i32, column: i32| {
            let (inner, outer) = (between(Point::ORIGIN, flank, row), between(top, corner, row));
            between(turned(inner), turned(outer), column)
        };
        for (row, column) in block(builder, size, size)? {
            graph.draw_ring(
                [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(r, c)| place(row + r, column + c)),
            )?;
        }
    }
    graph.find_cells(Crossings::Barred, &builder.work)?;
    Ok(graph.renumbered())
}
