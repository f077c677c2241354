//! Splits edges where they cross each other or run through a vertex.

use std::collections::BTreeSet;

use pocketlud_language::Result;

use crate::SiteType;
use crate::graph::{Graph, SAME_PLACE};
use crate::limits::{SITE_WORK, Work};
use crate::plane::Bounds;

/// A crossing within this share of an edge's length from its end does not count.
const END_MARGIN: f64 = 0.01;

pub(super) fn split(graph: &mut Graph, work: &Work) -> Result<()> {
    at_crossings(graph, work)?;
    graph.compact();
    at_vertices(graph, work)
}

/// Always splits the lowest-numbered pair next, which fixes the numbers of the new vertices.
fn at_crossings(graph: &mut Graph, work: &Work) -> Result<()> {
    let crossing = |graph: &Graph, [a, b]: [usize; 2]| {
        let present = !graph.edges[a].removed && !graph.edges[b].removed;
        graph.segment(a).crossing(graph.segment(b), END_MARGIN).filter(|_| present)
    };
    let mut filed = graph.grid_for_edges();
    let mut pairs = BTreeSet::new();
    let mut unfiled = 0;
    loop {
        for edge in unfiled..graph.edges.len() {
            let bounds = graph.segment(edge).bounds();
            let (rivals, known) = (filed.near(bounds), pairs.len());
            let met = rivals.iter().map(|&rival| [rival, edge]);
            pairs.extend(met.filter(|&pair| crossing(graph, pair).is_some()));
            work.spend(rivals.len() + SITE_WORK * (filed.cost(bounds) + pairs.len() - known))?;
            filed.insert(edge, bounds);
        }
        unfiled = graph.edges.len();
        let Some(pair) = pairs.pop_first() else { return Ok(()) };
        let Some(point) = crossing(graph, pair) else { continue };
        let vertex = graph.add_vertex(point)?;
        for edge in pair {
            graph.remove_edge(edge);
        }
        for edge in pair {
            route_through(graph, edge, vertex)?;
        }
    }
}

fn at_vertices(graph: &mut Graph, work: &Work) -> Result<()> {
    let mut vertices = graph.grid_for_edges();
    for (vertex, at) in graph.positions(SiteType::Vertex).enumerate() {
        vertices.insert(vertex, Bounds::of([at]));
    }
    let mut next = 0;
    while next < graph.edges.len() {
        let (edge, segment) = (next, graph.segment(next));
        let bounds = segment.bounds().widened(SAME_PLACE);
        let mut touching = vertices.near(bounds);
        work.spend(touching.len() + vertices.cost(bounds))?;
        touching.retain(|&vertex| segment.passes_through(graph.vertices[vertex].at, SAME_PLACE));
        // The language drops one edge for each vertex on this one: this, then those after it.
        for vertex in touching {
            if next < graph.edges.len() {
                graph.remove_edge(next);
                next += 1;
            }
            route_through(graph, edge, vertex)?;
        }
        next = next.max(edge + 1);
    }
    Ok(())
}

/// Joins both ends of `edge` to `vertex`, which takes over their hub.
fn route_through(graph: &mut Graph, edge: usize, vertex: usize) -> Result<()> {
    let [a, b] = graph.edges[edge].ends;
    graph.vertices[vertex].hub = [b, a, vertex].into_iter().find_map(|v| graph.vertices[v].hub);
    graph.join(a, vertex)?;
    graph.join(vertex, b).map(drop)
}
