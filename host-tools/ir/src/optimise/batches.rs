//! Batches of deferred actions.
//!
//! All the effects of a move are evaluated before any is done. Where nothing that is evaluated
//! reads what an earlier action writes, nobody can tell, so the actions are done at once.

use std::collections::BTreeMap;

use super::effects::{Analysis, Footprint};
use super::journals;
use crate::{Code, Dimensions, Function, FunctionId, Op, Program, sequence};

/// Replaces the suppositions, and leaves every batch its queue.
pub(super) fn resolve(program: &mut Program, _: &Dimensions) {
    resolve_all(program, false);
}

/// Replaces the suppositions, and the batches that need no queue.
pub(super) fn resolve_with_few_queues(program: &mut Program, _: &Dimensions) {
    resolve_all(program, true);
}

fn resolve_all(program: &mut Program, optimise: bool) {
    let functions = program.functions.clone();
    let may_draw = program.has(|op| matches!(op, Op::Draw(_)));
    let mut resolver = Resolver {
        analysis: Analysis::new(&functions),
        functions: &functions,
        optimise,
        may_draw,
        journals: 0,
    };
    program.rewrite_bodies(|body, _| resolver.queued(body));
}

struct Resolver<'a> {
    analysis: Analysis<'a>,
    functions: &'a BTreeMap<FunctionId, Function>,
    optimise: bool,
    may_draw: bool,
    /// How many journals are open around this code.
    journals: usize,
}

impl Resolver<'_> {
    /// Resolves code whose batch, if it is in one, keeps its queue.
    fn queued(&mut self, code: Code) -> Code {
        match code.op {
            Op::Batch => self.batch(code.into_arg(0)),
            Op::Journal(label) => {
                let [first, later] = [0, 1].map(|part| code.args[0].args[part].clone());
                // What is recorded must go through the queue.
                let optimise = std::mem::replace(&mut self.optimise, false);
                self.journals += 1;
                let first = journals::recording(self.queued(first), label);
                self.optimise = optimise;
                let later = self.queued(later);
                self.journals -= 1;
                sequence([first, later]).inside(Op::Fork).inside(Op::Journal(label))
            }
            // Evaluated a second time on a scratch position, a draw would come out otherwise.
            Op::Suppose if self.may_draw && self.journals == 0 && self.has_draws(&code) => {
                self.at_once(code)
            }
            Op::Suppose => {
                let [first, later] = [0, 1].map(|part| self.queued(code.args[part].clone()));
                let supposed = self.batch(code.into_arg(0));
                sequence([first, sequence([supposed, later]).inside(Op::Fork)])
            }
            _ => code.map_args(|arg| self.queued(arg)),
        }
    }

    fn has_draws(&self, code: &Code) -> bool {
        code.has(&|op| match op {
            Op::Call(id) => self.has_draws(&self.functions[id].body),
            _ => matches!(op, Op::Draw(_)),
        })
    }

    fn batch(&mut self, body: Code) -> Code {
        if self.optimise && !self.conflicts(&body, &mut Footprint::default()) {
            self.at_once(body)
        } else {
            self.queued(body).inside(Op::Batch)
        }
    }

    fn at_once(&mut self, code: Code) -> Code {
        match code.op {
            Op::Defer => self.queued(code.into_arg(0)),
            Op::Batch => self.batch(code.into_arg(0)),
            Op::Suppose => sequence(code.args.into_iter().map(|part| self.batch(part))),
            _ => code.map_args(|arg| self.at_once(arg)),
        }
    }

    /// Whether `code` reads anything that is `written`, to which it adds what it defers.
    fn conflicts(&mut self, code: &Code, written: &mut Footprint) -> bool {
        match (&code.op, &code.args[..]) {
            (Op::Defer, _) => {
                *written |= self.analysis.effects(code).writes;
                false
            }
            (Op::Journal(_), _) => true,
            (Op::Suppose | Op::Fork | Op::Batch | Op::Call(_), _) => {
                let effects = self.analysis.effects(code);
                let conflicts = effects.reads.overlaps(*written);
                *written |= effects.writes;
                conflicts
            }
            (Op::If | Op::Switch, [choice, arms @ ..]) => {
                let mut conflicts = self.conflicts(choice, written);
                let before = *written;
                for arm in arms {
                    let mut after = before;
                    conflicts = conflicts || self.conflicts(arm, &mut after);
                    *written |= after;
                }
                conflicts
            }
            (Op::While | Op::ForItems(_) | Op::ForMembers(..), args) => {
                let conflicts = args.iter().any(|arg| self.conflicts(arg, written));
                let repeated = if code.op == Op::While { args } else { &args[args.len() - 1..] };
                conflicts
                    || repeated.iter().any(|arg| self.evaluation_reads(arg).overlaps(*written))
            }
            (op, args) => {
                args.iter().any(|arg| self.conflicts(arg, written))
                    || self.analysis.of_op(op).reads.overlaps(*written)
            }
        }
    }

    /// What `code` reads outside what it defers.
    fn evaluation_reads(&mut self, code: &Code) -> Footprint {
        match code.op {
            Op::Defer => Footprint::default(),
            Op::Suppose | Op::Fork | Op::Batch | Op::Call(_) => self.analysis.effects(code).reads,
            _ => code.args.iter().fold(self.analysis.of_op(&code.op).reads, |reads, arg| {
                reads | self.evaluation_reads(arg)
            }),
        }
    }
}
