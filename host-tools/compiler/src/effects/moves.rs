//! Questions about moves: whether there are any, and which come first.

use pocketlud_ir::{Code, Local, Names, Op, PseudoMove, nothing, sequence, when};

use crate::lower::Lower;

/// Whether `moves` generates at least one move in any position.
pub(super) fn always_has_move(moves: &Code) -> bool {
    match (&moves.op, &moves.args[..]) {
        (Op::Move(_), [.., check]) => check.is(1),
        (Op::Sequence, steps) => steps.iter().any(always_has_move),
        (Op::If, [_, arms @ ..]) => arms.iter().all(always_has_move),
        (Op::Let(_) | Op::LetSet(_) | Op::Suppose | Op::Journal(_), [.., body]) => {
            always_has_move(body)
        }
        _ => false,
    }
}

/// Replaces each supposition that has moves in it with what `replace` makes of its two parts.
pub(super) fn rewrite_suppositions(
    moves: Code,
    replace: &mut impl FnMut(Code, Code) -> Code,
) -> Code {
    if moves.op.is_move() || !moves.has_moves() {
        return moves;
    }
    match moves.map_args(|arg| rewrite_suppositions(arg, replace)) {
        Code { op: Op::Suppose, mut args } => {
            let later = args.remove(1);
            replace(args.remove(0), later)
        }
        other => other,
    }
}

/// `moves` with each supposition made on a scratch position, and part of the moves that follow it.
pub(super) fn fork_suppositions(moves: Code, names: &mut Names) -> Code {
    rewrite_suppositions(moves, &mut |actions, later| {
        let batch =
            |actions: Code| actions.inside(Op::Batch).inside(Op::Outline { has_result: false });
        let (first, label) = (batch(actions.clone()), names.label());
        let replayed = Code::new(Op::Suppose, [actions, Code::leaf(Op::Replay(label))]);
        let replayed = batch(replayed.inside(Op::Journal(label)));
        let later = later.rewrite_moves(&mut |mut parts| {
            parts.prefix = sequence([replayed.clone(), parts.prefix]);
            // The check starts from the supposed position, which is gone by the time that it is made.
            let check = std::mem::replace(&mut parts.check, true.into());
            when(check, parts.into())
        });
        sequence([first, later]).inside(Op::Fork)
    })
}

/// `moves` without any filter by the length of the turn.
pub(super) fn unfiltered(moves: Code) -> Code {
    moves.rewrite(&mut |node| {
        if matches!(node.op, Op::Longest(_)) { node.into_arg(0) } else { node }
    })
}

/// Runs what `visit` gives for each of `moves` that is legal.
pub(crate) fn visit_moves(
    cx: &mut Lower,
    moves: Code,
    mut visit: impl FnMut(&PseudoMove) -> Code,
) -> Code {
    let moves = fork_suppositions(unfiltered(moves), &mut cx.names);
    moves.rewrite_moves(&mut |parts| when(parts.check.clone(), visit(&parts)))
}

pub(crate) fn has_move(cx: &mut Lower, moves: Code) -> Code {
    let found = cx.names.label();
    found.block(visit_moves(cx, moves, |_| found.leave()))
}

/// `moves` with their checks made at once, and `has_any` set by each that passes.
pub(crate) fn noting_moves(moves: Code, has_any: Option<Local>) -> Code {
    moves.rewrite_moves(&mut |mut parts| {
        let check = std::mem::replace(&mut parts.check, true.into());
        when(
            check,
            sequence([parts.into(), has_any.map_or_else(nothing, |has_any| has_any.set(true))]),
        )
    })
}

/// The first of `choices` that has any move.
pub(crate) fn first_with_moves(cx: &mut Lower, mut choices: Vec<Code>) -> Code {
    choices.truncate(choices.iter().position(always_has_move).map_or(usize::MAX, |last| last + 1));
    let (has_any, last) = (cx.names.bounded((0, 1)), choices.pop().unwrap_or_else(nothing));
    let noted: Vec<_> =
        choices.into_iter().map(|moves| noting_moves(moves, Some(has_any))).collect();
    let steps = noted.into_iter().chain([last]).enumerate();
    has_any.scope(
        false,
        sequence(
            steps
                .map(|(place, moves)| if place == 0 { moves } else { when(!has_any.get(), moves) }),
        ),
    )
}
