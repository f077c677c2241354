//! Locals that need no register.

use crate::{Code, Dimensions, Local, Op, Program, nothing};

/// Removes the locals that are never read, and those that only rename a constant or another.
pub(super) fn simplify(program: &mut Program, _: &Dimensions) {
    program.rewrite(|node| match node.op {
        Op::Let(local) => simplify_let(local, node),
        _ => node,
    });
}

fn simplify_let(local: Local, node: Code) -> Code {
    let [value, body] = &node.args[..] else { return node };
    let changes = |local: Local| body.has(&|op| *op == Op::Assign(local));
    if !body.has(&|op| *op == Op::Local(local)) {
        return node
            .into_arg(1)
            .rewrite(&mut |node| if node.op == Op::Assign(local) { nothing() } else { node });
    }
    let is_steady = match value.op {
        Op::Constant(_) | Op::Bound(..) => true,
        Op::Local(other) => {
            other == local || !changes(other) && !body.has(&|op| op.binds() == Some(other))
        }
        _ => false,
    };
    if is_steady && !changes(local) { body.clone().substitute(local, value) } else { node }
}
