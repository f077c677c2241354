//! A graph of `Neutral` is that of the piece that was just placed.
//!
//! If the last move ended on an empty edge, it is that of the first piece.

use pocketlud_ir::{Array, Code, choose};

use crate::lower::Lower;

/// The piece whose edges are those of `player`.
pub(crate) fn piece(cx: &Lower, player: Code) -> Code {
    let placed = cx.board.piece_at(Array::LastTo.get());
    let neutral = choose(placed.clone().equals(0), 1, placed);
    choose(player.clone().equals(0), neutral, player)
}
