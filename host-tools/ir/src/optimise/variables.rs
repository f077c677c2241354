//! The parts of a position that need no room, and the first values of those that do.

use std::collections::HashSet;

use crate::{
    Action, Array, Code, Dimensions, Extent, Op, Program, Storage, StoredSet, nothing, sequence,
};

/// Replaces each read of a plane that the game lacks with what it would hold.
pub(super) fn replace_absent_planes(
    program: &mut Program,
    &Dimensions { planes, .. }: &Dimensions,
) {
    program.rewrite(|node| match node.op {
        Op::Load(Array::Counts) if !planes.counts => StoredSet::Occupied.contains(node.into_arg(0)),
        Op::Load(Array::States) if !planes.states => 0.into(),
        Op::Load(Array::Values) if !planes.values => 0.into(),
        _ => node,
    });
}

/// Hashes the board by its owners' sets, which are shorter, where those tell the pieces too.
pub(super) fn hash_owners(program: &mut Program, Dimensions { planes, owners, .. }: &Dimensions) {
    let pieces = &owners[1..];
    let is_told = !(planes.counts || planes.states || planes.values)
        && pieces.iter().enumerate().all(|(piece, owner)| !pieces[..piece].contains(owner));
    if is_told && program.has(|op| *op == Op::Hash(Extent::Board)) {
        let extent = Extent::Owners(pieces.iter().copied().min().unwrap_or(0));
        program.rewrite(|mut node| {
            if let Op::Hash(own @ Extent::Board) | Op::Repeats(own @ Extent::Board) = &mut node.op {
                *own = extent;
            }
            node
        });
    }
}

/// Drops the note of a position from each move that goes on to forget all positions.
pub(super) fn drop_forgotten(program: &mut Program, _: &Dimensions) {
    for rule in &mut program.rules {
        let steps = rule.play.steps();
        let Some(cut) = steps.iter().position(|step| step.op == Op::Act(Action::CutHistory)) else {
            continue;
        };
        let may_recall = |op: &Op| {
            matches!(
                op,
                Op::Repeats(_) | Op::Call(_) | Op::CanMove | Op::LongestTurn | Op::Longest(_)
            )
        };
        if !steps[..cut].iter().any(|step| step.has(&may_recall)) {
            let is_kept = |&(index, step): &(usize, &Code)| {
                index > cut || step.op != Op::Act(Action::PushHistory)
            };
            rule.play =
                sequence(steps.iter().enumerate().filter(is_kept).map(|(_, step)| step.clone()));
        }
    }
}

fn storage(program: &Program, named: fn(&Op) -> Option<Storage>) -> Vec<Storage> {
    let (mut parts, mut seen) = (Vec::new(), HashSet::new());
    for body in program.bodies() {
        body.visit(&mut |node| {
            parts.extend(named(&node.op).filter(|part| seen.insert(part.clone())))
        });
    }
    parts
}

/// Removes the variables that are never read, and those that are never written.
pub(super) fn remove_idle(program: &mut Program, _: &Dimensions) {
    let (read, written) = (storage(program, Op::loads), storage(program, Op::stores));
    program.rewrite(|node| match (&node.op, node.op.stores()) {
        (_, Some(part)) if part.holds_secrets() => node,
        (_, Some(part)) if part.relevance().is_some() && !read.contains(&part) => nothing(),
        (Op::Load(array @ Array::Variable(variable)), _)
            if variable.len == 1 && node.args[0].is(0) && !written.contains(&array.into()) =>
        {
            variable.initial.into()
        }
        (Op::Length(list), _) if !written.contains(&list.into()) => 0.into(),
        (Op::ListItem(list), _) if node.args[0].is(0) && !written.contains(&list.into()) => {
            0.into()
        }
        _ => node,
    });
}

/// Makes the start give each variable its first value.
pub(super) fn initialise(program: &mut Program, _: &Dimensions) {
    let mut steps = Vec::new();
    for part in storage(program, Op::loads) {
        if let Storage::Array(array @ Array::Variable(variable)) = &part
            && variable.initial != 0
        {
            let index = program.names.local();
            steps.push(match variable.len {
                1 => array.set(variable.initial),
                len => index.over_range(0, len, array.set_at(index, variable.initial)),
            });
        }
    }
    let start: Code = std::mem::replace(&mut program.start, nothing());
    program.start = sequence(steps.into_iter().chain([start]));
}
