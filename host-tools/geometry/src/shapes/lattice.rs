//! What the tilings share: patches of a lattice, and graphs whose edges have length one.

use std::ops::Range;

use pocketlud_language::Result;

use crate::builder::Builder;
use crate::graph::Graph;
use crate::limits::{MAX_SITES, at_most};
use crate::plane::{Point, Polygon};

/// A row and a column of a lattice.
pub(super) type LatticePoint = (i32, i32);

/// The points in `rows` and `columns` that pass `test`, row by row.
pub(super) fn patch(
    builder: &Builder,
    rows: Range<i32>,
    columns: Range<i32>,
    test: impl Fn(i32, i32) -> bool,
) -> Result<Vec<LatticePoint>> {
    let mut nodes = Vec::new();
    for row in rows {
        builder.work.spend(columns.len() + 1)?;
        let inside = columns.clone().filter(|&column| test(row, column));
        nodes.extend(inside.map(|column| (row, column)).take(MAX_SITES + 1));
        at_most(MAX_SITES, nodes.len(), "sites")?;
    }
    Ok(nodes)
}

/// A parallelogram of points.
pub(super) fn block(builder: &Builder, rows: i32, columns: i32) -> Result<Vec<LatticePoint>> {
    patch(builder, 0..rows, 0..columns, |_, _| true)
}

/// On a lattice of triangles, a hexagon with four sides of `length` and two of `width`.
pub(super) fn hexagon(builder: &Builder, length: i32, width: i32) -> Result<Vec<LatticePoint>> {
    let across = 0..length + width - 1;
    patch(builder, across.clone(), across, |row, column| (row - column).abs() < length)
}

/// The rows and columns searched for a polygon: its own bounds, and `margin` more.
pub(super) fn window(polygon: &Polygon, margin: i32) -> [Range<i32>; 2] {
    let bounds = polygon.bounds();
    let range = |min: f64, max: f64| {
        (min as i32).saturating_sub(margin)..(max as i32).saturating_add(margin + 1)
    };
    [range(bounds.min.y, bounds.max.y), range(bounds.min.x, bounds.max.x)]
}

/// The points that `place` puts in `polygon` or on its outline.
pub(super) fn enclosed(
    builder: &Builder,
    polygon: &Polygon,
    margin: i32,
    place: impl Fn(LatticePoint) -> Point,
) -> Result<Vec<LatticePoint>> {
    let padded = polygon.padded();
    let [rows, columns] = window(&padded, margin);
    builder.work.spend(rows.len().saturating_mul(columns.len()).saturating_mul(padded.0.len()))?;
    patch(builder, rows, columns, |row, column| padded.contains(place((row, column))))
}

/// The corners of a copy of `tile` round each of `centres`, shared corners once.
pub(super) fn stamped(
    centres: impl IntoIterator<Item = Point>,
    tile: &[Point],
) -> Result<Vec<Point>> {
    let mut corners = Graph::default();
    for centre in centres {
        for &corner in tile {
            corners.ensure_vertex(centre + corner)?;
        }
    }
    Ok(corners.vertices.iter().map(|vertex| vertex.at).collect())
}

/// These points, with an edge between each two that are one unit apart.
pub(super) fn unit_edges(
    builder: &Builder,
    points: impl IntoIterator<Item = Point>,
) -> Result<Graph> {
    let mut graph = Graph::default();
    for point in points {
        graph.add_vertex(point)?;
    }
    graph.join_unit_pairs(0.01, &builder.work)?;
    Ok(graph)
}

/// The tiling with these corners, rounded as if a description had listed them.
pub(super) fn tiled(builder: &Builder, corners: impl IntoIterator<Item = Point>) -> Result<Graph> {
    unit_edges(builder, corners.into_iter().map(Point::rounded))?.with_cells(&builder.work)
}
