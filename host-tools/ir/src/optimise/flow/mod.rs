//! Following the code in the order in which it runs, to use what is known on the way.
//!
//! A first walk replaces what was stored or tested before. A last one keeps each value that is
//! needed again, or in every round of a loop, in a local. That one folds nothing, since folding
//! may drop the code that sets such a local.

mod facts;
mod keys;
mod sharing;

use self::facts::Facts;
use self::sharing::{Use, hoistable, is_worth_keeping, widen_scopes};
use super::effects::Analysis;
use crate::{Action, Array, Code, Dimensions, Label, Local, Names, Op, Program, Width};

pub(super) fn propagate(program: &mut Program, _: &Dimensions) {
    walk_all(program, false);
}

pub(super) fn share(program: &mut Program, _: &Dimensions) {
    walk_all(program, true);
}

fn walk_all(program: &mut Program, shares: bool) {
    let functions = program.functions.clone();
    let mut analysis = Analysis::new(&functions);
    program.rewrite_play(|body, is_statement, names| {
        let mut walk = Walk {
            analysis: &mut analysis,
            shares,
            first_kept: names.local().id,
            names,
            aliases: Vec::new(),
            open: Vec::new(),
            outliving: Vec::new(),
            exits: Vec::new(),
        };
        let used = if is_statement { Use::Statement } else { Use::Tested };
        let body = walk.code(body, used, &mut Facts::default());
        if shares { widen_scopes(body, walk.first_kept) } else { body }
    });
}

struct Walk<'a, 'f> {
    analysis: &'a mut Analysis<'f>,
    shares: bool,
    names: &'a mut Names,
    /// Every local with a higher number keeps a value, and is set in one used.
    first_kept: u32,
    /// The atom that stands for each local in scope.
    aliases: Vec<(Local, Code)>,
    /// The locals that keep a value and are in scope, and those that are used outside it.
    open: Vec<Local>,
    outliving: Vec<Local>,
    /// What is known at the breaks of each open block.
    exits: Vec<(Label, Facts)>,
}

impl Walk<'_, '_> {
    fn build(&self, op: Op, args: Vec<Code>) -> Code {
        let may_fold = !self.shares || matches!(op, Op::Sequence | Op::Not);
        if may_fold { Code::new(op, args) } else { Code { op, args } }
    }

    fn code(&mut self, code: Code, used: Use, facts: &mut Facts) -> Code {
        let is_truth = matches!(code.op, Op::Equal | Op::Less | Op::Not | Op::Contains(_));
        if used == Use::Statement {
            return self.steps(code, used, facts);
        } else if is_truth {
            let (code, [otherwise, then]) = self.test(code, std::mem::take(facts));
            *facts = then;
            facts.meet(otherwise);
            return code;
        }
        let is_compound = matches!(code.op, Op::If | Op::Let(_) | Op::LetSet(_));
        let whole = (self.shares && is_compound).then(|| self.compound_key(&code)).flatten();
        if let Some(known) = whole.as_ref().and_then(|key| self.recall(key, facts)) {
            return known;
        }
        let code = self.steps(code, used, facts);
        let is_settled =
            matches!(code.op, Op::Constant(_) | Op::Within(..)) || self.kept(&code).is_some();
        let Some(key) = whole.or_else(|| (!is_settled).then(|| self.key(&code)).flatten()) else {
            return code;
        };
        // Code that sets a local must run, even if its own value is known.
        if let Some(known) = self.recall(&key, facts).filter(|_| !self.keeps_any(&code)) {
            return known;
        } else if !self.shares || !is_worth_keeping(&code, used == Use::Tested) {
            return code;
        }
        let local = self.names.bounded(code.bounds());
        self.learn(key, local.get(), facts);
        Code { op: Op::Let(local), args: vec![code, local.get()] }
    }

    /// Walks the parts of `code`, without asking whether its own value is known.
    fn steps(&mut self, code: Code, used: Use, facts: &mut Facts) -> Code {
        let inner = if used == Use::Statement { used } else { Use::Value };
        match code.op {
            Op::Local(local) => self.alias(local),
            Op::Let(_) | Op::LetSet(_) | Op::Sequence if !code.is_nothing() => {
                let (code, [after]) =
                    self.scoped(code, std::mem::take(facts), |this, last, mut facts| {
                        (this.code(last, inner, &mut facts), [facts])
                    });
                *facts = after;
                code
            }
            Op::If => {
                let (code, [after]) =
                    self.choice(code, std::mem::take(facts), |this, arm, mut facts| {
                        (this.code(arm, inner, &mut facts), [facts])
                    });
                *facts = after;
                code
            }
            Op::Switch => self.switch(code, inner, facts),
            Op::While | Op::ForItems(_) | Op::ForMembers(..) => self.repeat(code, facts),
            Op::Block(_) => {
                let (code, [stayed, left]) = self.block(code, std::mem::take(facts));
                *facts = stayed;
                facts.meet(left);
                code
            }
            Op::Break(label) => {
                let here = std::mem::replace(facts, Facts::unreached());
                let exit = self.exits.iter_mut().rfind(|(open, _)| *open == label);
                exit.expect("an open block").1.meet(here);
                code
            }
            Op::Fork => {
                self.forget_assigned(&code, facts);
                let body = self.code(code.into_arg(0), inner, &mut facts.clone());
                // After a break out of the fork, the position is as it was before.
                for (_, exit) in self.exits.iter_mut().filter(|exit| body.names(exit.0.0)) {
                    exit.meet(facts.clone());
                }
                self.build(Op::Fork, vec![body])
            }
            Op::Batch | Op::Defer | Op::Journal(_) | Op::Recording(_) | Op::Record(_) => {
                // What is deferred runs when its batch ends, so nothing is known in it.
                let mut inside =
                    if code.op == Op::Batch { facts.clone() } else { Facts::default() };
                if matches!(code.op, Op::Batch | Op::Journal(_) | Op::Recording(_)) {
                    self.forget_assigned(&code, facts);
                    facts.forget(self.analysis.effects(&code).writes);
                }
                let Code { op, mut args } = code;
                let body = self.code(args.remove(0), Use::Statement, &mut inside);
                self.build(op, vec![body])
            }
            _ => self.operation(code, used, facts),
        }
    }

    /// Walks an operation that takes its arguments in order, and then has its effect.
    fn operation(&mut self, code: Code, used: Use, facts: &mut Facts) -> Code {
        let Code { op, mut args } = code;
        let len = args.len();
        for index in 0..len {
            let used = used.of_arg(&op, &args, index);
            args[index] = self.code(std::mem::replace(&mut args[index], 0.into()), used, facts);
        }
        facts.forget(self.analysis.of_op(&op).writes);
        let atom = |this: &mut Self, index: usize| this.key(&args[index]).filter(Code::is_atom);
        match &op {
            Op::Assign(local) => facts.forget_local(*local),
            Op::Act(Action::RecordMove { pass }) => {
                for (index, end) in [Array::LastFrom, Array::LastTo].into_iter().enumerate() {
                    let fits =
                        |site: &Code| matches!(site.op, Op::Bound(..)) || fits(Width::Half, site);
                    if let Some(site) = atom(self, index).filter(fits) {
                        self.learn(end.get(), site, facts);
                    }
                }
                if !pass {
                    self.learn(Array::PASSES.get(), 0.into(), facts);
                }
            }
            Op::Act(Action::Store(array @ Array::Variable(variable))) => {
                if let (Some(index), Some(value)) = (atom(self, 0), atom(self, 1))
                    && args[0].is_within(0, variable.len as i32 - 1)
                    && fits(variable.width, &value)
                {
                    self.learn(
                        Code { op: Op::Load(array.clone()), args: vec![index] },
                        value,
                        facts,
                    );
                }
            }
            _ => {}
        }
        if len == 0 { Code { op, args } } else { self.build(op, args) }
    }

    /// Walks a truth, and gives what is known if it is false and if it is true.
    fn test(&mut self, code: Code, mut facts: Facts) -> (Code, [Facts; 2]) {
        let is_compound = matches!(code.op, Op::Let(_) | Op::LetSet(_) | Op::Block(_));
        let whole = is_compound.then(|| self.compound_key(&code)).flatten();
        if let Some(known) = whole.as_ref().and_then(|key| known_truth(key, &facts)) {
            return decided(known, facts);
        }
        let (code, mut outcomes, key) = match code.op {
            Op::Not => {
                let (inner, [otherwise, then]) = self.test(code.into_arg(0), facts);
                return (self.build(Op::Not, vec![inner]), [then, otherwise]);
            }
            Op::If => {
                let (code, outcomes) = self.choice(code, facts, Self::test);
                (code, outcomes, whole)
            }
            Op::Let(_) | Op::LetSet(_) | Op::Sequence => {
                let (code, outcomes) = self.scoped(code, facts, Self::test);
                (code, outcomes, whole)
            }
            Op::Block(_) => {
                let (code, outcomes) = self.block(code, facts);
                (code, outcomes, whole)
            }
            _ => {
                let code = match code.op {
                    Op::Equal | Op::Less | Op::Contains(_) => {
                        self.operation(code, Use::Value, &mut facts)
                    }
                    _ => self.code(code, Use::Tested, &mut facts),
                };
                let key = self.key(&code);
                let known = key.as_ref().and_then(|key| known_truth(key, &facts));
                if let Some(known) = known.filter(|_| !self.keeps_any(&code)) {
                    return decided(known, facts);
                }
                (code, [facts.clone(), facts], key)
            }
        };
        if let Some(key) = key {
            if let (Op::Equal, [compared, constant]) = (&key.op, &key.args[..])
                && constant.constant().is_some()
            {
                self.learn(compared.clone(), constant.clone(), &mut outcomes[1]);
            }
            for (facts, is_false) in outcomes.iter_mut().zip([true, false]) {
                self.learn(Code { op: Op::Not, args: vec![key.clone()] }, is_false.into(), facts);
            }
        }
        (code, outcomes)
    }

    fn choice<const N: usize>(
        &mut self,
        code: Code,
        facts: Facts,
        arm: impl Fn(&mut Self, Code, Facts) -> (Code, [Facts; N]),
    ) -> (Code, [Facts; N]) {
        let [condition, then, otherwise] = code.args.try_into().expect("a choice has three parts");
        let (condition, [if_false, if_true]) = self.test(condition, facts);
        match condition.constant() {
            Some(0) => return arm(self, otherwise, if_false),
            Some(_) => return arm(self, then, if_true),
            None => {}
        }
        let ((then, mut after), (otherwise, others)) =
            (arm(self, then, if_true), arm(self, otherwise, if_false));
        after.iter_mut().zip(others).for_each(|(facts, other)| facts.meet(other));
        (self.build(Op::If, vec![condition, then, otherwise]), after)
    }

    fn switch(&mut self, code: Code, used: Use, facts: &mut Facts) -> Code {
        let mut args = vec![self.code(code.args[0].clone(), Use::Value, facts)];
        let before = std::mem::replace(facts, Facts::unreached());
        for (index, case) in code.args.iter().enumerate().skip(1) {
            // Equal cases stay equal, so that they share their code.
            let twin = code.args[1..index].iter().position(|other| other == case);
            args.push(twin.map(|twin| args[1 + twin].clone()).unwrap_or_else(|| {
                let mut after = before.clone();
                let case = self.code(case.clone(), used, &mut after);
                facts.meet(after);
                case
            }));
        }
        self.build(Op::Switch, args)
    }

    fn block(&mut self, code: Code, mut facts: Facts) -> (Code, [Facts; 2]) {
        let Op::Block(label) = code.op else { unreachable!("a block") };
        self.exits.push((label, Facts::unreached()));
        let body = self.code(code.into_arg(0), Use::Statement, &mut facts);
        let (_, left) = self.exits.pop().expect("its own exit");
        (self.build(Op::Block(label), vec![body]), [facts, left])
    }

    /// Walks a sequence or a binding, whose last part `last` walks.
    fn scoped<const N: usize>(
        &mut self,
        code: Code,
        mut facts: Facts,
        last: impl FnOnce(&mut Self, Code, Facts) -> (Code, [Facts; N]),
    ) -> (Code, [Facts; N]) {
        let Code { op, mut args } = code;
        let body = args.pop().expect("a last part");
        let used = if op == Op::Sequence { Use::Statement } else { Use::Value };
        let mut args: Vec<_> =
            args.into_iter().map(|arg| self.code(arg, used, &mut facts)).collect();
        let Op::Let(local) = op else {
            let (body, after) = last(self, body, facts);
            args.push(body);
            return (self.build(op, args), after);
        };
        let (value, is_fixed) = (args.remove(0), !body.has(&|op| *op == Op::Assign(local)));
        let is_steady = match value.op {
            Op::Local(other) => other.id > self.first_kept,
            _ => matches!(value.op, Op::Constant(_) | Op::Bound(..)),
        };
        let (bound, value, alias) = match self.kept(&value) {
            Some(kept) if is_fixed => (Some(kept), value.into_arg(0), kept.get()),
            _ if is_fixed && is_steady => (None, value.clone(), value),
            _ => (Some(local), value, local.get()),
        };
        facts.forget_local(local);
        self.aliases.push((local, alias));
        self.open.extend(bound);
        let (body, mut after) = last(self, body, facts);
        self.aliases.pop();
        self.leave_scope(local, &mut after);
        let Some(bound) = bound else { return (body, after) };
        self.open.pop();
        (self.build(Op::Let(bound), vec![value, body]), after)
    }

    fn leave_scope(&mut self, local: Local, after: &mut [Facts]) {
        let exits = self.exits.iter_mut().map(|(_, exit)| exit);
        exits.chain(after).for_each(|facts| facts.forget_local(local));
    }

    fn repeat(&mut self, code: Code, facts: &mut Facts) -> Code {
        let writes = self.analysis.effects(&code).writes;
        self.forget_assigned(&code, facts);
        facts.forget(writes);
        let (mut hoisted, open) = (Vec::new(), self.open.len());
        for part in if self.shares { hoistable(&code, writes, self.analysis) } else { Vec::new() } {
            let value = self.code(part.clone(), Use::Value, facts);
            match self.kept(&value) {
                Some(local) => {
                    self.open.push(local);
                    hoisted.push((local, value.into_arg(0)));
                }
                None if self.keeps_any(&value) => hoisted.push((self.names.local(), value)),
                None => {}
            }
        }
        let Code { op, mut args } = code;
        let (body, first) = (args.pop().expect("a body"), args.pop());
        let (first, mut inside) = match first {
            Some(condition) if op == Op::While => {
                let (condition, [_, goes_on]) = self.test(condition, facts.clone());
                (Some(condition), goes_on)
            }
            list => (list.map(|list| self.code(list, Use::Value, facts)), facts.clone()),
        };
        if let Some(local) = op.binds() {
            inside.forget_local(local);
            self.aliases.push((local, local.get()));
        }
        let body = self.code(body, Use::Statement, &mut inside);
        if let Some(local) = op.binds() {
            self.aliases.pop();
            self.leave_scope(local, &mut []);
        }
        self.open.truncate(open);
        let bind = |body, (local, value)| Code { op: Op::Let(local), args: vec![value, body] };
        hoisted.into_iter().rfold(self.build(op, first.into_iter().chain([body]).collect()), bind)
    }

    fn forget_assigned(&self, code: &Code, facts: &mut Facts) {
        code.visit(&mut |node| {
            if let Op::Assign(local) = node.op {
                facts.forget_local(local);
            }
        });
    }
}

/// Whether `value` is read back as it is stored.
fn fits(width: Width, value: &Code) -> bool {
    match width {
        Width::Word => true,
        Width::Half => value.is_within(i16::MIN.into(), i16::MAX.into()),
        Width::Byte => value.is_within(0, u8::MAX.into()),
    }
}

fn known_truth(key: &Code, facts: &Facts) -> Option<bool> {
    let is_false = || facts.value_of(&Code { op: Op::Not, args: vec![key.clone()] });
    key.constant().map(|truth| truth != 0).or_else(|| Some(is_false()?.is(0)))
}

fn decided(truth: bool, facts: Facts) -> (Code, [Facts; 2]) {
    let outcomes = if truth { [Facts::unreached(), facts] } else { [facts, Facts::unreached()] };
    (truth.into(), outcomes)
}
