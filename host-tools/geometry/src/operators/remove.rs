//! Operators that take sites away.

use pocketlud_language::{Call, Error, Result, Term, ludemes};

use super::add::{pair, split_by_form};
use crate::SiteType;
use crate::arguments::{flag, point, points, site_numbers};
use crate::builder::{Builder, Draw};
use crate::graph::Graph;
use crate::plane::Polygon;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A graph without some cells, edges or vertices, given by places or by numbers.
    /// `(remove (square 5) cells:{0 4 20 24})`
    graph "(remove graph [cells:{{{float}}}|{dim}] [edges:{{{float}}}|{{dim}}] [vertices:{{float}}|{dim}] [trimEdges:True|False])"
        => remove;
    /// A graph without the vertices strictly inside a polygon.
    /// `(remove (square 6) (poly {{1 1} {1 5} {5 5} {5 1}}))`
    graph "(remove graph poly [trimEdges:True|False])" => remove_inside;
    /// A graph without the cells inside a polygon.
    /// `(hole (square 6) (poly {{2 2} {2 4} {4 4} {4 2}}))`
    graph "(hole graph poly)" => hole;
    /// The part of a graph inside a polygon.
    /// `(keep (square 8) (poly {{0 0} {0 8} {8 0}}))`
    graph "(keep graph poly)" => |builder, call| part(builder, call, true);
    /// The part of a graph outside a polygon.
    /// `(clip (square 6) (poly {{2 2} {2 4} {4 4} {4 2}}))`
    graph "(clip graph poly)" => |builder, call| part(builder, call, false);
    /// A graph without its loose edges and lone vertices.
    /// `(trim (remove (square 4) cells:{0}))`
    graph "(trim graph)" => trim;
}

fn remove(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    let trim = flag(call, "trimEdges", true);
    let (placed, numbered) = split_by_form(call.items("cells"));
    for cell in placed {
        if let Some(cell) = vertices_at(&graph, cell)?.and_then(|corners| graph.cell_with(&corners))
        {
            graph.remove_cell(cell, trim);
        }
    }
    for cell in listed(builder, numbered, graph.cells.len())? {
        graph.remove_cell(cell, trim);
    }

    let (placed, _) = split_by_form(call.items("edges"));
    for edge in call.items("edges") {
        let ends = match placed {
            [] => Some(site_numbers(edge.items())?),
            _ => vertices_at(&graph, edge)?,
        };
        let ends = ends.map(|ends| pair(edge, ends)).transpose()?;
        if let Some(edge) = ends.and_then(|[a, b]| graph.edge_between(a, b)) {
            graph.remove_edge(edge);
        }
    }

    let (placed, numbered) = split_by_form(call.arg("vertices").map_or(&[], std::slice::from_ref));
    for place in placed.iter().flat_map(Term::items) {
        if let Some(vertex) = graph.vertex_at(point(place)?) {
            graph.remove_vertex(vertex);
        }
    }
    for vertex in listed(builder, numbered.first().map_or(&[], Term::items), graph.vertices.len())?
    {
        graph.remove_vertex(vertex);
    }
    Ok(graph)
}

fn vertices_at(graph: &Graph, places: &Term) -> Result<Option<Vec<usize>>> {
    Ok(points(places.items())?.into_iter().map(|place| graph.vertex_at(place)).collect())
}

/// The sites, of `count`, that a list of numbers removes. They go from the highest down,
/// so a number given twice also takes the site that has moved into its place.
fn listed(builder: &Builder, numbers: &[Term], count: usize) -> Result<Vec<usize>> {
    let mut numbers = site_numbers(numbers)?;
    builder.work.spend(count)?;
    numbers.sort_unstable();
    let (mut below, mut above, mut taken) = (count, Vec::new(), Vec::new());
    for number in numbers.into_iter().rev().filter(|&number| number < count) {
        above.extend((number..below).rev());
        below = number;
        taken.extend(above.pop());
    }
    Ok(taken)
}

/// For each site of a type, whether it is inside `polygon`.
fn inside(
    builder: &Builder,
    graph: &Graph,
    kind: SiteType,
    polygon: &Polygon,
) -> Result<Vec<bool>> {
    builder.work.spend(graph.count(kind) * polygon.0.len())?;
    Ok(graph.positions(kind).map(|at| polygon.contains(at)).collect())
}

fn outline(builder: &Builder, call: &Call) -> Result<Polygon> {
    let term = call.required("poly")?;
    let polygon = builder.polygon(term)?;
    if polygon.0.len() < 3 {
        return Err(Error::invalid(term.span, "a polygon needs at least three corners"));
    }
    Ok(polygon)
}

fn remove_inside(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    let inside = inside(builder, &graph, SiteType::Vertex, &outline(builder, call)?)?;
    (0..inside.len())
        .filter(|&vertex| inside[vertex])
        .for_each(|vertex| graph.remove_vertex(vertex));
    Ok(graph)
}

fn hole(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    let inside = inside(builder, &graph, SiteType::Cell, &outline(builder, call)?.padded())?;
    (0..inside.len()).filter(|&cell| inside[cell]).for_each(|cell| graph.remove_cell(cell, true));
    Ok(graph)
}

fn part(builder: &Builder, call: &Call, keep_inside: bool) -> Result<Graph> {
    cut(builder, &builder.operand(call)?, &outline(builder, call)?, keep_inside)
}

/// The part of `graph` on one side of `polygon`.
pub(crate) fn cut(
    builder: &Builder,
    graph: &Graph,
    polygon: &Polygon,
    keep_inside: bool,
) -> Result<Graph> {
    let inside = inside(builder, graph, SiteType::Vertex, &polygon.padded())?;
    graph.subgraph(|vertex| inside[vertex] == keep_inside, |_| true, &builder.work)
}

fn trim(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    // One pass from the last edge: a longer tail may keep some of its edges.
    for edge in (0..graph.edges.len()).rev() {
        if graph.edges[edge].ends.iter().any(|&end| graph.vertices[end].edges.len() == 1) {
            graph.remove_edge(edge);
        }
    }
    for (vertex, is_hub) in graph.hubs().into_iter().enumerate() {
        if !is_hub && graph.vertices[vertex].edges.is_empty() {
            graph.remove_vertex(vertex);
        }
    }
    Ok(graph)
}
