//! Boards of hexagons and of triangles. Both are patches of one lattice: its
//! points are the centres of the hexagons, or the corners of the triangles.

use pocketlud_language::{Call, Result, ludemes};

use super::lattice::{LatticePoint, block, enclosed, hexagon, patch, stamped, tiled, unit_edges};
use super::outline::six_way;
use crate::arguments::{optional_size, signed_sizes, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::{Point, Polygon, sort_by_measure};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Hexagons in a named outline, by default a hexagon.
    /// `(hex Diamond 11)`
    graph "(hex [outline] size=dim [second=dim])" [HexTiling] => hex;
    /// The hexagons inside a polygon, given by its corners or by the lengths of its sides.
    /// `(hex {3 4 3 4 3})`
    graph "(hex outline=poly|{dim})" [HexTiling] => |b, call| custom(b, call, Tile::Hexagon);
    /// Triangles in a named outline, by default a triangle.
    /// `(tri Hexagon 4)`
    graph "(tri [outline] size=dim [second=dim])" [TriangleTiling] => tri;
    /// The triangles inside a polygon, given by its corners or by the lengths of its sides.
    /// `(tri {3 4 3 4 3})`
    graph "(tri outline=poly|{dim})" [TriangleTiling] => |b, call| custom(b, call, Tile::Triangle);
}

pub(super) const ROOT_3: f64 = 1.732_050_807_568_877_2;

/// A hexagon that stands on a corner, clockwise from the top.
pub(super) const HEXAGON: [Point; 6] = [
    Point::new(0.0, 1.0),
    Point::new(ROOT_3 / 2.0, 0.5),
    Point::new(ROOT_3 / 2.0, -0.5),
    Point::new(0.0, -1.0),
    Point::new(-ROOT_3 / 2.0, -0.5),
    Point::new(-ROOT_3 / 2.0, 0.5),
];

/// Where a point lies when rows are level, `pitch.y` apart, and lean to the left.
pub(super) fn in_rows(pitch: Point, (row, column): LatticePoint) -> Point {
    Point::new(pitch.x * (f64::from(column) - 0.5 * f64::from(row)), pitch.y * f64::from(row))
}

/// Where a point lies when the lattice stands on its first point.
pub(super) fn on_end(pitch: Point, (row, column): LatticePoint) -> Point {
    Point::new(pitch.y * f64::from(column - row), pitch.x * f64::from(row + column) * 0.5)
}

#[derive(Clone, Copy, PartialEq)]
enum Tile {
    Hexagon,
    Triangle,
}

impl Tile {
    fn pitch(self) -> Point {
        match self {
            Self::Hexagon => Point::new(ROOT_3, 1.5),
            Self::Triangle => Point::new(1.0, ROOT_3 / 2.0),
        }
    }

    fn place(self, node: LatticePoint) -> Point {
        in_rows(self.pitch(), node)
    }

    /// The vertices of the tiles at these points.
    fn corners(self, nodes: Vec<LatticePoint>, standing: bool) -> Result<Vec<Point>> {
        let place = if standing { on_end } else { in_rows };
        let points = nodes.into_iter().map(|node| place(self.pitch(), node));
        match self {
            Self::Hexagon if standing => stamped(points, &HEXAGON.map(Point::transposed)),
            Self::Hexagon => stamped(points, &HEXAGON),
            Self::Triangle => Ok(points.collect()),
        }
    }

    fn cover(self, builder: &Builder, nodes: Vec<LatticePoint>, standing: bool) -> Result<Graph> {
        Ok(tiled(builder, self.corners(nodes, standing)?)?.renumbered())
    }
}

fn hex(builder: &Builder, call: &Call) -> Result<Graph> {
    match (call.word("outline").unwrap_or("Hexagon"), optional_size(call, "second")?) {
        ("Hexagon", Some(second)) => {
            by_sides(builder, &[size(call, "size")?, second], Tile::Hexagon)
        }
        (outline, _) => named(builder, call, outline, Tile::Hexagon),
    }
}

fn tri(builder: &Builder, call: &Call) -> Result<Graph> {
    named(builder, call, call.word("outline").unwrap_or("Triangle"), Tile::Triangle)
}

fn named(builder: &Builder, call: &Call, outline: &str, tile: Tile) -> Result<Graph> {
    let size = size(call, "size")?;
    // A side of n triangular cells has one more corner than that.
    let extra = i32::from(tile == Tile::Triangle && builder.on_cells());
    let first = size + extra;
    let second = optional_size(call, "second")?.unwrap_or(size) + extra;
    let nodes = match outline {
        "Hexagon" => return regular(builder, first, tile),
        "Limping" => return by_sides(builder, &[size, size + 1], tile),
        "Diamond" => block(builder, first, first),
        "Prism" => hexagon(builder, first, second),
        "Triangle" => triangle(builder, first),
        "Star" => star(builder, size),
        "Square" => upright(builder, first, first),
        _ => upright(builder, first, second),
    };
    tile.cover(builder, nodes?, matches!(outline, "Diamond" | "Prism"))
}

pub(crate) fn hexagon_of_hexagons(builder: &Builder, side: i32) -> Result<Graph> {
    regular(builder, side, Tile::Hexagon)
}

pub(crate) fn triangle_of_triangles(builder: &Builder, side: i32) -> Result<Graph> {
    Tile::Triangle.cover(builder, triangle(builder, side + 1)?, false)
}

fn triangle(builder: &Builder, side: i32) -> Result<Vec<LatticePoint>> {
    patch(builder, 0..side, 0..side, |row, column| row <= column)
}

fn regular(builder: &Builder, side: i32, tile: Tile) -> Result<Graph> {
    let mut corners = tile.corners(hexagon(builder, side, side)?, false)?;
    if tile == Tile::Hexagon {
        // Each cell starts from its first vertex, and phases follow from that:
        // here vertices run along the zigzags between the rows of cells.
        sort_by_measure(&mut corners, |at| at.x);
        sort_by_measure(&mut corners, |at| (at.y / 1.5).floor());
    }
    let mut graph = unit_edges(builder, corners)?;
    graph.find_cells(Crossings::Allowed, &builder.work)?;
    Ok(graph.renumbered())
}

/// Rows that are alternately full and one short, so that the sides are upright.
fn upright(builder: &Builder, rows: i32, columns: i32) -> Result<Vec<LatticePoint>> {
    let inside = |row: i32, column| ((row + 1) / 2..columns + row / 2).contains(&column);
    patch(builder, 0..rows, 0..rows + columns, inside)
}

/// Two opposed triangles, whose points are `point` points long.
fn star(builder: &Builder, point: i32) -> Result<Vec<LatticePoint>> {
    let inside = |row: i32, column: i32| {
        let from_centre = [row - 2 * point, 2 * point - column, column - row];
        from_centre.iter().all(|&way| way <= point) || from_centre.iter().all(|&way| way >= -point)
    };
    patch(builder, 0..4 * point + 1, 0..4 * point + 1, inside)
}

fn custom(builder: &Builder, call: &Call, tile: Tile) -> Result<Graph> {
    let outline = call.required("outline")?;
    match outline.call() {
        Some(_) => filled(builder, &builder.polygon(outline)?, &[], tile),
        None => by_sides(builder, &signed_sizes(outline.items())?, tile),
    }
}

fn by_sides(builder: &Builder, sides: &[i32], tile: Tile) -> Result<Graph> {
    filled(builder, &six_way(sides, |node| tile.place(node)), sides, tile)
}

fn filled(builder: &Builder, polygon: &Polygon, sides: &[i32], tile: Tile) -> Result<Graph> {
    let margin = match (tile, sides) {
        (Tile::Hexagon, _) => 3,
        (Tile::Triangle, &[short, long]) if long == short + 1 => short,
        (Tile::Triangle, _) => 2,
    };
    tile.cover(builder, enclosed(builder, polygon, margin, |node| tile.place(node))?, false)
}
