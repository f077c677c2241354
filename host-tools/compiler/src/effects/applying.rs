//! Moves that are used as effects: their actions are done, and nobody chooses among them.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Code, OFF, Op, nothing, pseudo_move, sequence, when};
use pocketlud_language::{Call, Result, Term};

use super::actions::defer;
use super::choosers::mark_waiting;
use super::moves::{always_has_move, has_move, rewrite_suppositions, unfiltered};
use crate::declaration::{Feature, common};
use crate::lower::{Lower, limit_size};
use crate::quirks::{listed_twice, prior_move_order, stray_level};

/// A move that is only its actions.
pub(crate) fn effect_move(actions: Code) -> Code {
    pseudo_move(MoveKind::Choice, OFF, OFF, actions)
}

/// A move that only does `action`, with its arguments evaluated now.
pub(crate) fn deferred_effect(cx: &mut Lower, action: Code) -> Result<Code> {
    let actions = defer(cx, action);
    Ok(effect_move(actions))
}

/// Gives each of `moves` the consequence `then`, whose function is lowered only if it is needed.
pub(crate) fn append_consequence(cx: &mut Lower, moves: Code, then: &Call) -> Result<Code> {
    let consequence = if cx.scope.binds_consequences && cx.needs.count(then, Feature::Binding) > 0 {
        actions_of(cx, common::effects_of(then))?.inside(Op::Batch)
    } else {
        Code::call(cx.functions.of_consequence(&mut cx.names, then, cx.scope.in_threat))
    };
    let consequence = mark_waiting(cx, then, consequence);
    Ok(moves.rewrite_moves(&mut |mut parts| {
        parts.consequences =
            sequence([parts.consequences, listed_twice::repeat(&parts.info, &consequence)]);
        parts.into()
    }))
}

/// Code that defers all that `term` does, or nothing if there is no term.
pub(crate) fn actions_of(cx: &mut Lower, term: Option<&Term>) -> Result<Code> {
    let Some(term) = term else { return Ok(nothing()) };
    let moves = cx.code(term)?;
    let actions = as_actions(cx, moves);
    limit_size(stray_level::kept_by(cx, actions), term.span)
}

/// The same for the first part of a supposition, in which the end of each move is marked.
pub(crate) fn prior_actions_of(cx: &mut Lower, term: &Term) -> Result<Code> {
    let moves = cx.with(|scope| scope.binds_consequences = true, |cx| cx.code(term))?;
    let actions = as_actions(cx, prior_move_order::mark_ends(moves));
    limit_size(stray_level::kept_by(cx, actions), term.span)
}

/// Code that defers the actions and the consequences of every one of `moves`.
pub(crate) fn as_actions(cx: &mut Lower, moves: Code) -> Code {
    let moves = rewrite_suppositions(moves, &mut |actions, later| {
        let supposed = Code::new(Op::Suppose, [actions.clone(), later.clone()]);
        let has_move =
            if always_has_move(&supposed) { true.into() } else { has_move(cx, supposed) };
        let label = cx.names.label();
        let later = later.rewrite_moves(&mut |mut parts| {
            parts.actions = sequence([Code::leaf(Op::Replay(label)), parts.actions]);
            parts.into()
        });
        when(has_move, Code::new(Op::Suppose, [actions, later]).inside(Op::Journal(label)))
    });
    let moves = unfiltered(moves);
    moves.rewrite_moves(&mut |parts| {
        let steps = parts.consequences.steps();
        let ends = steps.iter().rev().take_while(|step| step.op == Op::EndOfMove).count();
        let (consequences, ends) = steps.split_at(steps.len() - ends);
        let later = [consequences, ends].map(|steps| sequence(steps.to_vec()).inside(Op::Defer));
        when(parts.check, sequence([parts.actions, sequence(later)]))
    })
}
