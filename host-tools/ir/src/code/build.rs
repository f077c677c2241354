//! Writing IR as if it were Rust.

use super::{Code, Op};

/// The statement that does nothing.
pub fn nothing() -> Code {
    Code { op: Op::Sequence, args: Vec::new() }
}

/// Runs `steps` in order, and has the value of the last.
pub fn sequence(steps: impl IntoIterator<Item = Code>) -> Code {
    Code::new(Op::Sequence, steps)
}

/// One of two expressions or statements.
pub fn choose(condition: Code, then: impl Into<Code>, otherwise: impl Into<Code>) -> Code {
    Code::new(Op::If, [condition, then.into(), otherwise.into()])
}

/// Runs `then` if `condition` holds.
pub fn when(condition: Code, then: Code) -> Code {
    choose(condition, then, nothing())
}

/// Whether all hold. It stops at the first that does not.
pub fn all(truths: impl IntoIterator<Item = Code>) -> Code {
    balanced(truths.into_iter().collect(), Code::and).unwrap_or(true.into())
}

/// Whether any holds. It stops at the first that does.
pub fn any(truths: impl IntoIterator<Item = Code>) -> Code {
    balanced(truths.into_iter().collect(), Code::or).unwrap_or(false.into())
}

/// Joins in order, in a tree so shallow that a long list cannot overflow a pass's stack.
fn balanced(mut items: Vec<Code>, join: fn(Code, Code) -> Code) -> Option<Code> {
    if items.len() < 2 {
        return items.pop();
    }
    let second = items.split_off(items.len() / 2);
    Some(join(balanced(items, join)?, balanced(second, join)?))
}
