//! Joining moves, choosing among them and filtering them.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Code, OFF, Op, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::{Call, Error, Result, Term, ludemes};

use crate::lower::Lower;
use crate::ludemes::ToCode;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The moves of either.
    moves "(or a=moves b=moves [then])" => all;
    /// The moves of any.
    moves "(or {moves} [then])" => all;
    /// The effects of both.
    moves "(and a=moves b=moves [then])" => all;
    /// The effects of all.
    moves "(and {moves} [then])" => all;
    /// Some moves or others, which are none unless given.
    moves "(if bool yes=moves [no=moves] [then])" => |cx, call| {
        Ok(choose(cx.arg(call, "bool")?, cx.arg(call, "yes")?, cx.arg_or(call, "no", nothing())?))
    };
    /// The first moves, or the second if there are none.
    moves "(priority a=moves b=moves [then])" [Priority] => priority;
    /// The first of these that has any moves.
    moves "(priority {moves} [then])" [Priority] => priority;
    /// The `next` moves as they are after some effects, and only those after which a condition holds.
    moves "(do prior=moves [next:moves] [ifAfterwards:bool] [then])" [LookAhead] => do_first;
    /// Effects, each of which sees what those before it did.
    moves "(seq {moves})" => |cx, call| {
        let steps = call.items("moves").iter().map(|step| cx.effects(Some(step))).collect::<Result<Vec<_>>>()?;
        let actions = steps.into_iter().rev().reduce(|later, first| Code::new(Op::Suppose, [first, later]));
        cx.effect(actions.unwrap_or_else(nothing))
    };
    /// The moves that start the longest turn.
    moves "(max Moves moves [then])" [LongestCapture] => |cx, call| {
        let moves = cx.arg(call, "moves")?;
        Ok(cx.noting_moves(moves, None).inside(Op::Longest))
    };
    /// All the moves: Ludii means to keep those that go farthest, but filters nothing.
    moves "(max Distance [track=string] [role] moves [then])" => |cx, call| {
        let warning = Error::unsupported(call.span, "`max Distance` filters nothing, as in Ludii");
        cx.warnings.push(warning.with_help("`max Moves` keeps the moves that use the most dice"));
        cx.arg(call, "moves")
    };
}

fn operands(cx: &mut Lower, call: &Call) -> Result<Vec<Code>> {
    Ok([cx.each_arg(call, "a")?, cx.each_arg(call, "b")?, cx.each_arg(call, "moves")?].concat())
}

fn all(cx: &mut Lower, call: &Call) -> Result<Code> {
    Ok(sequence(operands(cx, call)?))
}

fn priority(cx: &mut Lower, call: &Call) -> Result<Code> {
    let choices = operands(cx, call)?;
    Ok(cx.first_with_moves(choices))
}

/// Whether `term` has a player's move in it, or asks for the moves of pieces.
fn has_choices(term: &Term) -> bool {
    let mut found = false;
    term.walk(&mut |call| {
        found |= call.name().split(' ').next() == Some("move") || call.name() == "forEach Piece";
    });
    found
}

fn do_first(cx: &mut Lower, call: &Call) -> Result<Code> {
    let moves = match call.arg("next") {
        Some(next) => {
            if !cx.scope.is_after_choice
                && has_choices(call.required("prior")?)
                && !has_choices(next)
            {
                let message =
                    "a `do` whose choices come before `next:`, which Ludii plays all at once";
                return Err(Error::unsupported(call.span, message)
                    .with_help("to follow a chosen move with an effect, use `then`"));
            }
            let mut later = cx.code(next)?;
            let has_several = later.times(&|node| node.op.is_move()) > 1;
            let actions = cx.with(
                |scope| scope.may_be_replayed |= has_several,
                |cx| cx.prior_effects(call.required("prior")?),
            )?;
            if !cx.equipment.dice.is_empty() {
                // A roll stands even if it cannot be used.
                later = cx.first_with_moves(vec![
                    later,
                    pseudo_move(MoveKind::Pass, OFF, OFF, nothing()),
                ]);
            }
            // With no move to follow them, the actions are never done.
            let has_moves = later.has_moves();
            if has_moves { Code::new(Op::Suppose, [actions, later]) } else { nothing() }
        }
        None => when(call.arg("ifAfterwards").is_some().into(), cx.arg(call, "prior")?),
    };
    let condition = cx.arg_or(call, "ifAfterwards", true)?;
    cx.checked_afterwards(moves, condition, call)
}
