//! A whole program: its entries, its move rules and its functions.

use std::collections::BTreeMap;

use super::{Code, FunctionId, Local, MoveInfo, Names, Op, StoredList, nothing};

/// Code that several places share. Functions do not recurse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Function {
    /// The locals that a call binds.
    pub parameters: Vec<Local>,
    /// What it runs.
    pub body: Code,
    /// Whether the body is an expression.
    pub has_result: bool,
}

/// What the moves from one place in the rules do. Code lists them with [`Op::Emit`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct MoveRule {
    /// What a player sees of them.
    pub info: MoveInfo,
    /// All that playing one does.
    pub play: Code,
    /// Whether a move is legal after all.
    pub check: Code,
}

/// The place of a [`MoveRule`] in its program.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RuleId(pub usize);

/// The rules of a game.
#[derive(Clone, Debug)]
pub struct Program {
    /// Sets up the first position.
    pub start: Code,
    /// Lists the pseudo-legal moves.
    pub generate: Code,
    /// The first is the forced pass.
    pub rules: Vec<MoveRule>,
    /// The functions that those call.
    pub functions: BTreeMap<FunctionId, Function>,
    /// Hands out the names that passes need.
    pub names: Names,
}

impl Program {
    /// The code that the engine runs directly.
    pub fn entries(&self) -> impl Iterator<Item = &Code> {
        let rules = self.rules.iter().flat_map(|rule| [&rule.play, &rule.check]);
        [&self.start, &self.generate].into_iter().chain(rules)
    }

    /// The entries and the functions' bodies.
    pub fn bodies(&self) -> impl Iterator<Item = &Code> {
        self.entries().chain(self.functions.values().map(|function| &function.body))
    }

    /// Replaces each entry and each function's body.
    pub(crate) fn rewrite_bodies(&mut self, mut rewrite: impl FnMut(Code, &mut Names) -> Code) {
        let rules = self.rules.iter_mut().flat_map(|rule| [&mut rule.play, &mut rule.check]);
        let functions = self.functions.values_mut().map(|function| &mut function.body);
        for body in [&mut self.start, &mut self.generate].into_iter().chain(rules).chain(functions)
        {
            *body = rewrite(std::mem::replace(body, nothing()), &mut self.names);
        }
    }

    /// Rewrites every node, from the leaves up.
    pub fn rewrite(&mut self, mut rewrite: impl FnMut(Code) -> Code) {
        self.rewrite_bodies(|body, _| body.rewrite(&mut rewrite));
    }

    /// Replaces each body that runs during play, given whether it is a statement.
    pub(crate) fn rewrite_play(&mut self, mut rewrite: impl FnMut(Code, bool, &mut Names) -> Code) {
        let rules = self.rules.iter_mut();
        let rules = rules.flat_map(|rule| [(&mut rule.play, true), (&mut rule.check, false)]);
        let functions = self.functions.values_mut().map(|own| (&mut own.body, !own.has_result));
        for (body, is_statement) in
            [(&mut self.generate, true)].into_iter().chain(rules).chain(functions)
        {
            *body = rewrite(std::mem::replace(body, nothing()), is_statement, &mut self.names);
        }
    }

    /// Whether a function is called only as the last step of playing a move.
    pub(crate) fn ends_every_ply(&self, id: FunctionId) -> bool {
        fn ends_with(code: &Code, call: &Op) -> bool {
            match (&code.op, &code.args[..]) {
                (Op::Sequence | Op::Let(_) | Op::Reserve(_), [.., last]) => ends_with(last, call),
                (op, _) => op == call,
            }
        }
        let (call, mut last_calls) = (Op::Call(id), 0);
        for rule in &self.rules {
            last_calls += usize::from(ends_with(&rule.play, &call));
            rule.check.visit(&mut |node| {
                last_calls += usize::from(node.op == Op::Accept && ends_with(&node.args[0], &call));
            });
        }
        last_calls > 0
            && last_calls == self.bodies().map(|body| body.count(&|op| *op == call)).sum()
    }

    /// Whether any node passes `test`.
    pub fn has(&self, test: impl Fn(&Op) -> bool) -> bool {
        self.bodies().any(|body| body.has(&test))
    }

    /// The list of the draws that `code` may come to, if there are any.
    pub fn tape_of<'a>(&'a self, code: &'a Code) -> Option<&'a StoredList> {
        let mut found = None;
        self.visit_reachable(code, &mut |node| {
            if let Op::Draw(tape) = &node.op {
                found = Some(tape);
            }
        });
        found
    }

    /// Visits `code` and the functions that it calls, each once.
    pub fn visit_reachable<'a>(&'a self, code: &'a Code, visit: &mut dyn FnMut(&'a Code)) {
        let (mut waiting, mut seen) = (vec![code], Vec::new());
        while let Some(body) = waiting.pop() {
            body.visit(&mut |node| {
                visit(node);
                if let Op::Call(id) = node.op
                    && !seen.contains(&id)
                {
                    seen.push(id);
                    waiting.extend(self.functions.get(&id).map(|function| &function.body));
                }
            });
        }
    }
}
