//! Money: what each player has, and the pot.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Array, Code, OFF, Variable, Width, pseudo_move, sequence};
use pocketlud_language::Result;

use crate::declaration::{Feature, ludemes};
use crate::effects::{defer, deferred_effect};
use crate::lower::{Lower, Meaning, series};
use crate::ludemes::parts::ranges::range;

const MAX_NAMED_BETS: i32 = 101;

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
    moves "(move Bet of=who|role range [then])" needs |of| [Choice, Chooser(Some(of))]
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
    let offer = |cx: &mut Lower, bet: Code| {
        pseudo_move(MoveKind::Choice, OFF, OFF, defer(cx, amounts(cx).set_at(&player, bet)))
    };
    // A choice that is only noted has no effect to be known by, so it needs a name.
    if let (true, Some(least), Some(most)) =
        (cx.survey.has(Feature::Simultaneous), least.constant(), most.constant())
        && most.saturating_sub(least) < MAX_NAMED_BETS
    {
        return Ok(sequence((least..=most).map(|bet| {
            offer(cx, bet.into()).rewrite_moves(&mut |mut parts| {
                parts.info.label = Some(format!("Bet {bet}"));
                parts.into()
            })
        })));
    }
    let bets = series::counting(cx, least, most + 1);
    series::each(cx, bets, |cx, bet| Ok(offer(cx, bet)))
}
