//! Doing on a scratch position only what the question about it can tell.

use super::effects::{Analysis, Footprint};
use crate::{Code, Dimensions, Op, Program, nothing};

/// Drops the actions of a fork that nothing in it reads, and then each fork that changes nothing.
pub(super) fn trim(program: &mut Program, _: &Dimensions) {
    if !program.has(|op| *op == Op::Fork) {
        return;
    }
    let functions = program.functions.clone();
    let mut analysis = Analysis::new(&functions);
    program.rewrite_play(|body, is_statement, _| {
        body.rewrite_placed(is_statement, &mut |node, is_statement| {
            if node.op != Op::Fork || node.has(&|op| matches!(op, Op::Recording(_))) {
                return node;
            }
            let mut needed = Footprint::NONE;
            let body = trimmed(node.into_arg(0), is_statement, &mut needed, &mut analysis);
            if analysis.effects(&body).writes.is_empty() { body } else { body.inside(Op::Fork) }
        })
    });
}

/// `code` without the statements that write nothing `needed`, to which it adds what the rest use.
fn trimmed(
    mut code: Code,
    is_statement: bool,
    needed: &mut Footprint,
    analysis: &mut Analysis,
) -> Code {
    let effects = analysis.effects(&code);
    let is_idle =
        !effects.escapes && effects.deferred.is_empty() && !effects.writes.overlaps(*needed);
    if is_statement && is_idle && !code.changes_its_surroundings() {
        return nothing();
    }
    let is_straight = matches!(code.op, Op::Sequence | Op::If | Op::Let(_) | Op::LetSet(_));
    if effects.writes.is_empty() || !is_straight {
        *needed |= effects.uses;
        return code;
    }
    let len = code.args.len();
    for (index, arg) in code.args.iter_mut().enumerate().rev() {
        let is_statement = code.op.takes_statement(index, len, is_statement);
        *arg = trimmed(std::mem::replace(arg, nothing()), is_statement, needed, analysis);
    }
    Code::new(code.op, code.args)
}
