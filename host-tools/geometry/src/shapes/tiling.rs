//! Tilings that mix regular polygons, named by the polygons round a vertex.

use std::f64::consts::{SQRT_2, TAU};

use pocketlud_language::{Call, Error, Result, ludemes};

use super::honeycomb::{HEXAGON, ROOT_3, in_rows, on_end};
use super::lattice::{LatticePoint, block, enclosed, hexagon, stamped, tiled};
use super::outline::{outline, right_angled, six_way};
use crate::arguments::{optional_size, size};
use crate::builder::{Builder, Draw};
use crate::graph::Graph;
use crate::operators::remove::cut;
use crate::plane::{Point, cyclic_pairs, sort_by_measure};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A patch of a mixed tiling. T3636, T3464, T488 and T33344 can have a second size.
    /// `(tiling T3464 2)`
    graph "(tiling tiling size=dim [second=dim])" => sized;
    /// The part of a mixed tiling inside a polygon, given by its corners or its sides.
    /// `(tiling T3636 (poly {{0 0} {0 6} {6 6} {6 0}}))`
    graph "(tiling tiling outline=poly|{dim})" => outlined;
}

pub(crate) const NAMES: &str = "T3636|T3464|T488|T4612|T31212|T33336|T33344|T33434|T333333_33434";

const OCTAGON_WIDTH: f64 = 1.0 + SQRT_2;
const ROSETTE_PITCH: Point = Point::new(1.0 + ROOT_3, (3.0 + ROOT_3) / 2.0);

/// A tiling as copies of one group of vertices on a lattice.
struct Pattern {
    motif: Vec<Point>,
    place: fn(LatticePoint) -> Point,
}

impl Pattern {
    fn named(name: &str) -> Self {
        let (motif, place): (_, fn(LatticePoint) -> Point) = match name {
            "T3636" => (HEXAGON.map(Point::transposed).to_vec(), |node| level(2.0, node)),
            "T3464" => (rosette(), |node| on_end(ROSETTE_PITCH, node)),
            "T488" => (octagon(), |(row, column)| Point::whole(column, row) * OCTAGON_WIDTH),
            "T4612" => (dodecagon().collect(), |node| level(3.0 + ROOT_3, node)),
            "T31212" => (dodecagon().collect(), |node| level(2.0 + ROOT_3, node)),
            "T33336" => (ringed_hexagon(), |(row, column)| {
                in_rows(Point::new(1.0, ROOT_3 / 2.0), (2 * row + column, 3 * column - row))
            }),
            "T33344" => (unit_square(), |(row, column)| {
                Point::whole(column, 0) + Point::new(0.5, 1.0 + ROOT_3 / 2.0) * row.into()
            }),
            "T33434" => (four_squares(), |(row, column)| {
                Point::whole(column - row, row + column) * ((1.0 + ROOT_3) / 2.0)
            }),
            _ => (rosette(), |node| on_end(Point::new(2.0 + ROOT_3, 1.5 + ROOT_3), node)),
        };
        Self { motif, place }
    }

    fn lay(&self, builder: &Builder, nodes: Vec<LatticePoint>) -> Result<Graph> {
        tiled(builder, stamped(nodes.into_iter().map(self.place), &self.motif)?)
    }
}

fn sized(builder: &Builder, call: &Call) -> Result<Graph> {
    let name = call.word("tiling").unwrap_or_default();
    let first = size(call, "size")?;
    let nodes = match (name, optional_size(call, "second")?) {
        ("T3636", Some(second)) => block(builder, 2 * first - 1, 2 * second - 1),
        ("T3464" | "T488" | "T33344", Some(second)) => block(builder, first, second),
        ("T488" | "T33344" | "T33434", _) => block(builder, first, first),
        _ => hexagon(builder, first, first),
    };
    let graph = Pattern::named(name).lay(builder, nodes?)?;
    // Alone among the tilings, T488 keeps its sites in the order in which they are drawn.
    Ok(if name == "T488" { graph } else { graph.renumbered() })
}

fn outlined(builder: &Builder, call: &Call) -> Result<Graph> {
    let (name, term) = (call.word("tiling").unwrap_or_default(), call.required("outline")?);
    let mut pattern = Pattern::named(name);
    match name {
        "T3636" | "T488" | "T33344" => {}
        "T3464" => {
            let motif = pattern.motif.into_iter().map(Point::transposed).collect();
            pattern = Pattern { motif, place: |node| in_rows(ROSETTE_PITCH, node) };
        }
        "T33434" if term.call().is_some() => {
            let patch = pattern.lay(builder, block(builder, 5, 5)?)?.renumbered();
            return cut(builder, &patch, &builder.polygon(term)?, true);
        }
        _ => {
            return Err(Error::unsupported(term.span, format!("{name} cannot have this outline"))
                .with_help("cut it from a larger patch with `(keep (tiling ...) (poly ...))`"));
        }
    }
    let polygon = outline(builder, call, |sides| match name {
        "T488" => right_angled(sides, Point::whole(1, 0), false),
        _ => six_way(sides, pattern.place),
    })?;
    Ok(pattern.lay(builder, enclosed(builder, &polygon, 2, pattern.place)?)?.renumbered())
}

/// Where a point lies in level rows of points that are all `spacing` apart.
fn level(spacing: f64, node: LatticePoint) -> Point {
    in_rows(Point::new(spacing, spacing * ROOT_3 / 2.0), node)
}

fn unit_square() -> Vec<Point> {
    [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Point::whole(x, y)).to_vec()
}

/// A hexagon that lies on a side, clockwise from the top left.
fn flat_hexagon() -> Vec<Point> {
    [2, 1, 0, 5, 4, 3].map(|corner| HEXAGON[corner].transposed()).to_vec()
}

/// Clockwise from the top right.
fn octagon() -> Vec<Point> {
    let (short, long) = (0.5, OCTAGON_WIDTH / 2.0);
    let right = [(short, long), (long, short), (long, -short), (short, -long)];
    [1.0, -1.0].iter().flat_map(|&sign| right.map(|(x, y)| Point::new(x, y) * sign)).collect()
}

fn dodecagon() -> impl Iterator<Item = Point> {
    let radius = (2.0 + ROOT_3).sqrt();
    (0..12).map(move |corner| Point::polar(radius, TAU * (f64::from(corner) + 0.5) / 12.0))
}

/// A hexagon with a square on each side.
fn rosette() -> Vec<Point> {
    flat_hexagon().into_iter().chain(dodecagon()).collect()
}

/// A hexagon in a ring of triangles.
fn ringed_hexagon() -> Vec<Point> {
    let inner = flat_hexagon();
    let outer = cyclic_pairs(&inner).flat_map(|(a, b)| [a * 2.0, a + b]);
    inner.iter().copied().chain(outer).collect()
}

/// Four tilted squares round a pair of triangles, from the bottom up.
fn four_squares() -> Vec<Point> {
    let rise = ROOT_3 / 2.0;
    let quarter =
        [(0.0, 0.5), (rise, 0.0), (1.0 + rise, 0.0), (0.5 + rise, rise), (0.5, 0.5 + rise)];
    let mirrored = |(x, y): (f64, f64)| [(-x, -y), (x, -y), (-x, y), (x, y)];
    let mut motif: Vec<_> =
        quarter.into_iter().flat_map(mirrored).map(|(x, y)| Point::new(x, y)).collect();
    sort_by_measure(&mut motif, |at| at.x);
    sort_by_measure(&mut motif, |at| at.y);
    motif
}
