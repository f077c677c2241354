//! Nested polygons, as in the morris games.

use std::f64::consts::{FRAC_PI_2, TAU};

use pocketlud_language::{Call, Error, Result, ludemes};

use super::rings;
use crate::arguments::{flag, optional_size, signed_sizes, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::{Point, cyclic_pairs};

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Nested triangles, squares or hexagons, by default joined at the middles of their sides.
    /// `(concentric Square rings:3)`
    graph "(concentric shape=Triangle|Square|Hexagon rings:dim [steps:dim] [midpoints:True|False] [joinMidpoints:True|False] [joinCorners:True|False] [stagger:True|False])"
        [ConcentricBoard] => nested;
    /// Nested polygons with any number of sides.
    /// `(concentric sides:5 rings:2 joinCorners:True)`
    graph "(concentric sides:dim rings:dim [steps:dim] [midpoints:True|False] [joinMidpoints:True|False] [joinCorners:True|False] [stagger:True|False])"
        [ConcentricBoard] => nested;
    /// Nested circles, each one cell or cut into `steps` sites.
    /// `(concentric Target rings:4)`
    graph "(concentric Target rings:dim [steps:dim])" [ConcentricBoard] => target;
    /// Nested circles with these numbers of sites, from the middle outwards.
    /// `(concentric {1 8 8})`
    graph "(concentric sites={dim} [rings:dim] [stagger:True|False])" [ConcentricBoard] => circles;
}

fn nested(builder: &Builder, call: &Call) -> Result<Graph> {
    let sides = match call.word("shape") {
        Some("Triangle") => 3,
        Some("Square") => 4,
        Some(_) => 6,
        None => size(call, "sides")?,
    };
    if sides < 3 {
        return Err(Error::invalid(call.span, "a ring needs at least three sides"));
    }
    let midpoints = flag(call, "midpoints", true);
    let (join_corners, join_midpoints) =
        (flag(call, "joinCorners", false), flag(call, "joinMidpoints", true));
    if join_midpoints && !midpoints && join_corners {
        return Err(Error::unsupported(call.span, "there are no midpoints to join")
            .with_help("add `joinMidpoints:False`"));
    }
    let arc = TAU / f64::from(sides);
    let first = FRAC_PI_2 + if sides % 2 == 0 { arc / 2.0 } else { 0.0 };
    let mut graph = Graph::default();
    let mut inner: Vec<usize> = Vec::new();
    for level in 0..size(call, "rings")? {
        let radius = f64::from(1 + level * if sides == 3 { 2 } else { 1 });
        let corner = |side: i32| Point::polar(radius, first + arc * f64::from(side));
        let mut ring = Vec::new();
        for side in 0..sides {
            ring.push(graph.add_vertex(corner(side))?);
            if midpoints {
                ring.push(graph.add_vertex((corner(side) + corner(side + 1)) / 2.0)?);
            }
        }
        for (a, b) in cyclic_pairs(&ring) {
            graph.add_edge(a, b)?;
        }
        for (place, (&a, &b)) in inner.iter().zip(&ring).enumerate() {
            let joined = match (midpoints, place % 2) {
                (true, 1) => join_midpoints,
                _ => join_corners,
            };
            if joined {
                graph.add_edge(a, b)?;
            }
        }
        inner = ring;
    }
    let mut graph = graph.renumbered();
    if builder.on_cells() {
        graph.find_cells(Crossings::Barred, &builder.work)?;
    }
    Ok(graph)
}

fn target(builder: &Builder, call: &Call) -> Result<Graph> {
    let rings = size(call, "rings")?;
    if let Some(steps) = optional_size(call, "steps")? {
        return rings::draw(builder, &vec![steps; rings as usize], false);
    }
    if !builder.on_cells() {
        return Err(Error::invalid(call.span, "a target without `steps:` is played on its cells"));
    }
    let mut graph = Graph::default();
    for radius in 1..=rings {
        let angles = (0..8).map(|step| FRAC_PI_2 + TAU / 8.0 * f64::from(step));
        rings::circle(&mut graph, angles.map(|angle| Point::polar(radius.into(), angle)))?;
    }
    graph.find_cells(Crossings::Barred, &builder.work)?;
    // All the rings have the same centre, so each but the first is marked on its southern part.
    for (ring, cell) in graph.cells.iter_mut().enumerate() {
        cell.at = Point::new(0.0, if ring == 0 { 0.0 } else { -0.5 - ring as f64 });
    }
    Ok(graph)
}

fn circles(builder: &Builder, call: &Call) -> Result<Graph> {
    rings::draw(builder, &signed_sizes(call.items("sites"))?, flag(call, "stagger", false))
}
