//! Operators on several graphs.

use pocketlud_language::{Call, Error, Result, Term, ludemes};

use crate::arguments::{flag, size};
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::plane::Point;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// Two graphs, with the vertices that coincide made one.
    /// `(merge (shift 0 2 (rectangle 3 7)) (shift 2 0 (rectangle 7 3)))`
    graph "(merge first=graph second=graph [connect:True|False])" => merge;
    /// Several graphs, with the vertices that coincide made one.
    /// `(merge {(square 3) (shift 3 0 (square 3)) (shift 0 3 (square 3))})`
    graph "(merge {graph} [connect:True|False])" => merge;
    /// Two graphs side by side, sharing nothing.
    /// `(union (square 3) (shift 4 0 (square 3)))`
    graph "(union first=graph second=graph [connect:True|False])" => union;
    /// Several graphs side by side, sharing nothing.
    /// `(union {(square 2) (shift 3 0 (square 2)) (shift 6 0 (square 2))})`
    graph "(union {graph} [connect:True|False])" => union;
    /// The vertices and edges that two graphs share.
    /// `(intersect (square 5) (shift 1 1 (square 5)))`
    graph "(intersect first=graph second=graph)" => intersect;
    /// The vertices and edges that several graphs share.
    /// `(intersect {(square 5) (shift 1 0 (square 5)) (shift 0 1 (square 5))})`
    graph "(intersect {graph})" => intersect;
    /// Copies of a graph one above another, each vertex joined to the one below.
    /// `(layers 3 (square 3))`
    graph "(layers count=dim graph)" => layers;
}

/// Vertices of different graphs are the same when they are this close.
const OVERLAP: f64 = 0.01;

fn operands(call: &Call) -> impl Iterator<Item = &Term> {
    ["first", "second", "graph"].into_iter().flat_map(|name| call.items(name))
}

fn merge(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut whole = Graph::default();
    let mut hubs = Vec::new();
    for operand in operands(call) {
        let part = builder.graph(operand)?;
        let mut new = Vec::new();
        for vertex in &part.vertices {
            let known = whole.vertex_near(vertex.at, OVERLAP);
            if let (None, Some(hub)) = (known, vertex.hub) {
                hubs.push((whole.vertices.len(), part.hub_position(hub)));
            }
            new.push(known.map_or_else(|| whole.add_vertex(vertex.at), Ok)?);
        }
        for edge in &part.edges {
            let [a, b] = edge.ends.map(|end| new[end]);
            if whole.edge_between(a, b).is_none() {
                let copy = whole.add_edge(a, b)?;
                whole.edges[copy].curved = edge.curved;
            }
        }
    }
    for (vertex, hub) in hubs {
        if let Some(hub) = whole.vertex_at(hub) {
            whole.set_hub(vertex, hub);
        }
    }
    connected(builder, whole.with_cells(&builder.work)?, flag(call, "connect", false))
}

fn union(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut whole = Graph::default();
    for operand in operands(call) {
        whole.append(builder.graph(operand)?)?;
    }
    connected(builder, whole, flag(call, "connect", false))
}

/// If `wanted`, joins the vertices that are about an edge apart and finds the cells again.
pub(crate) fn connected(builder: &Builder, mut graph: Graph, wanted: bool) -> Result<Graph> {
    if wanted {
        graph.connect(0..graph.vertices.len(), &builder.work)?;
        graph.find_cells(Crossings::Barred, &builder.work)?;
    }
    Ok(graph)
}

fn intersect(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut operands = operands(call);
    let first = operands
        .next()
        .ok_or_else(|| Error::invalid(call.span, "there is nothing to intersect"))?;
    operands.try_fold(builder.graph(first)?, |shared, operand| {
        let other = builder.graph(operand)?;
        let twins: Vec<_> =
            shared.vertices.iter().map(|own| other.vertex_near(own.at, OVERLAP)).collect();
        let has_twin = |edge: usize| match shared.edges[edge].ends.map(|end| twins[end]) {
            [Some(a), Some(b)] => other.edge_between(a, b).is_some(),
            _ => false,
        };
        shared.subgraph(|vertex| twins[vertex].is_some(), has_twin, &builder.work)
    })
}

fn layers(builder: &Builder, call: &Call) -> Result<Graph> {
    let ground = builder.operand(call)?;
    let mut whole = ground.clone();
    for height in 1..size(call, "count")? {
        let mut layer = ground.clone();
        layer.transform(|at| Point { z: at.z + f64::from(height), ..at })?;
        let first = whole.vertices.len();
        whole.append(layer)?;
        for vertex in first..whole.vertices.len() {
            whole.add_edge(vertex - ground.vertices.len(), vertex)?;
        }
    }
    Ok(whole.renumbered())
}
