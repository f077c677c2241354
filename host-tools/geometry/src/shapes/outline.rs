//! Outlines given by the lengths of their sides.

use pocketlud_language::{Call, Result};

use super::lattice::LatticePoint;
use crate::arguments::signed_sizes;
use crate::builder::Builder;
use crate::plane::{Point, Polygon};

/// The `outline` argument: a polygon, or a list of sides that `walk` turns into one.
pub(super) fn outline(
    builder: &Builder,
    call: &Call,
    walk: impl Fn(&[i32]) -> Polygon,
) -> Result<Polygon> {
    let term = call.required("outline")?;
    match term.call() {
        Some(_) => builder.polygon(term),
        None => Ok(walk(&signed_sizes(term.items())?)),
    }
}

/// The outline that sets out from the origin in steps of `first`, and turns a right angle
/// before each further side. A negative length turns the other way and walks backwards.
pub(super) fn right_angled(sides: &[i32], first: Point, clockwise: bool) -> Polygon {
    let turned = |heading: Point, right: bool| {
        Point::new(heading.y, -heading.x) * if right { 1.0 } else { -1.0 }
    };
    let (mut here, mut heading) = (Point::ORIGIN, turned(first, !clockwise));
    let mut corners = vec![here];
    for &length in sides {
        heading = turned(heading, clockwise == (length >= 0));
        here = here + heading * length.into();
        corners.push(here);
    }
    Polygon(corners)
}

/// On a lattice of triangles, the outline whose sides have these numbers of points, repeated
/// to make at least five. It turns right before each; a side under 1, but for -1, only turns it left.
pub(super) fn six_way(sides: &[i32], place: impl Fn(LatticePoint) -> Point) -> Polygon {
    let sides = sides.iter().cycle().take(sides.len().max(5));
    let legs = sides.scan((1, 1), |heading: &mut LatticePoint, &side| {
        let (row, column) = *heading;
        *heading =
            if side > 0 || side == -1 { (row - column, row) } else { (column, column - row) };
        Some((*heading, side - 1))
    });
    let corners = legs.filter(|&(_, steps)| steps > 0).scan((0, 0), |at, (heading, steps)| {
        *at = (at.0 + steps * heading.0, at.1 + steps * heading.1);
        Some(*at)
    });
    Polygon([(0, 0)].into_iter().chain(corners).map(place).collect())
}
