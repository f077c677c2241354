//! Whether a move leaves a piece attacked, answered without playing it.

use super::effects::{Analysis, Footprint};
use crate::{Action, Array, Code, Dimensions, Names, OFF, Op, Program, StoredSet, choose, when};

/// Makes one operation of finding a piece and asking whether it is attacked.
pub(super) fn fuse(program: &mut Program, _: &Dimensions) {
    if program.has(|op| matches!(op, Op::Attacked(_))) {
        program.rewrite(|node| exposed(&node).unwrap_or(node));
    }
}

fn exposed(code: &Code) -> Option<Code> {
    let (&Op::Let(site), [Code { op: Op::Within(..), args }, test]) = (&code.op, &code.args[..])
    else {
        return None;
    };
    let piece = Some(&args[0].args).filter(|_| args[0].op == Op::Locate)?;
    let attacked = test.args.last()?;
    let (Op::Attacked(lines), [key, _]) = (&attacked.op, &attacked.args[..]) else { return None };
    let is_plain =
        *test == site.get().at_least(0).and(attacked.clone()) && attacked.args[1] == site.get();
    let args = [key.clone(), piece[0].clone(), OFF.into(), OFF.into()];
    (is_plain && !key.names(site.id))
        .then(|| Code::new(Op::Exposed { lines: lines.clone(), captures: false }, args))
}

/// Drops each fork that only moves one piece to ask that.
pub(super) fn suppose(program: &mut Program, _: &Dimensions) {
    if !program.has(|op| matches!(op, Op::Exposed { .. })) {
        return;
    }
    let functions = program.functions.clone();
    let mut analysis = Analysis::new(&functions);
    program.rewrite_play(|body, _, names| {
        body.rewrite(&mut |node| match node.op {
            Op::Fork => supposed(node.args[0].steps(), &mut analysis, names).unwrap_or(node),
            _ => node,
        })
    });
}

fn supposed(steps: &[Code], analysis: &mut Analysis, names: &mut Names) -> Option<Code> {
    let moved = steps.iter().position(|step| step.op == Op::Act(Action::Carry))?;
    let [from, to, ..] = &steps[moved].args[..] else { return None };
    let captures = match &steps[..moved] {
        [] => false,
        [capture] if is_removal(capture, to) => true,
        _ => return None,
    };
    let mut test = without_stores(&steps[moved + 1..], analysis, names)?;
    let (mut sees_board, is_fixed) =
        (false, |site: &Code| matches!(site.op, Op::Bound(..) | Op::Constant(_) | Op::Local(_)));
    test = test.rewrite(&mut |mut node| {
        match &mut node.op {
            Op::Exposed { captures: own, .. } if node.args[3].is(OFF) => {
                (*own, node.args[2], node.args[3]) = (captures, from.clone(), to.clone());
            }
            op => {
                sees_board |= analysis.of_op(op).uses.overlaps(Footprint::BOARD)
                    || op.binds().is_some_and(|local| [from, to].contains(&&local.get()))
            }
        }
        node
    });
    (!sees_board && is_fixed(from) && is_fixed(to) && !test.changes_its_surroundings())
        .then_some(test)
}

fn is_removal(step: &Code, site: &Code) -> bool {
    match (&step.op, &step.args[..]) {
        (Op::Act(Action::Remove), [removed, _]) => removed == site,
        (Op::If, [_, removal, _]) => {
            *step == when(StoredSet::Occupied.contains(site), removal.clone())
                && is_removal(removal, site)
        }
        _ => false,
    }
}

/// The value of `steps`, with a local for each of the engine's bytes that they may set first.
fn without_stores(steps: &[Code], analysis: &mut Analysis, names: &mut Names) -> Option<Code> {
    let (first, rest) = steps.split_first()?;
    if rest.is_empty() {
        return analysis.effects(first).is_pure().then(|| first.clone());
    }
    let [condition, store @ Code { op: Op::Act(Action::Store(array)), args }, otherwise] =
        &first.args[..]
    else {
        return None;
    };
    let (rest, written) = (without_stores(rest, analysis, names)?, analysis.effects(store).writes);
    let is_byte =
        matches!(array, Array::Slot(_)) && args[0].is(0) && args[1].is_within(0, u8::MAX.into());
    let value = choose(condition.clone(), &args[1], array.get());
    if first.op != Op::If
        || !otherwise.is_nothing()
        || !is_byte
        || !analysis.effects(&value).is_pure()
    {
        return None;
    }
    let local = names.bounded(value.bounds());
    let rest = rest.rewrite(&mut |node| if node == array.get() { local.get() } else { node });
    (!analysis.effects(&rest).uses.overlaps(written)).then(|| local.scope(value, rest))
}
