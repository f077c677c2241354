//! Money: what each player has, and the pot.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Array, Code, OFF, Variable, Width, pseudo_move};
use pocketlud_language::{Call, Result, ludemes};

use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// What is in the pot.
    int "(pot)" => |_, _| Ok(pot().get());
    /// Sets the pot, by default to -1.
    moves "(set Pot [int] [then])" => |cx, call| {
        let value = cx.arg_or(call, "int", OFF)?;
        cx.deferred_effect(pot().set(value))
    };
    /// A player's amount.
    int "(amount of=role|who)" => |cx, call| Ok(amounts(cx).at(cx.arg(call, "of")?));
    /// Chooses a player's amount from a range.
    moves "(move Bet of=who|role range [then])" => bet;
    /// Such a choice, as an effect or a question.
    moves "(bet of=who|role range [then])" => bet;
}

fn pot() -> Array {
    Variable::new("pot", Width::Word).array()
}

pub(in crate::ludemes) fn amounts(cx: &Lower) -> Array {
    Variable::new("amounts", Width::Word).with_len(cx.equipment.shared()).array()
}

fn bet(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (player, (least, most)) = (cx.arg(call, "of")?, cx.range_arg(call, "range")?);
    let bets = cx.counting(least, most + 1);
    cx.each(bets, |cx, bet| {
        Ok(pseudo_move(MoveKind::Choice, OFF, OFF, cx.defer(amounts(cx).set_at(player, bet))))
    })
}
