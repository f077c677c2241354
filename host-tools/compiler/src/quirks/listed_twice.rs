//! Moves that are listed twice.
//!
//! Ludii lists a `(move Add ...)` twice if it goes to a region and has an effect there. Both entries
//! are the same move, so each ludeme around it gives that move its consequence twice.

use pocketlud_ir::{Code, MoveInfo, sequence, when};
use pocketlud_language::Call;

use crate::declaration::Feature;
use crate::lower::Lower;

/// The `moves` of `call`, marked if they are such.
pub(crate) fn mark(cx: &Lower, call: &Call, moves: Code) -> Code {
    if !cx.needs.has(call, Feature::ListedTwice) {
        return moves;
    }
    moves.rewrite_moves(&mut |mut parts| {
        parts.info.doubles_consequences = true;
        parts.into()
    })
}

/// `consequence`, as often as a move does it.
pub(crate) fn repeat(info: &MoveInfo, consequence: &Code) -> Code {
    let again = when(info.doubles_consequences.into(), consequence.clone());
    sequence([consequence.clone(), again])
}
