//! Rows of pits.

use pocketlud_language::{Call, Error, Result};

use super::{Board, graph_ludemes};
use crate::SiteType;
use crate::arguments::size;
use crate::builder::Builder;
use crate::graph::Graph;
use crate::number::dim;
use crate::operators::combine::connected;
use crate::plane::Point;
use crate::shapes::square;

pub(super) fn build(call: &Call) -> Result<Board> {
    let (rows, columns) = (size(call, "rows")?, size(call, "columns")?);
    if !(2..=6).contains(&rows) {
        return Err(Error::invalid(call.span, "a mancala board has from 2 to 6 rows"));
    }
    let builder = Builder::new(SiteType::Vertex, graph_ludemes());
    let store = call.word("store").unwrap_or("Outer");
    let graph = if store == "Inner" || call.arg("numStores").map_or(Ok(2), dim)? != 2 {
        // The language has no layout for these, and gives them a square of pits.
        square::grid(&builder, call, rows, rows)?
    } else {
        connected(&builder, pits(rows, columns, store == "Outer")?, true)?
    };
    Ok(Board { is_mancala: true, ..Board::new(call, graph, SiteType::Vertex)? })
}

/// The left store, the rows from the bottom up, and the right store.
fn pits(rows: i32, columns: i32, stores: bool) -> Result<Graph> {
    // A store between two rows is drawn in, to be near enough to touch both.
    let inset = match rows {
        2 => 0.15,
        4 | 6 => 0.1,
        _ => 0.0,
    };
    let middle = f64::from(rows - 1) / 2.0;
    let mut graph = Graph::default();
    if stores {
        graph.add_vertex(Point::new(inset - 1.0, middle).rounded())?;
    }
    for row in 0..rows {
        for column in 0..columns {
            let pit = graph.add_vertex(Point::whole(column, row))?;
            if column > 0 {
                graph.add_edge(pit - 1, pit)?;
            }
        }
    }
    if stores {
        graph.add_vertex(Point::new(columns.into(), middle) - Point::new(inset, 0.0).rounded())?;
    }
    Ok(graph)
}
