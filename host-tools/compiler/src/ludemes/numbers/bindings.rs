//! What the ludemes around this one have bound, and the last move.

use pocketlud_language::{Call, Result, ludemes};

use super::Clock;
use crate::lower::{End, Lower};
use crate::ludemes::ToCode;
use pocketlud_ir::{Code, choose};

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
    /// Where the last move started, or where the last of its consequences did.
    int "(last From [afterConsequence:bool])" => |cx, call| last_site(cx, call, End::From);
    /// Where the last move ended, or where the last of its consequences did.
    int "(last To [afterConsequence:bool])" => |cx, call| last_site(cx, call, End::To);
    /// The level that the last move took a piece from, or 0 if it named none.
    int "(last LevelFrom)" => |_, _| Ok(End::From.level().get());
    /// The level that the last move put a piece at, or 0 if it named none.
    int "(last LevelTo)" => |_, _| Ok(End::To.level().get());
}

fn last_site(cx: &mut Lower, call: &Call, end: End) -> Result<Code> {
    let is_final = cx.arg_or(call, "afterConsequence", false)?;
    Ok(choose(is_final, end.final_site().get(), end.site().get()))
}
