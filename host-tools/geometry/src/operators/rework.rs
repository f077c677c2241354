//! Operators that redraw or renumber a whole graph.

use pocketlud_language::{Call, Result, ludemes};

use super::crossings;
use crate::SiteType;
use crate::arguments::flag;
use crate::builder::{Builder, Draw};
use crate::graph::{Crossings, Graph};
use crate::number::dim;

ludemes! {
    pub(crate) static LUDEMES: Draw;

    /// A vertex for each cell, joined where the cells share a side.
    /// `(dual (hex 4))`
    graph "(dual graph)" => dual;
    /// A graph with each cell of at least `min` sides cut into triangles from its middle.
    /// `(subdivide (hex 2))`
    graph "(subdivide graph [min:dim])" => subdivide;
    /// A graph with an edge between every two vertices, or every two corners of a cell.
    /// `(complete (regular 6))`
    graph "(complete graph [eachCell:True|False])" => complete;
    /// A graph with a vertex wherever its edges cross.
    /// `(splitCrossings (regular Star 5))`
    graph "(splitCrossings graph)" => split_crossings;
    /// A graph with the cells that its edges enclose.
    /// `(makeFaces (graph vertices:{{0 0} {2 0} {1 2}} edges:{{0 1} {1 2} {2 0}}))`
    graph "(makeFaces graph)" => |builder, call| with_new_cells(builder, builder.operand(call)?);
    /// A graph with these types of site, or all, numbered from the bottom left.
    /// `(renumber (rotate 90 (rectangle 2 5)))`
    graph "(renumber [a=siteType] [b=siteType] [c=siteType] graph)" => renumber;
    /// The graph itself: labels always come from where the sites end up.
    /// `(recoordinate (rotate 90 (rectangle 2 5)))`
    graph "(recoordinate [a=siteType] [b=siteType] [c=siteType] graph)" => Builder::operand;
}

fn with_new_cells(builder: &Builder, mut graph: Graph) -> Result<Graph> {
    graph.find_cells(Crossings::Barred, &builder.work)?;
    Ok(graph)
}

fn dual(builder: &Builder, call: &Call) -> Result<Graph> {
    let source = builder.operand(call)?;
    if source.cells.is_empty() {
        return Ok(source);
    }
    let mut graph = Graph::default();
    for cell in &source.cells {
        graph.add_vertex(cell.at)?;
    }
    for edge in &source.edges {
        if let [Some(left), Some(right)] = edge.cells {
            graph.add_edge(left, right)?;
        }
    }
    graph.find_cells(Crossings::Allowed, &builder.work)?;
    Ok(graph.renumbered())
}

fn subdivide(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    let fewest = call.arg("min").map_or(Ok(0), dim)?.max(0) as usize;
    if builder.played_on == SiteType::Vertex {
        graph = with_new_cells(builder, graph)?;
    }
    let cells = graph.cells.clone();
    graph.clear_cells();
    for cell in cells.iter().rev().filter(|cell| cell.corners.len() >= fewest) {
        let middle = graph.add_vertex(cell.at)?;
        for &corner in &cell.corners {
            graph.join(middle, corner)?;
        }
    }
    if builder.on_cells() { with_new_cells(builder, graph) } else { Ok(graph) }
}

fn complete(builder: &Builder, call: &Call) -> Result<Graph> {
    let join_all = |graph: &mut Graph, vertices: &[usize]| {
        builder.work.spend(vertices.len().pow(2))?;
        for (index, &a) in vertices.iter().enumerate() {
            for &b in &vertices[index + 1..] {
                graph.join(a, b)?;
            }
        }
        Ok(())
    };
    let mut graph = builder.operand(call)?;
    if flag(call, "eachCell", false) {
        for cell in graph.cells.clone() {
            join_all(&mut graph, &cell.corners)?;
        }
        return Ok(graph);
    }
    (0..graph.edges.len()).for_each(|edge| graph.remove_edge(edge));
    let vertices: Vec<usize> = (0..graph.vertices.len()).collect();
    join_all(&mut graph, &vertices)?;
    with_new_cells(builder, graph)
}

fn split_crossings(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    graph.clear_cells();
    crossings::split(&mut graph, &builder.work)?;
    with_new_cells(builder, graph)
}

fn renumber(builder: &Builder, call: &Call) -> Result<Graph> {
    let mut graph = builder.operand(call)?;
    if call.arg("a").is_none() {
        return Ok(graph.renumbered());
    }
    for kind in ["a", "b", "c"].into_iter().filter_map(|name| SiteType::from_word(call.word(name)?))
    {
        graph.renumber(kind);
    }
    Ok(graph)
}
