//! Checking that a program means something, so that a fault is found where it is made.
//!
//! A local has the type of what it is bound to. So a function is checked for the types that it is
//! called with, and a move rule for the types that its moves carry.

use std::collections::HashMap;
use std::mem;

use pocketlud_engine::format::register;

use crate::types::signature;
use crate::{
    Code, Entry, FunctionId, Local, LookupTable, Op, Program, RuleId, SetLocal, Shared, Type,
};

/// How far a program has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// As a front end leaves it, with suppositions and outlined code.
    Lowered,
    /// As the assembler takes it.
    Finished,
}

/// What is wrong with a node.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Problem {
    /// It gives something that its place does not take.
    #[error("expected {expected}, found {found}")]
    Mismatch {
        /// What its place takes.
        expected: Type,
        /// What it gives.
        found: Type,
    },
    /// It has too many operands, or too few.
    #[error("wrong number of operands")]
    Arity,
    /// Its table or list mixes numbers and lists.
    #[error("entries of different types")]
    MixedEntries,
    /// It names a local, a set, a block or a function, say, that is not there.
    #[error("no such {0} here")]
    Unbound(&'static str),
    /// It calls a function that is running.
    #[error("recursion")]
    Recursion,
    /// It should have been replaced by now.
    #[error("a placeholder is left")]
    Placeholder,
}

/// The first problem of a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{problem}, in {node}")]
pub struct Fault {
    /// What is wrong.
    pub problem: Problem,
    /// The node at fault, printed.
    pub node: String,
}

/// Checks the operands and the names of all code that can be reached.
///
/// ```
/// use pocketlud_ir::{Array, Entry, Names, Program, Stage, nothing, verify};
///
/// let start = Array::Scores.set_at(1, Entry::list([3, 4]));
/// let (rules, functions, names) = (Vec::new(), [].into(), Names::default());
/// let program = Program { start, generate: nothing(), rules, functions, names };
/// let fault = verify(&program, Stage::Lowered).unwrap_err();
/// assert_eq!(fault.to_string(), "expected number, found list<number>, in [3 4]");
/// ```
pub fn verify(program: &Program, stage: Stage) -> Result<(), Fault> {
    let mut verifier = Verifier {
        program,
        stage,
        scope: Scope::default(),
        callers: Vec::new(),
        checked_calls: HashMap::new(),
        checked_rules: Vec::new(),
        tables: HashMap::new(),
    };
    verifier.effect(&program.start)?;
    verifier.effect(&program.generate)?;
    // The engine plays the forced pass without any code listing it.
    match program.rules.first() {
        Some(pass) => verifier.rule(RuleId(0), Vec::new(), &pass.play),
        None => Ok(()),
    }
}

/// What the code around a node has bound.
#[derive(Default)]
struct Scope {
    locals: Vec<(Local, Type)>,
    /// The nodes around it that bind a set, a block, a journal or a batch.
    open: Vec<Op>,
    /// The ends and the other values of the move that is played or checked.
    carried: Vec<Type>,
}

struct Verifier<'a> {
    program: &'a Program,
    stage: Stage,
    scope: Scope,
    callers: Vec<FunctionId>,
    /// The result of a function, by the types of its arguments and of what the move carries.
    checked_calls: HashMap<(FunctionId, Vec<Type>, Vec<Type>), Type>,
    checked_rules: Vec<(RuleId, Vec<Type>)>,
    tables: HashMap<&'a Shared<LookupTable>, Option<Type>>,
}

type Checked<T = Type> = Result<T, Fault>;

fn fault(problem: Problem, node: &Code) -> Fault {
    Fault { problem, node: node.to_string() }
}

/// The type that `node`, which gives `found`, has in a place that takes `expected`.
fn agree(expected: &Type, found: Type, node: &Code) -> Checked {
    let mismatch = |found| fault(Problem::Mismatch { expected: expected.clone(), found }, node);
    match expected.join(&found) {
        Some(common) if (common == Type::Effect) == (*expected == Type::Effect) => Ok(common),
        _ => Err(mismatch(found)),
    }
}

/// Whether `op` gives a number and yet may stand as a statement, whose value is dropped.
fn is_also_a_statement(op: &Op) -> bool {
    matches!(op, Op::Constant(_) | Op::Block(_) | Op::Call(_)) || op.emits_many()
}

impl<'a> Verifier<'a> {
    fn effect(&mut self, code: &'a Code) -> Checked<()> {
        self.check(code, &Type::Effect).map(drop)
    }

    fn number(&mut self, code: &'a Code) -> Checked<()> {
        self.check(code, &Type::Number).map(drop)
    }

    fn value(&mut self, code: &'a Code) -> Checked {
        self.check(code, &Type::Never)
    }

    fn values(&mut self, codes: &'a [Code]) -> Checked<Vec<Type>> {
        codes.iter().map(|code| self.value(code)).collect()
    }

    /// The type of the items of `list`.
    fn items(&mut self, list: &'a Code) -> Checked {
        match self.check(list, &Type::List(Type::Never.into()))? {
            Type::List(items) => Ok(*items),
            other => Ok(other),
        }
    }

    /// The type of `code`, in a place that takes `expected`.
    fn check(&mut self, code: &'a Code, expected: &Type) -> Checked {
        self.check_names(&code.op).map_err(|problem| fault(problem, code))?;
        let (locals, open) = (self.scope.locals.len(), self.scope.open.len());
        let found = self.infer(code, expected)?;
        self.scope.locals.truncate(locals);
        self.scope.open.truncate(open);
        if *expected == Type::Effect && is_also_a_statement(&code.op) {
            return Ok(Type::Effect);
        }
        agree(expected, found, code)
    }

    /// Checks that `op` may stand at this stage, and within what it needs to have around it.
    fn check_names(&self, op: &Op) -> Result<(), Problem> {
        let within = |binder: Op, what| match self.scope.open.contains(&binder) {
            true => Ok(()),
            false => Err(Problem::Unbound(what)),
        };
        match *op {
            Op::Yield | Op::Move(_) => Err(Problem::Placeholder),
            Op::Suppose | Op::EndOfMove | Op::Outline { .. } | Op::Tally
                if self.stage == Stage::Finished =>
            {
                Err(Problem::Placeholder)
            }
            Op::Break(label) => within(Op::Block(label), "block"),
            Op::Accept => within(Op::Fork, "fork"),
            Op::Defer | Op::Journal(_) => within(Op::Batch, "batch"),
            Op::Recording(label) | Op::Record(label) | Op::Replay(label) | Op::Seam(label) => {
                within(Op::Journal(label), "journal")
            }
            Op::LetSet(_) => Ok(()),
            _ => (op.clone().sets_mut().into_iter())
                .try_for_each(|set| within(Op::LetSet(SetLocal(*set)), "set")),
        }
    }

    fn infer(&mut self, code: &'a Code, expected: &Type) -> Checked {
        let wrong = |problem| fault(problem, code);
        if let Some((operands, result)) = signature(&code.op) {
            if operands.len() != code.args.len() {
                return Err(wrong(Problem::Arity));
            }
            for (arg, &depth) in code.args.iter().zip(operands) {
                self.check(arg, &Type::nested(depth))?;
            }
            if let Op::EmitLeaps { rule, .. }
            | Op::EmitRays { rule, .. }
            | Op::EmitOffset { rule, .. }
            | Op::EmitSlides { rule, .. } = code.op
            {
                self.rule(rule, Vec::new(), code)?;
            }
            return Ok(result);
        }
        match (&code.op, &code.args[..]) {
            (Op::List(items), []) => {
                Type::of(&Entry::List(items.clone())).ok_or_else(|| wrong(Problem::MixedEntries))
            }
            (Op::Lookup(table), [key, index]) => {
                self.number(key)?;
                self.number(index)?;
                let of_table = || Type::of_all(table.entries().chain([&table.default]));
                let entries = self.tables.entry(table).or_insert_with(of_table);
                entries.clone().ok_or_else(|| wrong(Problem::MixedEntries))
            }
            (Op::Item, [list, index]) => self.number(index).and_then(|()| self.items(list)),
            (Op::Local(local), []) => self.local(*local, code),
            (Op::Bound(place, _), []) => {
                let carried = self.scope.carried.get(*place).cloned();
                carried.ok_or_else(|| wrong(Problem::Unbound("value of a move")))
            }
            (Op::Assign(local), [value]) => {
                let own = self.local(*local, code)?;
                self.check(value, &own).map(|_| Type::Effect)
            }
            (Op::Call(id), args) => self.call(*id, args, code),
            (Op::Emit(rule), [from, to, others @ ..]) => {
                self.number(from)?;
                self.number(to)?;
                let others = self.values(others)?;
                self.rule(*rule, others, code).map(|()| Type::Effect)
            }
            (Op::EmitSet { rule, .. }, [from, other]) => {
                self.number(from)?;
                let others = vec![self.value(other)?];
                self.rule(*rule, others, code).map(|()| Type::Number)
            }
            _ => self.infer_control(code, expected),
        }
    }

    /// The same for a node that holds other code. What it binds lasts until it has been checked.
    fn infer_control(&mut self, code: &'a Code, expected: &Type) -> Checked {
        let body = match (&code.op, &code.args[..]) {
            (Op::If, [choice, arms @ ..]) if arms.len() == 2 => {
                return self.arms(choice, arms, expected);
            }
            (Op::Switch, [choice, arms @ ..]) if !arms.is_empty() => {
                return self.arms(choice, arms, expected);
            }
            (Op::Sequence, []) => return Ok(Type::Effect),
            (Op::Sequence, [steps @ .., last]) => {
                steps.iter().try_for_each(|step| self.effect(step))?;
                return self.check(last, expected);
            }
            (Op::Let(local), [value, body]) => {
                let value = self.value(value)?;
                self.scope.locals.push((*local, value));
                return self.check(body, expected);
            }
            (Op::Reserve(local), [body]) => {
                self.scope.locals.push((*local, Type::Never));
                return self.check(body, expected);
            }
            (Op::LetSet(_) | Op::Fork, [body]) => {
                self.scope.open.push(code.op.clone());
                return self.check(body, expected);
            }
            (Op::Outline { has_result: true }, [body]) => return self.value(body),
            (Op::Block(_) | Op::Accept, [body]) => {
                self.scope.open.push(code.op.clone());
                return self.effect(body).map(|()| Type::Number);
            }
            (Op::While, [condition, body]) => self.number(condition).map(|()| body)?,
            (Op::Suppose, [first, later]) => self.effect(first).map(|()| later)?,
            (Op::ForItems(item), [list, body]) => {
                let items = self.items(list)?;
                self.scope.locals.push((*item, items));
                body
            }
            (Op::ForMembers(site, _), [body]) => {
                self.scope.locals.push((*site, Type::Number));
                body
            }
            (Op::Batch | Op::Recording(_), [body]) => {
                self.scope.open.push(Op::Batch);
                body
            }
            (Op::Journal(_), [body]) => {
                self.scope.open.push(code.op.clone());
                body
            }
            (Op::Defer | Op::Record(_) | Op::Longest(_) | Op::Outline { .. }, [body]) => body,
            _ => return Err(fault(Problem::Arity, code)),
        };
        self.effect(body).map(|()| Type::Effect)
    }

    fn arms(&mut self, choice: &'a Code, arms: &'a [Code], expected: &Type) -> Checked {
        self.number(choice)?;
        arms.iter().try_fold(expected.clone(), |common, arm| self.check(arm, &common))
    }

    fn local(&self, local: Local, node: &Code) -> Checked {
        let bound = self.scope.locals.iter().rfind(|(known, _)| *known == local);
        bound.map(|(_, own)| own.clone()).ok_or_else(|| fault(Problem::Unbound("local"), node))
    }

    fn call(&mut self, id: FunctionId, args: &'a [Code], node: &Code) -> Checked {
        let function = self.program.functions.get(&id);
        let function = function.ok_or_else(|| fault(Problem::Unbound("function"), node))?;
        if function.parameters.len() != args.len() {
            return Err(fault(Problem::Arity, node));
        } else if self.callers.contains(&id) {
            return Err(fault(Problem::Recursion, node));
        }
        let key = (id, self.values(args)?, self.scope.carried.clone());
        if let Some(result) = self.checked_calls.get(&key) {
            return Ok(result.clone());
        }
        let locals = function.parameters.iter().copied().zip(key.1.clone()).collect();
        let inner = Scope { locals, open: Vec::new(), carried: key.2.clone() };
        let outer = mem::replace(&mut self.scope, inner);
        self.callers.push(id);
        let expected = if function.has_result { Type::Never } else { Type::Effect };
        let result = self.check(&function.body, &expected)?;
        self.callers.pop();
        self.scope = outer;
        self.checked_calls.insert(key, result.clone());
        Ok(result)
    }

    /// Checks a rule whose moves carry their two ends and `others`. The rest are zeros.
    fn rule(&mut self, id: RuleId, others: Vec<Type>, node: &Code) -> Checked<()> {
        let rule = self.program.rules.get(id.0);
        let rule = rule.ok_or_else(|| fault(Problem::Unbound("move rule"), node))?;
        let mut carried = [vec![Type::Number; 2], others].concat();
        if carried.len() > register::MOVE.len() {
            return Err(fault(Problem::Arity, node));
        }
        carried.resize(register::MOVE.len(), Type::Number);
        if self.checked_rules.contains(&(id, carried.clone())) {
            return Ok(());
        }
        self.checked_rules.push((id, carried.clone()));
        let outer = mem::replace(&mut self.scope, Scope { carried, ..Scope::default() });
        let callers = mem::take(&mut self.callers);
        self.number(&rule.check)?;
        self.effect(&rule.play)?;
        (self.scope, self.callers) = (outer, callers);
        Ok(())
    }
}
