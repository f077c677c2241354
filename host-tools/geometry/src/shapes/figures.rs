//! Boards that are not cut from a tiling.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4, TAU};

use pocketlud_language::{Call, Error, Result, ludemes};

use super::lattice::block;
use crate::arguments::{flag, optional_size, points, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::limits::SITE_WORK;
use crate::operators::add::join_numbered;
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Vertices by their places, and edges by the numbers of their ends.
    graph "(graph vertices:{{float}} [edges:{{dim}}])" => listed;
    /// A triangle of lines that fan out from its top, as on the hunt boards.
    graph "(wedge rows=dim [columns=dim])" => wedge;
    /// A regular polygon, or the star on its corners.
    graph "(regular [star=Star] sides=dim)" => regular;
    /// A path of sites that winds out from the middle.
    graph "(spiral turns:dim sites:dim [clockwise:True|False])" => spiral;
    /// Copies of polygons in rows and columns; `step` leads to the next column and the next row.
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

fn spiral(_: &Builder, call: &Call) -> Result<Graph> {
    let (turns, sites) = (size(call, "turns")?, size(call, "sites")?);
    let angles = spiral_angles(turns, sites as usize).ok_or_else(|| {
        Error::invalid(call.span, format!("{sites} sites cannot make a spiral of {turns} turns"))
    })?;
    let mirror = if flag(call, "clockwise", true) { -1.0 } else { 1.0 };
    let mut graph = Graph::default();
    graph.add_vertex(Point::ORIGIN)?;
    for &angle in &angles[1..sites as usize] {
        let at = Point::polar(angle, angle);
        let site = graph.add_vertex(Point::new(mirror * at.x, at.y))?;
        let arc = graph.add_edge(site - 1, site)?;
        graph.edges[arc].curved = true;
    }
    graph.centre_on_first();
    Ok(graph)
}

/// The angle of each site, which is also its distance from the middle. The second turn
/// has twice the sites of the first, and each later turn four times.
fn spiral_angles(turns: i32, sites: usize) -> Option<Vec<f64>> {
    let weight = |turn: i32| 1 << (turn - 1).min(2);
    let first_turn = (sites - 1).checked_div((1..turns).map(weight).sum()).filter(|&n| n > 0)?;
    let mut angles = vec![0.0];
    for turn in 1..=turns + 1 {
        let count = first_turn * weight(turn);
        let arc = TAU / count as f64;
        let start =
            TAU * f64::from(turn) - if turn <= 2 || turn % 2 == 1 { arc / 2.0 } else { 0.0 };
        angles.extend((0..count).map(|step| start + arc * step as f64));
    }
    angles.resize(angles.len().max(sites + 1), 0.0);
    // Two passes even out the jumps in spacing from one turn to the next.
    for site in (2..sites).chain(2..sites) {
        angles[site] = angles[site - 1].midpoint(angles[site + 1]);
    }
    angles[1] -= 0.5 * (angles[2] - angles[1]);
    Some(angles)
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
