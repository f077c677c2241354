//! What the ludemes around this one have bound, and the last move.

use pocketlud_language::{Call, Result, ludemes};

use super::Clock;
use crate::ir::{Array, Code, choose};
use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The site that a move starts from.
    int "(from)" => |cx, _| Ok(cx.scope.from.clone());
    /// The site that the first move of this turn started from.
    int "(from at:StartOfTurn)" => |_, _| Ok(Clock::turn_origin().get());
    /// The site that a move goes to.
    int "(to)" => |cx, _| Ok(cx.scope.to.clone());
    /// A site that a move passes.
    int "(between)" => |cx, _| Ok(cx.scope.between.clone());
    /// The site that is being visited.
    int "(site)" => |cx, _| Ok(cx.scope.site.clone());
    /// The level of a stack that is being visited.
    int "(level)" => |cx, _| Ok(cx.scope.level.clone());
    /// The value that is being visited.
    int "(value)" => |cx, _| Ok(cx.scope.value.clone());
    /// The player that is being visited.
    int "(player)" => |cx, _| Ok(cx.scope.player.clone());
    /// The value of the die that is being visited.
    int "(pips)" => |cx, _| Ok(cx.scope.pips.clone());
    /// Where the last move started.
    int "(last From)" => |_, _| Ok(Array::LastFrom.get());
    /// Where the last move ended, or where the last of its consequences took place.
    int "(last To [afterConsequence:bool])" => last_to;
}

fn last_to(cx: &mut Lower, call: &Call) -> Result<Code> {
    let [_, latest] = Lower::latest_site();
    Ok(choose(cx.arg_or(call, "afterConsequence", false)?, latest.get(), Array::LastTo.get()))
}
