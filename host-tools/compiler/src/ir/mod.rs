//! The rule IR: a small structured language of integers, sets of sites and actions.
//!
//! Every node is a [`Code`], an [`Op`] with arguments, so a pass is a short walk. Building a
//! node folds constants, which is how ludemes learn what is known at compile time.

mod build;
mod data;
mod fold;
mod op;
mod variable;
mod walk;

use std::collections::BTreeMap;

pub(crate) use build::{all, any, choose, nothing, sequence, when};
pub(crate) use data::{Entry, Route, Shared, SiteSet, Table};
pub(crate) use op::{Action, Arithmetic, Extent, Offer, Op, SetSource};
pub(crate) use variable::{Array, Relevance, Variable, Width};

/// An expression or a statement. A truth is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Code {
    pub op: Op,
    pub args: Vec<Code>,
}

/// An integer variable of the running code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Local {
    pub id: u32,
    /// The least and the greatest value that it can have.
    pub bounds: (i32, i32),
}

/// A set variable of the running code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SetLocal(pub u32);

/// Names a block that code can leave early, or a journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Label(pub u32);

/// Names a [`Function`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct FunctionId(pub u32);

/// Code that several places share. Functions do not recurse.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Function {
    pub parameters: Vec<Local>,
    pub body: Code,
    /// Whether the body is an expression.
    pub has_result: bool,
}

/// A place in the rules that offers moves.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Point {
    pub offer: Offer,
    pub play: Code,
    /// Whether a move is legal after all.
    pub check: Code,
}

/// The rules of a game.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub start: Code,
    pub generate: Code,
    /// The first is the forced pass.
    pub points: Vec<Point>,
    pub functions: BTreeMap<FunctionId, Function>,
    pub names: Names,
}

/// Hands out names that are new to a program.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names(u32);

/// The bounds of a value of which nothing is known.
pub(crate) const UNBOUNDED: (i32, i32) = (i32::MIN, i32::MAX);

/// The site, level or value that stands for none.
pub(crate) const OFF: i32 = -1;

impl Program {
    /// The code that the engine runs directly.
    pub fn entries(&self) -> impl Iterator<Item = &Code> {
        let points = self.points.iter().flat_map(|point| [&point.play, &point.check]);
        [&self.start, &self.generate].into_iter().chain(points)
    }

    pub fn bodies(&self) -> impl Iterator<Item = &Code> {
        self.entries().chain(self.functions.values().map(|function| &function.body))
    }

    /// Replaces each entry and each function's body.
    pub fn rewrite_bodies(&mut self, mut rewrite: impl FnMut(Code, &mut Names) -> Code) {
        let points = self.points.iter_mut().flat_map(|point| [&mut point.play, &mut point.check]);
        let functions = self.functions.values_mut().map(|function| &mut function.body);
        for body in [&mut self.start, &mut self.generate].into_iter().chain(points).chain(functions)
        {
            *body = rewrite(std::mem::replace(body, nothing()), &mut self.names);
        }
    }

    /// Rewrites every node, from the leaves up.
    pub fn rewrite(&mut self, mut rewrite: impl FnMut(Code) -> Code) {
        self.rewrite_bodies(|body, _| body.rewrite(&mut rewrite));
    }

    /// Whether any node passes `test`.
    pub fn has(&self, test: impl Fn(&Op) -> bool) -> bool {
        self.bodies().any(|body| body.has(&test))
    }

    /// Visits `code` and the functions that it calls, each once.
    pub fn visit_reachable<'a>(&'a self, code: &'a Code, visit: &mut impl FnMut(&'a Code)) {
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
