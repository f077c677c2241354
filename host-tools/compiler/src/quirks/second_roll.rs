//! After a pass, the dice are rolled again to decide whether that player was blocked.
//!
//! A roll that cannot be used still leaves a pass, so it matters only where a check can rule that out.

use pocketlud_language::Call;

use crate::declaration::{Feature, Need};
use crate::lower::Lower;

pub(crate) fn can_matter(cx: &Lower, needs: &[(&Call, Need)]) -> bool {
    let checks_a_roll = |(_, need): &(&Call, Need)| matches!(need, Need::CheckedMoves(moves) if cx.needs.any(moves, &[Feature::Roll]));
    cx.survey.has(Feature::BlockedPlayers) && needs.iter().any(checks_a_roll)
}
