//! Tilings that mix regular polygons, named by the polygons round a vertex.

use std::f64::consts::{SQRT_2, TAU};

use pocketlud_language::{Call, Error, Result, ludemes};

use super::honeycomb::{HEXAGON, ROOT_3, in_rows, on_end};
use super::lattice::{Spot, block, hexagon, stamped, tiled};
use crate::builder::{Builder, Draw, optional_size, size};
use crate::graph::Graph;
use crate::operators::remove::cut;
use crate::plane::{Point, round_trip, sort_by_measure};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Triangles between hexagons.
    graph "(tiling T3636 size=dim [second=dim])" => trihexagonal;
    /// Hexagons ringed by squares and triangles.
    graph "(tiling T3464 size=dim [second=dim])" => rhombitrihexagonal;
    /// Squares between octagons.
    graph "(tiling T488 size=dim [second=dim])" => truncated_square;
    /// Squares and hexagons between dodecagons.
    graph "(tiling T4612 size=dim [unused=dim])" => |builder, call| dodecagons(builder, call, 3.0 + ROOT_3);
    /// Triangles between dodecagons.
    graph "(tiling T31212 size=dim [unused=dim])" => |builder, call| dodecagons(builder, call, 2.0 + ROOT_3);
    /// Hexagons ringed by triangles.
    graph "(tiling T33336 size=dim [unused=dim])" => snub_hexagonal;
    /// Rows of squares between rows of triangles.
    graph "(tiling T33344 size=dim [second=dim])" => elongated_triangular;
    /// Tilted squares between pairs of triangles.
    graph "(tiling T33434 size=dim [unused=dim])" => |builder, call| snub_square(builder, size(call, "size")?);
    /// Rings of squares and triangles, with triangles between them.
    graph "(tiling T333333_33434 size=dim [unused=dim])" => spaced_rosettes;
    /// The part of a tiling inside a polygon; only T33434 is supported.
    graph "(tiling kind=T33434|T3636|T3464|T488|T33344|T4612|T31212|T33336|T333333_33434 outline=poly|{dim})"
        => custom;
    /// Rows of bricks; not supported.
    graph "(brick [shape=Square|Rectangle|Diamond|Prism|Spiral|Limping] size=dim [second=dim] [trim:True|False])"
        => unsupported;
    /// The crossings of a knot; not supported.
    graph "(celtic outline=dim|poly|{dim} [columns=dim])" => unsupported;
    /// A hexagon of quadrilaterals; not supported.
    graph "(quadhex size=dim [thirds:True|False])" => unsupported;
}

fn unsupported(_: &Builder, call: &Call) -> Result<Graph> {
    let name = call.declaration.signature[1..].split(' ').next().unwrap_or_default();
    Err(Error::unsupported(call.span, format!("`{name}` boards are not supported")))
}

fn custom(builder: &Builder, call: &Call) -> Result<Graph> {
    let outline = call.required("outline")?;
    if call.word("kind") != Some("T33434") || outline.call().is_none() {
        return Err(Error::unsupported(call.span, "this tiling cannot be given an outline")
            .with_help("cut it from a larger one with `(keep (tiling ...) (poly ...))`"));
    }
    cut(builder, &snub_square(builder, 5)?, &builder.polygon(outline)?, true)
}

/// A copy of `tile` at each of `spots`.
fn lay(
    builder: &Builder,
    spots: Vec<Spot>,
    place: impl Fn(Spot) -> Point,
    tile: &[Point],
) -> Result<Graph> {
    Ok(tiled(builder, stamped(spots.into_iter().map(place), tile)?)?.renumbered())
}

fn regular_patch(builder: &Builder, call: &Call) -> Result<Vec<Spot>> {
    let side = size(call, "size")?;
    hexagon(builder, side, side)
}

fn oblong_patch(builder: &Builder, call: &Call) -> Result<Vec<Spot>> {
    let rows = size(call, "size")?;
    block(builder, rows, optional_size(call, "second")?.unwrap_or(rows))
}

/// A hexagon that lies on a side, clockwise from the top left.
fn flat_hexagon() -> impl Iterator<Item = Point> {
    [2, 1, 0, 5, 4, 3].into_iter().map(|corner| HEXAGON[corner].transposed())
}

fn dodecagon() -> impl Iterator<Item = Point> {
    let radius = (2.0 + ROOT_3).sqrt();
    (0..12).map(move |corner| Point::polar(radius, TAU * (f64::from(corner) + 0.5) / 12.0))
}

/// A hexagon with a square on each side.
fn rosette() -> Vec<Point> {
    flat_hexagon().chain(dodecagon()).collect()
}

fn trihexagonal(builder: &Builder, call: &Call) -> Result<Graph> {
    let spots = match optional_size(call, "second")? {
        Some(columns) => block(builder, 2 * size(call, "size")? - 1, 2 * columns - 1)?,
        None => regular_patch(builder, call)?,
    };
    lay(
        builder,
        spots,
        |spot| in_rows(Point::new(2.0, ROOT_3), spot),
        &HEXAGON.map(Point::transposed),
    )
}

fn rhombitrihexagonal(builder: &Builder, call: &Call) -> Result<Graph> {
    if call.arg("second").is_some() {
        return Err(Error::unsupported(call.span, "T3464 with two sizes is not supported"));
    }
    let pitch = Point::new(1.0 + ROOT_3, (3.0 + ROOT_3) / 2.0);
    lay(builder, regular_patch(builder, call)?, |spot| on_end(pitch, spot), &rosette())
}

fn spaced_rosettes(builder: &Builder, call: &Call) -> Result<Graph> {
    let pitch = Point::new(2.0 + ROOT_3, 1.5 + ROOT_3);
    lay(builder, regular_patch(builder, call)?, |spot| on_end(pitch, spot), &rosette())
}

fn dodecagons(builder: &Builder, call: &Call, spacing: f64) -> Result<Graph> {
    let pitch = Point::new(spacing, spacing * ROOT_3 / 2.0);
    let tile: Vec<_> = dodecagon().collect();
    lay(builder, regular_patch(builder, call)?, |spot| in_rows(pitch, spot), &tile)
}

/// Alone among the tilings, this keeps its sites in the order in which they are drawn.
fn truncated_square(builder: &Builder, call: &Call) -> Result<Graph> {
    let width = 1.0 + SQRT_2;
    let quarter = |&at: &Point| Some(Point::new(at.y, -at.x));
    let corners = |x, y| std::iter::successors(Some(Point::new(x, y) / 2.0), quarter);
    let octagon: Vec<_> =
        corners(1.0, width).zip(corners(width, 1.0)).take(4).flat_map(<[_; 2]>::from).collect();
    let centres = oblong_patch(builder, call)?.into_iter().map(|(y, x)| Point::whole(x, y) * width);
    tiled(builder, stamped(centres, &octagon)?)
}

fn snub_hexagonal(builder: &Builder, call: &Call) -> Result<Graph> {
    let step = |x: i32, y: i32| Point::new(f64::from(x) / 2.0, f64::from(y) * ROOT_3 / 2.0);
    // The hexagon, then the ring of twice its size with the middles of its sides.
    let inner: Vec<_> = flat_hexagon().collect();
    let outer = round_trip(&inner).flat_map(|(a, b)| [a * 2.0, a + b]);
    let tile: Vec<_> = inner.iter().copied().chain(outer).collect();
    let place = |(row, column): Spot| step(5 * column - 4 * row, 2 * row + column);
    lay(builder, regular_patch(builder, call)?, place, &tile)
}

fn elongated_triangular(builder: &Builder, call: &Call) -> Result<Graph> {
    let square = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Point::whole(x, y));
    let place = |(row, column): Spot| {
        Point::whole(column, 0) + Point::new(0.5, 1.0 + ROOT_3 / 2.0) * row.into()
    };
    lay(builder, oblong_patch(builder, call)?, place, &square)
}

fn snub_square(builder: &Builder, size: i32) -> Result<Graph> {
    let height = ROOT_3 / 2.0;
    // Four squares round a pair of triangles: one quarter, mirrored in both axes.
    let quarter = [
        (0.0, 0.5),
        (height, 0.0),
        (1.0 + height, 0.0),
        (0.5 + height, height),
        (0.5, 0.5 + height),
    ];
    let mirrored =
        |(x, y): (f64, f64)| [(-x, -y), (x, -y), (-x, y), (x, y)].map(|(x, y)| Point::new(x, y));
    let mut tile: Vec<_> = quarter.into_iter().flat_map(mirrored).collect();
    sort_by_measure(&mut tile, |at| at.y * 100.0 + at.x);
    let place = |(row, column): Spot| Point::whole(column - row, row + column) * (0.5 + height);
    lay(builder, block(builder, size, size)?, place, &tile)
}
