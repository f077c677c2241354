//! Circles of sites round a hub, joined by spokes.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use pocketlud_language::Result;

use super::figures;
use crate::builder::Builder;
use crate::graph::{Crossings, Graph};
use crate::limits::{MAX_SITES, at_most};
use crate::plane::{Point, cyclic_pairs, sort_by_measure};

/// Rings with these numbers of sites, from the middle outwards. Staggering turns
/// every second ring by half a site.
pub(super) fn draw(builder: &Builder, counts: &[i32], stagger: bool) -> Result<Graph> {
    at_most(MAX_SITES, counts.iter().map(|count| count.unsigned_abs() as usize).sum(), "sites")?;
    match *counts {
        [] => Ok(Graph::default()),
        _ if builder.on_cells() => of_cells(builder, counts, stagger),
        [sides] => Ok(figures::polygon(sides, 1)?.renumbered()),
        [-1..=1, ..] => of_vertices(counts, stagger),
        _ => of_vertices(&[&[0], counts].concat(), stagger),
    }
}

/// Adds vertices at `points`, with an arc from each to the next.
pub(super) fn circle(graph: &mut Graph, points: impl Iterator<Item = Point>) -> Result<Vec<usize>> {
    let mut ring: Vec<usize> = points.map(|at| graph.ensure_vertex(at)).collect::<Result<_>>()?;
    ring.dedup();
    for (a, b) in cyclic_pairs(&ring).filter(|(a, b)| a != b) {
        let arc = graph.join(a, b)?;
        graph.edges[arc].curved = true;
    }
    Ok(ring)
}

/// The angles that divide ring number `ring` into `count` parts, clockwise from north.
fn divisions(ring: usize, count: i32, stagger: bool) -> impl DoubleEndedIterator<Item = f64> {
    let parts = f64::from(count.abs());
    let turn = if stagger && ring % 2 == 1 { TAU / parts / 2.0 } else { 0.0 };
    (0..count.abs()).map(move |part| FRAC_PI_2 + turn - TAU * f64::from(part) / parts)
}

fn of_cells(builder: &Builder, counts: &[i32], stagger: bool) -> Result<Graph> {
    let walls = |ring: usize| {
        let count = counts.get(ring).copied().filter(|count| count.abs() >= 2);
        divisions(ring, count.unwrap_or(0), stagger)
    };
    let inner_radius = |ring: usize| (ring as f64 - 0.5).max(0.0);
    let mut graph = Graph::default();
    graph.add_vertex(Point::ORIGIN)?;
    for ring in 1..=counts.len() {
        let from_west = |angle: f64| match angle {
            _ if angle < -PI => angle + TAU,
            _ if angle > PI => angle - TAU,
            _ => angle,
        };
        let mut angles: Vec<f64> = walls(ring - 1).chain(walls(ring)).map(from_west).collect();
        sort_by_measure(&mut angles, |angle| angle);
        circle(
            &mut graph,
            angles.into_iter().map(|angle| Point::polar(inner_radius(ring), angle)),
        )?;
    }
    for ring in 0..counts.len() {
        for angle in walls(ring) {
            let inside = graph.ensure_vertex(Point::polar(inner_radius(ring), angle))?;
            let outside = graph.ensure_vertex(Point::polar(inner_radius(ring + 1), angle))?;
            graph.join(inside, outside)?;
        }
    }
    graph.centre_on_first();
    graph.find_cells(Crossings::Barred, &builder.work)?;
    Ok(graph)
}

/// The first count is 1 for a vertex in the middle, or 0. A negative count leaves out the arcs.
fn of_vertices(counts: &[i32], stagger: bool) -> Result<Graph> {
    let mut graph = Graph::default();
    let mut rings = Vec::new();
    for (ring, &count) in counts.iter().enumerate() {
        let points = divisions(ring, count, stagger).rev().map(|at| Point::polar(ring as f64, at));
        rings.push(match count {
            2.. => circle(&mut graph, points)?,
            _ => points.map(|at| graph.ensure_vertex(at)).collect::<Result<_>>()?,
        });
    }
    for (ring, pair) in rings.windows(2).enumerate() {
        for &inside in &pair[0] {
            let outside = match ring {
                0 => pair[1].clone(),
                _ => {
                    let further = graph.vertices[inside].at * ((ring + 1) as f64 / ring as f64);
                    Vec::from_iter(graph.vertex_at(further))
                }
            };
            for outside in outside {
                graph.join(inside, outside)?;
                // With no vertex in the middle, each looks inwards along its own spoke.
                graph.set_hub(outside, inside);
            }
        }
    }
    if counts[0] != 0 {
        graph.centre_on_first();
    }
    Ok(graph)
}
