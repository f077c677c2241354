//! The `(level)` after a loop over a stack.
//!
//! Ludii's `(forEach Level ...)` does not put `(level)` back, so whatever is evaluated later sees
//! the level at which that loop ended. Ludii also works out a move's effect as it lists the move,
//! so a loop in an effect reaches the piece's later moves.

use pocketlud_ir::{Code, Local, Op, nothing, sequence, when};
use pocketlud_language::{Call, Result, Term};

use crate::declaration::{Feature, Need, NeedsIndex, common};
use crate::lower::{Lower, series};

/// Whether `call` has a loop, and a `(level)` that is outside it or beside another.
fn can_tell(needs: &NeedsIndex, call: &Call) -> bool {
    let bodies = needs.within(call).into_iter().filter_map(|(_, need)| match need {
        Need::LevelMoves(moves) => moves.call(),
        _ => None,
    });
    let innermost = bodies.filter(|body| needs.count(body, Feature::LevelLoop) == 0);
    needs.count(call, Feature::Level)
        > innermost.map(|body| needs.count(body, Feature::Level)).sum()
}

/// Lowers `call` with a `(level)` that its loops can change, if anything would notice.
pub(crate) fn around(
    cx: &mut Lower,
    call: &Call,
    lower: impl FnOnce(&mut Lower) -> Result<Code>,
) -> Result<Code> {
    if !cx.board.has_stacks
        || !cx.survey.has(Feature::LevelLoop)
        || cx.needs.count(call, Feature::LevelLoop) == 0
    {
        return cx.with(|scope| scope.first_level = None, lower);
    }
    if let Some(level) = cx.scope.straying_level() {
        return straying(cx, call, level, lower);
    } else if cx.needs.has(call, Feature::PieceMoves) || !can_tell(cx.needs, call) {
        return lower(cx);
    }
    let level = cx.names.local();
    let code = cx.with(
        |scope| (scope.level, scope.stray_level) = (level.get(), Some(level)),
        |cx| straying(cx, call, level, lower),
    )?;
    Ok(level.scope(cx.scope.level.clone(), code))
}

fn straying(
    cx: &mut Lower,
    call: &Call,
    level: Local,
    lower: impl FnOnce(&mut Lower) -> Result<Code>,
) -> Result<Code> {
    if !common::has_targets(call) {
        return lower(cx);
    }
    // Only a move between any two sites asks again for each target which level it takes.
    let (first, asks_again) = (cx.names.local(), cx.needs.has(call, Feature::Transfer));
    let moves = cx.with(|scope| scope.first_level = (!asks_again).then(|| first.get()), lower)?;
    let moves = moves.rewrite_moves(&mut |parts| {
        let rehearsal = rehearsal(parts.actions.clone(), level);
        sequence([parts.into(), rehearsal])
    });
    Ok(first.scope(level, moves))
}

/// `actions`, whose loops change `(level)` only for themselves when the move is played.
pub(crate) fn kept_by(cx: &Lower, actions: Code) -> Code {
    match cx.scope.straying_level() {
        Some(level) if actions.has(&|op| *op == Op::Assign(level)) => level.scope(level, actions),
        _ => actions,
    }
}

/// The moves of a `(forEach Level ...)` on the stack at `site`, an atom.
pub(crate) fn each_level(
    cx: &mut Lower,
    call: &Call,
    site: &Code,
    from_top: bool,
    moves: &Term,
) -> Result<Code> {
    let (levels, stray) = (series::levels_in_order(cx, site, from_top)?, cx.scope.straying_level());
    if let Some(stray) = stray.filter(|_| cx.needs.count(call, Feature::LevelLoop) > 1) {
        return series::each(cx, levels, |cx, level| {
            Ok(sequence([stray.set(level), cx.code(moves)?]))
        });
    }
    let moves = series::each(cx, levels, |cx, level| {
        cx.with(|scope| scope.level = level, |cx| cx.code(moves))
    })?;
    // This comes first, since a question may leave the loop early where Ludii goes on.
    let last = if from_top { 0.into() } else { cx.board.count_at(site) - 1 };
    let strays = stray.map_or_else(nothing, |stray| stray.set(last));
    Ok(sequence([when(cx.board.is_occupied(site.clone()), strays), moves]))
}

/// What working out `actions` does to `level`, and nothing else.
fn rehearsal(actions: Code, level: Local) -> Code {
    if !actions.has(&|op| *op == Op::Assign(level)) {
        return nothing();
    }
    actions.rewrite(&mut |node| match node.op {
        Op::Defer | Op::Journal(_) | Op::Suppose | Op::Replay(_) => nothing(),
        Op::Let(local) if local == level => node.into_arg(1),
        _ => node,
    })
}
