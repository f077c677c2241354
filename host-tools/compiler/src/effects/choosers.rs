//! Where the players move at once: whose a move is, and which of its consequences wait for all.
//!
//! Both are marks in the move's code, which change nothing where the move is only an effect.

use pocketlud_ir::{Action, Array, Code, Op, PseudoMove, Variable, Width, sequence, when};
use pocketlud_language::{Call, Result};

use crate::declaration::{Feature, Need};
use crate::lower::Lower;

/// It is never read.
fn chooser_mark() -> Array {
    Variable::new("chooser", Width::Byte).outside_situation().array()
}

/// It is always true.
fn waiting_mark() -> Code {
    Variable::new("waits", Width::Byte).starting_at(1).outside_situation().array().get()
}

/// Gives `moves` to the player whom `call` names, if it names one.
pub(super) fn mark_chooser(cx: &mut Lower, call: &Call, moves: Code) -> Result<Code> {
    if !cx.survey.has(Feature::Simultaneous) {
        return Ok(moves);
    }
    let named = |need| if let Need::Chooser(role) = need { role } else { None };
    let Some(role) = cx.needs.of(call).into_iter().find_map(named) else { return Ok(moves) };
    let mark = chooser_mark().set(cx.code(role)?);
    Ok(moves.rewrite_moves(&mut |mut parts| {
        parts.prefix = sequence([mark.clone(), parts.prefix]);
        parts.into()
    }))
}

/// The player whom a move names.
pub(crate) fn chooser_of(parts: &PseudoMove) -> Option<Code> {
    let is_mark = |step: &&Code| step.op == Op::Act(Action::Store(chooser_mark()));
    parts.prefix.steps().iter().find(is_mark).map(|mark| mark.args[1].clone())
}

/// Makes the `consequence` of `then` wait for all the moves, if that says so.
pub(super) fn mark_waiting(cx: &Lower, then: &Call, consequence: Code) -> Code {
    let waits = cx.survey.has(Feature::Simultaneous) && cx.needs.has(then, Feature::AfterAllMoves);
    if waits { when(waiting_mark(), consequence) } else { consequence }
}

/// The consequences of a move that wait for all the moves, or those that do not.
pub(crate) fn consequences_that(wait: bool, parts: &PseudoMove) -> Code {
    let waits = |step: &Code| step.op == Op::If && step.args[0] == waiting_mark();
    sequence(parts.consequences.steps().iter().filter(|step| waits(step) == wait).cloned())
}
