//! Writing loops out, so that what they ask of each site can be read off.

use pocketlud_ir::{Code, Op, any, choose, sequence};

/// `code` with its loops over constant lists written out, and its searches as truths.
pub(crate) fn unrolled(code: Code) -> Code {
    match (&code.op, &code.args[..]) {
        (&Op::Let(local), [value, body]) if !body.has(&|op| *op == Op::Assign(local)) => {
            unrolled(body.clone().substitute(local, &unrolled(value.clone())))
        }
        (&Op::ForItems(local), [Code { op: Op::List(items), .. }, body]) => sequence(
            items.iter().map(|item| unrolled(body.clone().substitute(local, &item.clone().into()))),
        ),
        (&Op::Block(label), [body]) => {
            let body = unrolled(body.clone());
            match reaches(&body, &label.leave()) {
                Some(truth) => truth,
                // A block in a series that is never left is just its steps.
                None if body.has(&|op| *op == Op::Yield) && !body.names(label.0) => body,
                None => code,
            }
        }
        _ => code.map_args(unrolled),
    }
}

/// Whether `steps`, which do nothing else, come to `exit`.
fn reaches(steps: &Code, exit: &Code) -> Option<Code> {
    match (&steps.op, &steps.args[..]) {
        _ if steps == exit => Some(true.into()),
        (Op::Sequence, steps) => {
            Some(any(steps.iter().map(|step| reaches(step, exit)).collect::<Option<Vec<_>>>()?))
        }
        (Op::If, [condition, then, otherwise]) => {
            Some(choose(condition.clone(), reaches(then, exit)?, reaches(otherwise, exit)?))
        }
        _ => None,
    }
}
