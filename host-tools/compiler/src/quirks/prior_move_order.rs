//! The prior moves of a `do` are done out of order.
//!
//! Ludii tries the prior moves on a copy of the position, and does again before each of the next
//! moves what they did there. From the third on, each goes in front of some earlier ones, so the
//! order depends on where each move ends. The IR's journals follow these marks.

use pocketlud_ir::{Code, Op, sequence};

/// `moves` with the end of each marked.
pub(crate) fn mark_ends(moves: Code) -> Code {
    moves.rewrite_moves(&mut |mut parts| {
        parts.consequences = sequence([parts.consequences, Code::leaf(Op::EndOfMove)]);
        parts.into()
    })
}
