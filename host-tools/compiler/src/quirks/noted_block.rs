//! Asking whether the next player has no move marks that player as blocked.
//!
//! Ludii keeps the answer, as if that player had just been made to pass.

use pocketlud_ir::{Array, Code, choose, sequence};

use crate::declaration::Feature;
use crate::lower::Lower;

/// `is_blocked`, which is also kept among the `stalemated` if a rule could tell.
pub(crate) fn keep(cx: &Lower, stalemated: &Array, is_blocked: Code) -> Code {
    let is_kept = cx.scope.is_after_choice || cx.scope.is_in_end_rule;
    if !is_kept || !cx.survey.has(Feature::BlockedPlayers) {
        return is_blocked;
    }
    let next = cx.seats().next();
    let noting = |answer: bool| sequence([stalemated.set_at(&next, answer), answer.into()]);
    choose(is_blocked, noting(true), noting(false))
}
