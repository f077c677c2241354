//! The table of a game without a board.

use pocketlud_language::{Call, Result};

use super::{Board, graph_ludemes};
use crate::SiteType;
use crate::arguments::optional_size;
use crate::builder::Builder;
use crate::shapes::{honeycomb, square};

/// The cells along a side of the table. These are Ludii's, so play meets the edge where it does there.
const SIDE: i32 = 41;
const SIDE_OF_HEXAGON: i32 = 21;

pub(super) fn build(call: &Call) -> Result<Board> {
    let (builder, side) =
        (Builder::new(SiteType::Cell, graph_ludemes()), optional_size(call, "size")?);
    let graph = match call.word("tiling") {
        Some("Hexagonal") => {
            honeycomb::hexagon_of_hexagons(&builder, side.unwrap_or(SIDE_OF_HEXAGON))
        }
        Some("Triangular") => honeycomb::triangle_of_triangles(&builder, side.unwrap_or(SIDE)),
        _ => square::grid(&builder, call, side.unwrap_or(SIDE), side.unwrap_or(SIDE)),
    };
    Ok(Board { is_boardless: true, ..Board::new(call, graph?, SiteType::Cell)? })
}
