//! From pseudo-legal moves to the move rules of a program.
//!
//! A move is played long after it was listed, so it must carry the locals that its code uses.

use std::collections::HashMap;

use pocketlud_engine::MoveKind;
use pocketlud_ir::{
    Code, Function, FunctionId, MoveRule, Op, Program, PseudoMove, RuleId, sequence, shift_lines,
};
use pocketlud_language::{Error, Result};

use super::applying::actions_of;
use super::moves::fork_suppositions;
use crate::declaration::common;
use crate::lower::{Consequence, Lower, MAX_DEPTH, site_type_of};

/// The values that a move holds beside its ends.
const BOUND_VALUES: usize = 3;

/// Builds the program. `play` gives all that playing a move does.
pub(crate) fn build_program(
    cx: &mut Lower,
    start: Code,
    forced_pass: Code,
    moves: Code,
    mut play: impl FnMut(&mut Lower, &PseudoMove) -> Code,
) -> Result<Program> {
    let (mut rules, mut numbers) = (Vec::new(), HashMap::new());
    let moves = fork_suppositions(moves, &mut cx.names);
    let moves = if cx.optimise { put_off_conditions(moves, cx.equipment.sites) } else { moves };
    let (mut carries_too_much, mut carries_a_set) = (false, false);
    let mut emit = |parts: PseudoMove| {
        let (played, mut carried) = (play(cx, &parts), stored_ends(cx, &parts));
        let mut both = sequence([
            with_own_locals(played).inside(Op::Outline { has_result: false }),
            with_own_locals(parts.check).inside(Op::Outline { has_result: true }),
        ]);
        for local in both.free_locals() {
            let place =
                carried.iter().position(|value| *value == local.get()).unwrap_or(carried.len());
            carried.extend((place == carried.len()).then(|| local.get()));
            both = both.substitute(local, &Code::leaf(Op::Bound(place, local.bounds)));
        }
        carries_a_set |= both.has_free_set();
        carries_too_much |= carried.len() > 2 + BOUND_VALUES;
        let number = *numbers.entry((parts.info.clone(), both.canonical())).or_insert(rules.len());
        if number == rules.len() {
            let (check, play) = (both.args.remove(1).into_arg(0), both.into_arg(0).into_arg(0));
            rules.push(MoveRule { info: parts.info, play, check });
        }
        Code::new(Op::Emit(RuleId(number)), carried)
    };
    forced_pass.rewrite_moves(&mut emit);
    let generate = moves.rewrite_moves(&mut emit);
    if carries_too_much {
        let message = "a move whose effects use more than three values beside its ends";
        return Err(Error::unsupported(cx.rules.span, message));
    }
    if carries_a_set {
        let message = "a move whose effects use the sites of a group after other effects";
        return Err(Error::unsupported(cx.rules.span, message));
    }
    let info = MoveKind::NextGame.into();
    rules.extend(cx.interlude.take().map(|play| MoveRule { info, play, check: true.into() }));
    let mut program = Program {
        start,
        generate,
        rules,
        functions: Default::default(),
        names: Default::default(),
    };
    for entry in program.entries() {
        lower_callees(cx, entry, &mut Vec::new(), &mut Vec::new())?;
    }
    program.functions = std::mem::take(&mut cx.functions.bodies);
    program.names = cx.names.clone();
    Ok(program)
}

/// The two sites of a move, as the engine numbers them.
fn stored_ends(cx: &Lower, parts: &PseudoMove) -> Vec<Code> {
    let [start, end] =
        parts.info.site_spaces.map_or([cx.board.site_type(); 2], |spaces| spaces.map(site_type_of));
    vec![cx.board.stored_as(start, parts.from.clone()), cx.board.stored_as(end, parts.to.clone())]
}

/// Lowers the consequences that `code` calls, directly or not, and refuses any recursion.
fn lower_callees(
    cx: &mut Lower,
    code: &Code,
    callers: &mut Vec<FunctionId>,
    done: &mut Vec<FunctionId>,
) -> Result<()> {
    let mut callees = Vec::new();
    code.visit(&mut |node| {
        if let Op::Call(id) = node.op {
            callees.push(id);
        }
    });
    for id in callees {
        let consequence = cx.functions.consequence(id);
        if callers.contains(&id) || callers.len() == MAX_DEPTH {
            let span = consequence.map_or(cx.rules.span, |known| known.then.span);
            return Err(Error::unsupported(span, "a consequence that depends on itself"));
        }
        if done.contains(&id) {
            continue;
        }
        if let Some(Consequence { then, in_threat, .. }) =
            consequence.filter(|_| !cx.functions.bodies.contains_key(&id))
        {
            let body = cx.afresh(in_threat, |cx| {
                cx.scope.is_after_choice = true;
                actions_of(cx, common::effects_of(&then))
            })?;
            let body = body.inside(Op::Batch);
            cx.functions
                .bodies
                .insert(id, Function { parameters: Vec::new(), body, has_result: false });
        }
        callers.push(id);
        lower_callees(cx, &cx.functions.bodies[&id].body.clone(), callers, done)?;
        done.extend(callers.pop());
    }
    Ok(())
}

/// What a move carries cannot be changed, so `code` gets a copy of each local that it changes.
fn with_own_locals(code: Code) -> Code {
    code.free_locals().into_iter().fold(code, |code, local| {
        if code.has(&|op| *op == Op::Assign(local)) { local.scope(local, code) } else { code }
    })
}

/// Makes each costly condition on a single move part of its check, which a random playout makes
/// for few of the moves. A move that is counted, or made on a scratch position, keeps its own.
fn put_off_conditions(moves: Code, sites: usize) -> Code {
    match (&moves.op, &moves.args[..]) {
        (Op::Move(_) | Op::Fork | Op::Longest(_), _) => moves,
        (Op::If, [condition, only @ Code { op: Op::Move(_), args: parts }, otherwise])
            if otherwise.is_nothing() && can_wait(condition, &parts[..2], sites) =>
        {
            only.clone().rewrite_moves(&mut |mut parts| {
                parts.check = condition.clone().and(parts.check);
                parts.into()
            })
        }
        _ => moves.map_args(|arg| put_off_conditions(arg, sites)),
    }
}

fn can_wait(condition: &Code, ends: &[Code], sites: usize) -> bool {
    let mut is_costly = condition.count(&Op::is_loop) > 1;
    // Where rays are shifts, the sites that flank a row are found all at once.
    condition.visit(&mut |node| {
        if let Op::Flanked(_, flanks) = node.op {
            is_costly = !matches!(node.args[0].args.last(), Some(&Code { op: Op::Local(site), .. })
                if shift_lines(&node.args[0], site, flanks.most, sites).is_some());
        }
    });
    (is_costly || condition.has(&|op| matches!(op, Op::Flood { .. } | Op::Fork)))
        && condition.free_locals().iter().all(|local| ends.contains(&local.get()))
        && !condition.has_free_set()
}
