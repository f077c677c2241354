//! The operator that adds single sites.

use pocketlud_language::{Call, Error, Result, Term, Value, ludemes};

use crate::arguments::{flag, points, site_numbers};
use crate::builder::{Builder, Draw};
use crate::graph::Graph;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A graph with more vertices, edges or cells, given by places or by vertex numbers.
    /// `(add (square 3) edges:{{0 4} {4 8}})`
    graph "(add [graph] [vertices:{{float}}] [edges:{{{float}}}|{{dim}}] [edgesCurved:{{{float}}}] [cells:{{{float}}}|{{dim}}] [connect:True|False])"
        => add;
}

fn add(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = call.arg("graph").map_or(Ok(Graph::default()), |term| builder.graph(term))?;
    for curve in call.items("edgesCurved") {
        // The tangents only shape the drawing of the curve.
        let [from, to, _, _] = points(curve.items())?[..] else {
            return Err(Error::invalid(curve.span, "a curve needs two ends and two tangents"));
        };
        let (from, to) = (graph.ensure_vertex(from)?, graph.ensure_vertex(to)?);
        let edge = graph.add_edge(from, to)?;
        graph.edges[edge].curved = true;
    }
    let first_new = graph.vertices.len();
    for point in points(call.items("vertices"))? {
        graph.ensure_vertex(point)?;
    }
    let new_vertices = first_new..graph.vertices.len();

    let (placed_edges, numbered_edges) = split_by_form(call.items("edges"));
    let (placed_cells, numbered_cells) = split_by_form(call.items("cells"));
    for edge in placed_edges {
        graph.draw_ring(pair(edge, points(edge.items())?)?)?;
    }
    for cell in placed_cells {
        let corners = graph.draw_ring(points(cell.items())?)?;
        add_cell(&mut graph, cell, corners)?;
    }
    join_numbered(&mut graph, numbered_edges)?;
    for cell in numbered_cells {
        add_cell(&mut graph, cell, site_numbers(cell.items())?)?;
    }
    if flag(call, "connect", false) {
        graph.connect(new_vertices, &builder.work)?;
    }
    Ok(graph)
}

/// Joins pairs of vertex numbers. As the language has it, pairs that are not on the board are passed over.
pub(crate) fn join_numbered(graph: &mut Graph, edges: &[Term]) -> Result<()> {
    for edge in edges {
        let [a, b] = pair(edge, site_numbers(edge.items())?)?;
        if a.max(b) < graph.vertices.len() {
            graph.join(a, b)?;
        }
    }
    Ok(())
}

/// Puts a list of edges or cells first if it gives places, and second if it gives numbers.
pub(super) fn split_by_form(sites: &[Term]) -> (&[Term], &[Term]) {
    let is_place = |part: &Term| matches!(part.value, Value::List(_));
    if sites.iter().flat_map(Term::items).any(is_place) { (sites, &[]) } else { (&[], sites) }
}

/// The two ends of an edge.
pub(super) fn pair<T>(edge: &Term, ends: Vec<T>) -> Result<[T; 2]> {
    ends.try_into().map_err(|_| Error::invalid(edge.span, "an edge needs two ends"))
}

fn add_cell(graph: &mut Graph, cell: &Term, corners: Vec<usize>) -> Result<()> {
    if corners.len() < 3 {
        return Err(Error::invalid(cell.span, "a cell needs at least three corners"));
    }
    graph.add_cell(corners)
}
