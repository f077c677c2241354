//! A path of sites along an Archimedean spiral.

use std::f64::consts::TAU;
use std::iter::repeat;

use pocketlud_language::{Call, Error, Result, ludemes};

use crate::arguments::{flag, size};
use crate::builder::{Builder, Draw};
use crate::graph::Graph;
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A path of sites that winds out from the middle.
    /// `(spiral turns:4 sites:60)`
    graph "(spiral turns:dim sites:dim [clockwise:True|False])" => spiral;
}

/// Past so many sites, one has no effect on another's place that a double could hold.
const EASING_REACH: i32 = 64;

fn spiral(_: &Builder, call: &Call) -> Result<Graph> {
    let (turns, sites) = (size(call, "turns")?, size(call, "sites")?);
    let shares = if turns < 3 { turns - 1 } else { 4 * turns - 9 };
    let Some(share @ 1..) = (sites - 1).checked_div(shares) else {
        let message = format!("{sites} sites cannot make a spiral of {turns} turns");
        return Err(Error::invalid(call.span, message));
    };
    // The last site is eased towards one more, which is not drawn.
    let even: Vec<f64> = (1..=sites).map(|site| TAU * even_turns(site, share)).collect();
    let mut angles = eased(&eased(&even));
    angles[0] = (3.0 * angles[0] - angles[1]) / 2.0;
    let east = if flag(call, "clockwise", true) { -1.0 } else { 1.0 };
    let mut graph = Graph::default();
    graph.add_vertex(Point::ORIGIN)?;
    for &angle in &angles[..angles.len() - 1] {
        let at = Point::polar(angle, angle);
        let vertex = graph.add_vertex(Point::new(east * at.x, at.y))?;
        let arc = graph.add_edge(vertex - 1, vertex)?;
        graph.edges[arc].curved = true;
    }
    graph.centre_on_first();
    Ok(graph)
}

/// How many turns out a site would be if each turn spaced its own sites evenly.
fn even_turns(site: i32, share: i32) -> f64 {
    let shares = |steps: f64| (f64::from(site - 1) - steps) / f64::from(share);
    match (site - 1) / share {
        0 => 1.0 + shares(0.5),
        1..3 => 1.5 + shares(0.5) / 2.0,
        later => 2.25 + shares(if (later + 9) / 4 % 2 == 1 { 0.5 } else { 0.0 }) / 4.0,
    }
}

/// Each angle as the mean of the next and those before, with weights that halve going back.
/// The first stands in for the second and for all before itself. The last has no next, and stays.
fn eased(angles: &[f64]) -> Vec<f64> {
    let mean = |index: usize| {
        let earlier = (2..=index + 1).rev().map(|at| angles[at]).chain(repeat(angles[0]));
        earlier.zip(1..=EASING_REACH).map(|(angle, back)| libm::scalbn(angle, -back)).sum()
    };
    (0..angles.len() - 1).map(mean).chain(angles.last().copied()).collect()
}
