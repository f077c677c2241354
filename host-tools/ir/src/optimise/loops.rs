//! Writing short loops out, so that what depends on their local becomes constant.

use crate::{Code, Dimensions, Entry, Local, Op, Program, sequence};

/// The most rounds that are written out.
const MAX_ROUNDS: usize = 8;

/// The most nodes by which the code may grow for each round that this spares.
const GROWTH: usize = 36;

/// Writes out the loops that count from one constant to another, such as those over the seats.
pub(super) fn unroll_ranges(program: &mut Program, _: &Dimensions) {
    program.rewrite_play(|body, _, _| body.rewrite(&mut |node| range(&node).unwrap_or(node)));
}

/// Writes out the loops over constant lists, which no operation on a set has replaced.
pub(super) fn unroll_lists(program: &mut Program, _: &Dimensions) {
    program.rewrite_play(|body, _, _| body.rewrite(&mut |node| list(&node).unwrap_or(node)));
}

fn range(code: &Code) -> Option<Code> {
    let (&Op::Let(counter), [first, Code { op: Op::While, args }]) = (&code.op, &code.args[..])
    else {
        return None;
    };
    let (last, steps) = args[1].steps().split_last()?;
    let end = args[0].args.get(1).filter(|_| args[0].op == Op::Less)?;
    if args[0].args[0] != counter.get() || *last != counter.increase(1) {
        return None;
    }
    if steps.is_empty() && end.is_atom() && first.is_atom() {
        return Some(sequence([]));
    }
    let values = (first.constant()?..end.constant()?).take(MAX_ROUNDS + 1).collect();
    written_out(counter, values, &sequence(steps.iter().cloned()))
}

fn list(code: &Code) -> Option<Code> {
    let (&Op::ForItems(item), [Code { op: Op::List(items), .. }, body]) =
        (&code.op, &code.args[..])
    else {
        return None;
    };
    written_out(
        item,
        items.iter().take(MAX_ROUNDS + 1).map(Entry::number).collect::<Option<_>>()?,
        body,
    )
}

fn written_out(local: Local, values: Vec<i32>, body: &Code) -> Option<Code> {
    let size = body.size();
    let most = size + GROWTH * values.len().saturating_sub(1);
    if values.len() > MAX_ROUNDS || size > 4 * GROWTH || body.has(&|op| *op == Op::Assign(local)) {
        return None;
    }
    let rounds =
        sequence(values.iter().map(|&value| body.clone().substitute(local, &value.into())));
    (rounds.size() <= most).then_some(rounds)
}
