//! Plainer forms of blocks, switches and counts, which later passes find easier to match.

use super::effects::is_pure;
use crate::{
    Arithmetic, Code, Dimensions, Label, Local, Names, Op, Program, choose, nothing, sequence, when,
};

pub(super) fn simplify(program: &mut Program, _: &Dimensions) {
    program.rewrite_play(|body, is_statement, _| {
        body.rewrite_placed(is_statement, &mut |node, is_statement| match node.op {
            Op::Constant(_) if is_statement => nothing(),
            Op::Block(label) if is_statement => plain_block(label, node.into_arg(0)),
            Op::Block(label) => leaves(label, &node.args[0]).unwrap_or(node),
            Op::If if node.args[1..].iter().all(Code::is_nothing) && is_inert(&node.args[0]) => {
                nothing()
            }
            Op::Switch if node.args.len() == 3 => {
                let [index, first, other] = node.args.try_into().expect("three parts");
                choose(index.equals(0), first, other)
            }
            _ => node,
        })
    });
}

/// Whether nothing can tell if `code` was run.
fn is_inert(code: &Code) -> bool {
    !code.has(&|op| !is_pure(op)) && !code.changes_its_surroundings()
}

/// A block as a statement, without the breaks that lead where it would go anyway.
fn plain_block(label: Label, body: Code) -> Code {
    fn without_last_breaks(label: Label, mut code: Code) -> Code {
        let first = match code.op {
            Op::Break(left) if left == label => return nothing(),
            Op::If | Op::Switch => 1,
            Op::Sequence | Op::Let(_) | Op::LetSet(_) => code.args.len().saturating_sub(1),
            _ => return code,
        };
        let last = code.args.split_off(first).into_iter();
        code.args.extend(last.map(|arg| without_last_breaks(label, arg)));
        Code::new(code.op, code.args)
    }
    let body = without_last_breaks(label, body);
    if body.names(label.0) { label.block(body) } else { body }
}

/// Whether `code` leaves the block, as a truth without a block.
fn leaves(label: Label, code: &Code) -> Option<Code> {
    let (last, before) = match (&code.op, &code.args[..]) {
        (Op::Break(left), _) if *left == label => return Some(true.into()),
        (Op::Sequence, []) => return Some(false.into()),
        (Op::If, [condition, then, otherwise]) if !condition.names(label.0) => {
            let arms = (leaves(label, then)?, leaves(label, otherwise)?);
            return Some(choose(condition.clone(), arms.0, arms.1));
        }
        (Op::Sequence | Op::Let(_) | Op::LetSet(_), [before @ .., last]) => (last, before),
        _ => return None,
    };
    let last = leaves(label, last).filter(|_| !before.iter().any(|step| step.names(label.0)))?;
    Some(Code::new(code.op.clone(), before.iter().cloned().chain([last])))
}

/// Takes the cheaper half of each tally that is only asked whether it is positive.
pub(super) fn ask_tallies(program: &mut Program, dimensions: &Dimensions) {
    program.rewrite(|node| match (&node.op, &node.args[..]) {
        (Op::Equal | Op::Less, [Code { op: Op::Tally, .. }, bound])
            if bound.is((node.op == Op::Less).into()) =>
        {
            !node.into_arg(0).into_arg(1)
        }
        _ => node,
    });
    count_tallies(program, dimensions);
}

/// Takes the count of each tally.
pub(super) fn count_tallies(program: &mut Program, _: &Dimensions) {
    if program.has(|op| *op == Op::Tally) {
        program.rewrite(|node| if node.op == Op::Tally { node.into_arg(0) } else { node });
    }
}

/// Lets each loop that counts, only for a comparison, stop once that is decided.
pub(super) fn stop_counting(program: &mut Program, _: &Dimensions) {
    program.rewrite_play(|body, _, names| {
        body.rewrite(&mut |mut node| {
            if let (Op::Equal | Op::Less, [count, bound]) = (&node.op, &node.args[..])
                && let Some(enough) = bound
                    .constant()
                    .and_then(|bound| bound.checked_add((node.op == Op::Equal).into()))
                && let Some(count) = counting_up_to(enough, count, names)
            {
                node.args[0] = count;
            }
            node
        })
    });
}

fn counting_up_to(enough: i32, count: &Code, names: &mut Names) -> Option<Code> {
    let (&Op::Let(total), [first, body]) = (&count.op, &count.args[..]) else { return None };
    let (result, steps) = body.steps().split_last()?;
    let (work, step) = (sequence(steps.iter().cloned()), total.increase(1));
    let mut increases = 0;
    work.visit(&mut |node| increases += usize::from(*node == step));
    let is_plain = *result == total.get()
        && work.count(&|op| op.names(total.id)) == 2 * increases
        && work.has(&Op::is_loop)
        && is_inert(&total.scope(0, work.clone()));
    is_plain.then(|| {
        let done = names.label();
        let work = work.rewrite(&mut |node| stopping(node, total, enough, done));
        total.scope(first, sequence([done.block(work), total.get()]))
    })
}

fn stopping(mut node: Code, total: Local, enough: i32, done: Label) -> Code {
    match (&node.op, &node.args[..]) {
        (Op::Assign(local), [Code { op: Op::Arithmetic(Arithmetic::Add), .. }])
            if *local == total =>
        {
            sequence([node, when(total.get().at_least(enough), done.leave())])
        }
        // A group is counted before it is flooded, so the last one need not be.
        (Op::Sequence, [before @ .., increase, _])
            if increase.op == Op::Assign(total)
                && before.iter().all(|step| !step.has(&|op| matches!(op, Op::Break(_)))) =>
        {
            node.args.rotate_right(2);
            node
        }
        _ => node,
    }
}
