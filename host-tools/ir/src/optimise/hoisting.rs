//! Sets that a loop fills alike in each round, which are then filled once before it.

use super::effects::{Analysis, Footprint};
use crate::{Arithmetic, Code, Dimensions, Local, Names, Op, Program, SetLocal, sequence};

/// What lies under more conditions than this may be needed in too few rounds.
const MAX_CONDITIONS: usize = 1;

/// Each takes room in the frame for as long as the loop runs.
const MAX_SETS: usize = 6;

pub(super) fn hoist(program: &mut Program, _: &Dimensions) {
    let functions = program.functions.clone();
    let mut analysis = Analysis::new(&functions);
    program.rewrite_play(|body, _, names| {
        body.rewrite(&mut |node| match node.op {
            Op::ForItems(_) | Op::ForMembers(..) if node.has(&|op| matches!(op, Op::LetSet(_))) => {
                hoisted(node, &mut analysis, names)
            }
            _ => node,
        })
    });
}

fn hoisted(mut code: Code, analysis: &mut Analysis, names: &mut Names) -> Code {
    let (mut locals, mut sets) = (Vec::new(), Vec::new());
    code.visit(&mut |node| {
        locals.extend(if let Op::Assign(local) = node.op { Some(local) } else { node.op.binds() });
        sets.extend(node.op.changed_sets().into_iter().flatten());
    });
    let writes = analysis.effects(&code).writes;
    let mut search = Search { analysis, names, locals, sets, writes, found: Vec::new() };
    let last = code.args.len() - 1;
    search.visit(&mut code.args[last], 0);
    search.found.into_iter().rfold(code, |code, (set, fill)| set.scope(sequence([fill, code])))
}

struct Search<'a, 'f> {
    analysis: &'a mut Analysis<'f>,
    names: &'a mut Names,
    /// What the loop changes.
    locals: Vec<Local>,
    sets: Vec<SetLocal>,
    writes: Footprint,
    /// Each set that is to be bound around the loop, with the code that fills it.
    found: Vec<(SetLocal, Code)>,
}

impl Search<'_, '_> {
    fn visit(&mut self, code: &mut Code, conditions: usize) {
        while let Some(rest) = self.take_fill(code) {
            *code = rest;
        }
        let is_straight =
            matches!(code.op, Op::Sequence | Op::Let(_) | Op::LetSet(_) | Op::Not | Op::Block(_));
        let is_choice = matches!(code.op, Op::If | Op::Switch);
        for (index, arg) in code.args.iter_mut().enumerate().filter(|_| is_straight || is_choice) {
            let conditions = conditions + usize::from(is_choice && index > 0);
            if conditions <= MAX_CONDITIONS {
                self.visit(arg, conditions);
            }
        }
    }

    /// The rest of `code`, if it binds a set and starts with steps that fill it alike each time.
    fn take_fill(&mut self, code: &Code) -> Option<Code> {
        let Op::LetSet(set) = code.op else { return None };
        let changes = |step: &Code| step.has(&|op| op.changed_sets().contains(&Some(set)));
        let steps = code.args[0].steps();
        let (fill, rest) = steps.split_at(steps.iter().rposition(changes)? + 1);
        let fill = sequence(fill.iter().cloned());
        let (effects, scoped) = (self.analysis.effects(&fill), set.scope(fill.clone()));
        let is_risky = |op: &Op| {
            op.is_loop()
                || matches!(
                    op,
                    Op::Call(_)
                        | Op::Fork
                        | Op::Arithmetic(Arithmetic::Divide | Arithmetic::Remainder)
                )
        };
        let is_inner = |other: &SetLocal| scoped.has(&|op| *op == Op::LetSet(*other));
        let is_steady = effects.is_pure()
            && !effects.uses.overlaps(self.writes)
            && !fill.has(&is_risky)
            && !fill.free_locals().iter().any(|local| self.locals.contains(local))
            && !scoped.changes_its_surroundings()
            && self.sets.iter().all(|other| !fill.names(other.0) || is_inner(other));
        if !is_steady || rest.is_empty() {
            return None;
        }
        let is_same = |(other, its): &&(SetLocal, Code)| {
            let its = other.scope(its.clone());
            its.canonical() == scoped.canonical()
                && its.free_locals() == scoped.free_locals()
                && !its.has_free_set()
        };
        let known = self.found.iter().find(is_same).map(|(other, _)| *other);
        let own = known.or_else(|| {
            let own = (self.found.len() < MAX_SETS).then(|| self.names.set())?;
            self.found.push((own, fill.renamed(set.0, own.0)));
            Some(own)
        })?;
        Some(sequence(rest.iter().cloned()).renamed(set.0, own.0))
    }
}
