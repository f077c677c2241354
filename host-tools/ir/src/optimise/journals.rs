//! Suppositions whose first part is done again before each move of the second.
//!
//! A journal records what the first part did on a scratch position, so that it can be replayed.
//! From its third move on, the order changes: see [`Op::Seam`]. A journal is dropped wherever doing
//! the first part once, in order, gives the same.

use std::collections::BTreeMap;

use super::effects::{Analysis, Footprint};
use crate::{
    Action, Code, Dimensions, Function, FunctionId, Label, OFF, Op, Planes, Program, nothing,
    sequence,
};

/// Drops the journals that are not needed, and gives the others their seams and consequences.
pub(super) fn prepare(program: &mut Program, &Dimensions { planes, .. }: &Dimensions) {
    if !program.has(|op| matches!(op, Op::Journal(_) | Op::EndOfMove)) {
        return;
    }
    let functions = program.functions.clone();
    let mut pass = Pass { functions: &functions, analysis: Analysis::new(&functions), planes };
    program.rewrite_bodies(|body, _| without(pass.prepare(body, None), &Op::EndOfMove));
}

struct Pass<'a> {
    functions: &'a BTreeMap<FunctionId, Function>,
    analysis: Analysis<'a>,
    planes: Planes,
}

impl Pass<'_> {
    /// A supposition among the moves of an `outer` journal must wait for that one's replay.
    fn prepare(&mut self, code: Code, outer: Option<Label>) -> Code {
        let Op::Journal(label) = code.op else {
            return code.map_args(|arg| self.prepare(arg, outer));
        };
        let body = code.into_arg(0);
        if body.op != Op::Suppose {
            return self.prepare(body, outer);
        }
        let [first, later] = body.args.try_into().expect("a supposition has two parts");
        let (replay, whole) = (Op::Replay(label), self.with_consequences(first.clone()));
        let must_wait = outer.is_some_and(|outer| later.names(outer.0));
        let is_repeated =
            later.times(&|node| node.op == replay) > 1 && !self.bears_repeating(&whole, &later);
        let is_shuffled =
            first.times(&|node| node.op == Op::EndOfMove) > 2 && !self.bears_shuffling(&whole);
        if must_wait || is_repeated || is_shuffled {
            let seam = |node: Code| match node.op {
                Op::EndOfMove => Code::leaf(Op::Seam(label)),
                _ => node,
            };
            let first = self.prepare(whole, None).rewrite(&mut { seam });
            let later = self.prepare(later, Some(label));
            return Code::new(Op::Suppose, [first, later]).inside(Op::Journal(label));
        }
        let first = without(self.prepare(first, None), &Op::EndOfMove);
        match without(self.prepare(later, outer), &replay) {
            later if later.is_nothing() => first,
            later => Code::new(Op::Suppose, [first, later]),
        }
    }

    /// `actions` with the code of each consequence in place of its call.
    fn with_consequences(&self, actions: Code) -> Code {
        match actions.op {
            Op::Fork => actions,
            Op::Call(id) if !self.functions[&id].has_result => {
                self.with_consequences(self.functions[&id].body.clone())
            }
            _ => actions.map_args(|arg| self.with_consequences(arg)),
        }
    }

    /// Whether `first` only overwrites, and only what `later` leaves alone.
    fn bears_repeating(&mut self, first: &Code, later: &Code) -> bool {
        let Planes { stacks, counts, .. } = self.planes;
        let adds_up = |op: &Op| match op {
            Op::Act(Action::Store(_) | Action::SetField(_) | Action::SetCount) => false,
            Op::Act(Action::Remove) => stacks,
            Op::Act(Action::Place) => stacks || counts,
            other => matches!(other, Op::Act(_)),
        };
        let overwrites = deferred(first).into_iter().all(|action| {
            let effects = self.analysis.effects(action);
            !action.has(&adds_up) && !effects.reads.overlaps(effects.writes)
        });
        let [first, later] = [first, later].map(|part| self.analysis.effects(part).writes);
        overwrites && !first.overlaps(later)
    }

    /// Whether the actions of `first` give the same in any order. Those that do one thing to one
    /// site are taken to, since a loop gives each of them a site of its own.
    fn bears_shuffling(&mut self, first: &Code) -> bool {
        let actions = deferred(first);
        let is_of_a_site = |action: &&Code| {
            matches!(action.op, Op::Act(Action::Place | Action::SetField(_) | Action::Remove))
        };
        // Like moves stay whole, so their actions may differ.
        let are_alike = first.count(&|op| *op == Op::EndOfMove) == 1 && !has_batch(first);
        if are_alike && !self.planes.stacks && actions.iter().all(is_of_a_site) {
            return true;
        }
        let is_one_thing = |action: &Code| {
            let takes_top = action.op == Op::Act(Action::Remove) && action.args[1].is(OFF);
            if self.planes.stacks { takes_top } else { is_of_a_site(&action) }
        };
        let is_fixed = |action: &Code| {
            matches!(action.op, Op::Act(Action::Store(_))) && action.free_locals().is_empty()
        };
        let mut earlier: Vec<(&Code, Footprint)> = Vec::new();
        for &action in &actions {
            let writes = self.analysis.effects(action).writes;
            let commutes = |other: &Code| {
                is_one_thing(action) && is_one_thing(other) && action.op == other.op
                    || is_fixed(action) && action == other
            };
            let is_looped = first.times(&|node| std::ptr::eq(node, action)) > 1;
            let clashes =
                |(other, its): &(&Code, Footprint)| its.overlaps(writes) && !commutes(other);
            if is_looped && !commutes(action) || earlier.iter().any(clashes) {
                return false;
            }
            earlier.push((action, writes));
        }
        true
    }
}

fn without(code: Code, op: &Op) -> Code {
    code.rewrite(&mut |node| if node.op == *op { nothing() } else { node })
}

/// Whether `code` runs a batch on the real position.
fn has_batch(code: &Code) -> bool {
    code.op == Op::Batch || code.op != Op::Fork && code.args.iter().any(has_batch)
}

/// The actions that `code` and its consequences defer.
fn deferred(code: &Code) -> Vec<&Code> {
    match (&code.op, &code.args[..]) {
        (Op::Fork, _) => Vec::new(),
        (Op::Defer, [action]) if action.op == Op::EndOfMove => Vec::new(),
        (Op::Defer, [action]) if !has_batch(action) => vec![action],
        (_, args) => args.iter().flat_map(deferred).collect(),
    }
}

/// A batch of what `code` queues, in which each action also writes itself in the journal.
pub(super) fn recording(code: Code, journal: Label) -> Code {
    queueing(code, journal).inside(Op::Recording(journal))
}

fn queueing(code: Code, journal: Label) -> Code {
    match code.op {
        Op::Defer => code.map_args(|action| acting(action, journal)),
        // These run on a scratch position.
        Op::Batch | Op::Recording(_) => code,
        // What an inner journal holds is queued here when it is replayed.
        Op::Journal(inner) => code.map_args(|body| {
            let body = body.rewrite(&mut |node| match node.op {
                Op::Record(label) if label == inner => node.map_args(|body| acting(body, journal)),
                _ => node,
            });
            queueing(body, journal)
        }),
        _ => code.map_args(|arg| queueing(arg, journal)),
    }
}

fn acting(action: Code, journal: Label) -> Code {
    match action.op {
        Op::Seam(_) => action,
        _ if has_batch(&action) => with_recording_batches(action, journal),
        _ => sequence([action.clone(), action.inside(Op::Record(journal))]),
    }
}

fn with_recording_batches(code: Code, journal: Label) -> Code {
    match code.op {
        Op::Fork => code,
        Op::Batch => recording(code.into_arg(0), journal),
        _ => code.map_args(|arg| with_recording_batches(arg, journal)),
    }
}
