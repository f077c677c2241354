//! Money: what each player has, and the pot.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Array, Code, OFF, Variable, Width, pseudo_move};
use pocketlud_language::Result;

use crate::declaration::ludemes;
use crate::effects::{defer, deferred_effect};
use crate::lower::{Lower, Meaning, series};
use crate::ludemes::parts::ranges::range;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// What is in the pot.
    /// `(addScore Mover (pot))`
    int "(pot)" => |_| Ok(pot().get());
    /// Sets the pot, by default to -1.
    /// `(then (set Pot (+ (pot) 1)))`
    moves "(set Pot [int] [then])" => |cx, int| {
        let value = cx.code_or(int, OFF)?;
        deferred_effect(cx, pot().set(value))
    };
    /// A player's amount.
    /// `(> (amount Mover) 0)`
    int "(amount of=role|who)" => |cx, of| Ok(amounts(cx).at(cx.code(of)?));
    /// Chooses a player's amount from a range.
    /// `(move Bet Mover (range 1 10))`
    moves "(move Bet of=who|role range [then])" needs [Choice]
    /// Such a choice, as an effect or a question.
    /// `(can Move (bet Mover (range 1 (amount Mover))))`
    moves "(bet of=who|role range [then])"
        as BetArgs { of, range } => bet;
}

fn pot() -> Array {
    Variable::new("pot", Width::Word).array()
}

pub(crate) fn amounts(cx: &Lower) -> Array {
    Variable::new("amounts", Width::Word).with_len(cx.equipment.shared()).array()
}

fn bet(cx: &mut Lower, args: &BetArgs) -> Result<Code> {
    let (player, (least, most)) = (cx.code(args.of)?, range(cx, args.range)?);
    let bets = series::counting(cx, least, most + 1);
    series::each(cx, bets, |cx, bet| {
        Ok(pseudo_move(MoveKind::Choice, OFF, OFF, defer(cx, amounts(cx).set_at(player, bet))))
    })
}
