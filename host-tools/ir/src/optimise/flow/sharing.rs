//! Which values are worth keeping in a local, and where such a local is then bound.

use crate::optimise::effects::{Analysis, Footprint};
use crate::{Arithmetic, Code, Local, Op, nothing};

/// The most nodes in an expression of several steps that is kept as a whole.
pub(super) const MAX_COMPOUND: usize = 48;

/// What lies under more conditions than this may be needed in too few rounds of a loop.
const MAX_CONDITIONS: usize = 1;

/// Whether reading `code` from a local spares an instruction, if it `is_tested` or if not.
pub(super) fn is_worth_keeping(code: &Code, is_tested: bool) -> bool {
    match code.op {
        Op::Load(_) => !is_tested,
        Op::Lookup(_) => !is_tested || !code.args[0].is(0),
        Op::Within(..) => is_worth_keeping(&code.args[0], is_tested),
        Op::Equal | Op::Less | Op::Not | Op::Contains(_) | Op::Any(_) | Op::Block(_) => false,
        Op::CoversAny(_) => false,
        // A truth is mostly a jump, and never a value.
        Op::If | Op::Let(_) | Op::LetSet(_) => code.bounds() != (0, 1),
        _ => !code.is_atom(),
    }
}

/// The values in a loop that `writes` so much, which are the same in each round and cannot fail.
pub(super) fn hoistable<'a>(
    code: &'a Code,
    writes: Footprint,
    analysis: &mut Analysis,
) -> Vec<&'a Code> {
    let mut changing = Vec::new();
    code.visit(&mut |node| match node.op {
        Op::Assign(local) => changing.push(local),
        _ => changing.extend(node.op.binds()),
    });
    let mut search = Search { changing, writes, analysis, found: Vec::new() };
    if code.op == Op::While {
        search.visit(&code.args[0], Use::Tested, 0);
    }
    search.visit(&code.args[code.args.len() - 1], Use::Statement, 0);
    search.found
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    Statement,
    Value,
    /// A value that one instruction may well read and test, so that keeping it gains nothing.
    Tested,
}

impl Use {
    /// How `op`, which is used in this way, uses the one at `index` of its `args`.
    pub fn of_arg(self, op: &Op, args: &[Code], index: usize) -> Self {
        match op {
            _ if op.takes_statement(index, args.len(), self == Self::Statement) => Self::Statement,
            Op::Equal | Op::Less if args[1 - index].is_atom() => Self::Tested,
            Op::If | Op::While | Op::Not if index == 0 => Self::Tested,
            Op::Within(..) => self,
            _ => Self::Value,
        }
    }
}

struct Search<'a, 'b, 'f> {
    changing: Vec<Local>,
    writes: Footprint,
    analysis: &'b mut Analysis<'f>,
    found: Vec<&'a Code>,
}

impl<'a> Search<'a, '_, '_> {
    fn visit(&mut self, code: &'a Code, used: Use, conditions: usize) {
        if conditions > MAX_CONDITIONS || matches!(code.op, Op::Fork | Op::Defer | Op::Journal(_)) {
            return;
        }
        if used != Use::Statement
            && is_worth_keeping(code, used == Use::Tested)
            && self.is_steady(code)
        {
            return self.found.push(code);
        }
        for (index, arg) in code.args.iter().enumerate() {
            let is_arm = matches!(code.op, Op::If | Op::Switch) && index > 0;
            let used = used.of_arg(&code.op, &code.args, index);
            self.visit(arg, used, conditions + usize::from(is_arm));
        }
    }

    fn is_steady(&mut self, code: &Code) -> bool {
        if !code.is_no_larger_than(MAX_COMPOUND)
            || code.free_locals().iter().any(|local| self.changing.contains(local))
        {
            return false;
        }
        let mut is_risky = false;
        code.visit(&mut |node| {
            is_risky |= match node.op {
                Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder) => {
                    node.args[1].bounds().0 <= 0
                }
                _ => {
                    node.op.is_loop()
                        || matches!(node.op, Op::Call(_) | Op::Fork | Op::CanMove | Op::LongestTurn)
                }
            }
        });
        let effects = self.analysis.effects(code);
        !is_risky
            && effects.is_pure()
            && !effects.uses.overlaps(self.writes)
            && !code.has_free_set()
            && !code.changes_its_surroundings()
    }
}

/// Drops each local above `first_kept` that nothing needs, and binds each that is used outside
/// its scope where all its uses lie within.
pub(super) fn widen_scopes(mut code: Code, first_kept: u32) -> Code {
    let mut outliving = code.free_locals();
    outliving.retain(|local| local.id > first_kept);
    unbind(&mut code, first_kept, &outliving);
    for local in outliving {
        reserve(&mut code, local);
    }
    code
}

/// Binds `local` around the smallest part of `code` that has all its uses.
fn reserve(code: &mut Code, local: Local) {
    let users = Vec::from_iter((0..code.args.len()).filter(|&arg| code.args[arg].names(local.id)));
    // Equal cases each set it for themselves.
    let are_twins = code.op == Op::Switch
        && users[0] > 0
        && users.iter().all(|&arg| code.args[arg] == code.args[users[0]]);
    // A counted loop is known by its last step, so its steps stay a sequence.
    let is_counted = code.op == Op::While
        && code.args[1].steps().iter().filter(|step| step.names(local.id)).count() > 1;
    if (users.len() == 1 || are_twins) && !is_counted && !code.op.names(local.id) {
        users.into_iter().for_each(|arg| reserve(&mut code.args[arg], local));
    } else {
        *code = Code { op: Op::Reserve(local), args: vec![std::mem::replace(code, nothing())] };
    }
}

fn unbind(code: &mut Code, first_kept: u32, outliving: &[Local]) {
    code.args.iter_mut().for_each(|arg| unbind(arg, first_kept, outliving));
    match code.op {
        Op::Let(local) if outliving.contains(&local) => {
            let value = std::mem::replace(&mut code.args[0], nothing());
            (code.op, code.args[0]) =
                (Op::Sequence, Code { op: Op::Assign(local), args: vec![value] });
        }
        Op::Let(local) if local.id > first_kept && code.args[1].op == Op::Local(local) => {
            *code = code.args.swap_remove(0);
        }
        _ => {}
    }
}
