//! Boards that are not cut from a tiling.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use pocketlud_language::{Call, Error, Result, ludemes};

use super::lattice::block;
use crate::arguments::{optional_size, points, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::limits::SITE_WORK;
use crate::operators::add::join_numbered;
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Vertices by their places, and edges by the numbers of their ends.
    /// `(graph vertices:{{0 0} {2 0} {1 2}} edges:{{0 1} {1 2} {2 0}})`
    graph "(graph vertices:{{float}} [edges:{{dim}}])" => listed;
    /// A triangle of lines that fan out from its top, as on the hunt boards.
    /// `(wedge 4)`
    graph "(wedge rows=dim [columns=dim])" => wedge;
    /// A regular polygon, or the star on its corners.
    /// `(regular Star 5)`
    graph "(regular [star=Star] sides=dim)" => regular;
    /// Copies of polygons in rows and columns; `step` leads to the next column and the next row.
    /// `(repeat 3 3 step:{{2 0} {0 1}} (poly {{0 0} {0 1} {2 1} {2 0}}))`
    graph "(repeat rows=dim columns=dim step:{{float}} tiles=poly|{poly})" => repeat;
}

fn listed(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = Graph::default();
    for point in points(call.items("vertices"))? {
        graph.add_vertex(point)?;
    }
    join_numbered(&mut graph, call.items("edges"))?;
    graph.with_cells(&builder.work)
}

fn wedge(_: &Builder, call: &Call) -> Result<Graph> {
    let rows = size(call, "rows")?;
    let columns = optional_size(call, "columns")?.unwrap_or(3);
    if columns < 2 {
        return Err(Error::invalid(call.span, "a wedge needs at least two columns"));
    }
    let mut graph = Graph::default();
    let top = Point::whole(rows - 1, rows - 1);
    let mut above = vec![graph.add_vertex(top)?; columns as usize];
    for depth in 1..rows {
        let left = top - Point::whole(depth, depth);
        let along = |column: i32| f64::from(column) / f64::from(columns - 1) * f64::from(2 * depth);
        let add = |column| graph.add_vertex(left + Point::new(along(column), 0.0));
        let row: Vec<usize> = (0..columns).map(add).collect::<Result<_>>()?;
        for (&a, &b) in above.iter().zip(&row).chain(row.iter().zip(&row[1..])) {
            graph.add_edge(a, b)?;
        }
        above = row;
    }
    Ok(graph)
}

fn regular(builder: &Builder, call: &Call) -> Result<Graph> {
    let sides = size(call, "sides")?;
    let mut graph = polygon(sides, if call.arg("star").is_some() { (sides - 1) / 2 } else { 1 })?;
    if builder.on_cells() {
        graph.find_cells(Crossings::Barred, &builder.work)?;
    }
    Ok(graph.renumbered())
}

/// Corners about one unit apart on a circle, each joined to the one `stride` further on.
pub(super) fn polygon(corners: i32, stride: i32) -> Result<Graph> {
    let mut graph = Graph::default();
    let count = f64::from(corners);
    let first = if corners == 4 { FRAC_PI_4 } else { FRAC_PI_2 };
    for corner in 0..corners {
        graph.add_vertex(Point::polar(count / TAU, first + f64::from(corner) / count * TAU))?;
    }
    for corner in 0..corners {
        graph.add_edge(corner as usize, ((corner + stride) % corners) as usize)?;
    }
    Ok(graph)
}

fn repeat(builder: &Builder, call: &Call) -> Result<Graph> {
    let [across, up] = points(call.items("step"))?[..] else {
        return Err(Error::invalid(call.span, "`step:` needs two offsets, such as {{1 0} {0 1}}"));
    };
    let tiles: Vec<_> =
        call.items("tiles").iter().map(|tile| builder.polygon(tile)).collect::<Result<_>>()?;
    let mut graph = Graph::default();
    for (row, column) in block(builder, size(call, "rows")?, size(call, "columns")?)? {
        let origin = across * column.into() + up * row.into();
        for tile in &tiles {
            builder.work.spend(SITE_WORK * (tile.0.len() + 1))?;
            graph.draw_ring(tile.0.iter().map(|&corner| origin + corner))?;
        }
    }
    graph.find_cells(Crossings::Allowed, &builder.work)?;
    Ok(graph.renumbered())
}
