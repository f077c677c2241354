//! The keys by which values are known, and the locals that keep them.

use super::Walk;
use super::facts::Facts;
use super::sharing::MAX_COMPOUND;
use crate::optimise::effects::is_plain;
use crate::{Code, Local, Op};

/// The most values that one body keeps beyond their own scope, since each takes a register.
const MAX_KEPT: usize = 40;

impl Walk<'_, '_> {
    pub fn learn(&mut self, key: Code, value: Code, facts: &mut Facts) {
        let reads = self.analysis.effects(&key).uses | self.analysis.effects(&value).uses;
        facts.learn(key, value, reads);
    }

    /// The atom that has the value of `key` here.
    pub fn recall(&mut self, key: &Code, facts: &Facts) -> Option<Code> {
        let value = facts.value_of(key)?;
        if let Op::Local(local) = value.op
            && local.id > self.first_kept
            && !self.open.contains(&local)
            && !self.outliving.contains(&local)
        {
            (self.outliving.len() < MAX_KEPT).then(|| self.outliving.push(local))?;
        }
        Some(value.clone())
    }

    /// The local in which `code` keeps its own value.
    pub fn kept(&self, code: &Code) -> Option<Local> {
        let Op::Let(local) = code.op else { return None };
        (local.id > self.first_kept && code.args[1].op == Op::Local(local)).then_some(local)
    }

    pub fn keeps_any(&self, code: &Code) -> bool {
        self.shares && code.has(&|op| matches!(op, Op::Let(local) if local.id > self.first_kept))
    }

    /// What stands for the value of code that has been walked, if it is a plain expression.
    pub fn key(&mut self, code: &Code) -> Option<Code> {
        match code.op {
            _ if code.is_atom() => return Some(code.clone()),
            Op::Let(_) => return self.kept(code).map(Local::get),
            Op::Within(..) => return self.key(&code.args[0]),
            Op::Call(_) if self.analysis.of_op(&code.op).is_pure() => {}
            _ if is_plain(&code.op) => {}
            _ => return None,
        }
        let args = code.args.iter().map(|arg| self.key(arg)).collect::<Option<_>>()?;
        Some(Code { op: code.op.clone(), args })
    }

    /// The same for code of several steps that has yet to be walked, whatever names it binds.
    pub fn compound_key(&mut self, code: &Code) -> Option<Code> {
        let is_closed = || !code.has_free_set() && !code.changes_its_surroundings();
        if !code.is_no_larger_than(MAX_COMPOUND)
            || !self.analysis.effects(code).is_pure()
            || !is_closed()
        {
            return None;
        }
        let free = code.free_locals().into_iter().map(|local| self.alias(local));
        Some(Code { op: Op::Sequence, args: free.chain([code.canonical()]).collect() })
    }

    pub fn alias(&self, local: Local) -> Code {
        let alias = self.aliases.iter().rfind(|(known, _)| *known == local);
        alias.map_or_else(|| local.get(), |(_, atom)| atom.clone())
    }
}
