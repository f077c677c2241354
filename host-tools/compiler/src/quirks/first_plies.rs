//! A rule against repetition recalls only the first ply of each turn.
//!
//! The positions after the other plies can come again, unless the rule is one within a turn.

use crate::declaration::Repeats;

/// Whether a rule recalls one position a turn. A count of repeats is not Ludii's, and recalls all.
pub(crate) fn are_all_that_is_recalled(asked: Repeats, within_turn: bool) -> bool {
    asked == Repeats::Any && !within_turn
}
