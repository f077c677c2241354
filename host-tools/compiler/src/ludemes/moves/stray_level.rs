//! The `(level)` after an effect that loops over a stack.
//!
//! Ludii works out a move's effect as it lists the move, and `(forEach Level ...)` does not put
//! `(level)` back. So the piece's later moves start from the level at which that loop ended.

use pocketlud_language::{Call, Result, Term};

use crate::ir::{Code, Local, choose, nothing, sequence, when};
use crate::lower::Lower;

fn has_loop(call: &Call) -> bool {
    let mut found = false;
    call.walk(&mut |inner| found |= inner.name() == "forEach Level");
    found
}

/// Lowers the moves of one piece, with a `(level)` that their effects can change if any would.
pub(super) fn piece_moves(cx: &mut Lower, rule: &Call) -> Result<Code> {
    let mut strays = false;
    rule.walk(&mut |inner| strays |= inner.name() == "apply" && has_loop(inner));
    if !strays || !cx.has_stacks {
        return cx.call(rule);
    }
    let level = cx.names.local();
    let moves = cx.with(
        |scope| (scope.level, scope.stray_level) = (level.get(), Some(level)),
        |cx| cx.call(rule),
    )?;
    Ok(level.scope(cx.scope.level.clone(), moves))
}

/// Leaves `(level)` where the loops of `effect` would.
pub(super) fn follow(cx: &mut Lower, effect: Option<&Term>) -> Result<Code> {
    match cx.scope.stray_level.filter(|level| level.get() == cx.scope.level) {
        Some(level) => set_by(cx, level, effect),
        None => Ok(nothing()),
    }
}

fn set_by(cx: &mut Lower, level: Local, effect: Option<&Term>) -> Result<Code> {
    let Some(call) = effect.and_then(Term::call).filter(|call| has_loop(call)) else {
        return Ok(nothing());
    };
    Ok(match call.name() {
        "apply" => when(cx.arg_or(call, "if", true)?, set_by(cx, level, call.arg("moves"))?),
        "if" => {
            let [yes, no] = ["yes", "no"].map(|arm| set_by(cx, level, call.arg(arm)));
            choose(cx.arg(call, "bool")?, yes?, no?)
        }
        "and" | "or" => {
            let parts = ["a", "b", "moves"].into_iter().flat_map(|name| call.items(name));
            sequence(parts.map(|part| set_by(cx, level, Some(part))).collect::<Result<Vec<_>>>()?)
        }
        "forEach Level" => {
            let site = cx.arg(call, "int")?;
            let is_upwards = call.word("stackOrder") == Some("FromBottom");
            cx.bind(cx.count_at(site), |_, height| {
                let last = if is_upwards { height.clone() - 1 } else { 0.into() };
                Ok(when(height.greater(0), level.set(last)))
            })?
        }
        _ => nothing(),
    })
}
