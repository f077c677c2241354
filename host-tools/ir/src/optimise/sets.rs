//! Simpler ways to make a set, and to ask about one.

use pocketlud_engine::format::Combine::{Drop, Keep, Replace};

use crate::{
    Code, Dimensions, Op, Program, SetLocal, SetSource, Shared, SiteSet, StoredSet, sequence,
};

pub(super) fn simplify(program: &mut Program, &Dimensions { sites, .. }: &Dimensions) {
    program.rewrite(|node| match node.op {
        Op::Sequence => sequence(merge_runs(&node.args, sites)),
        Op::Let(_) => plain_total(&node).unwrap_or(node),
        Op::Equal | Op::Less => emptiness(&node).unwrap_or(node),
        _ => node,
    });
}

/// The value itself, if `code` only adds one that a set gives to a total of 0.
fn plain_total(code: &Code) -> Option<Code> {
    let (Op::Let(total), [first, body]) = (&code.op, &code.args[..]) else { return None };
    let [Code { op: Op::LetSet(set), args }, result] = body.steps() else { return None };
    let (last, fill) = args[0].steps().split_last()?;
    let added = last.args.first()?.args.get(1)?;
    let value = set.scope(sequence(fill.iter().chain([added]).cloned()));
    let is_plain = first.is(0) && *result == total.get() && *last == total.increase(added);
    (is_plain && !value.names(total.id)).then_some(value)
}

/// Whether a set is empty, if `code` asks whether it has no sites, or no pieces on them.
fn emptiness(code: &Code) -> Option<Code> {
    let [Code { op: Op::LetSet(set), args }, bound] = &code.args[..] else { return None };
    let (last, fill) =
        args[0].steps().split_last().filter(|_| bound.is((code.op == Op::Less).into()))?;
    let occupied = set.combine_stored(Keep, StoredSet::Occupied);
    let narrow = match last.op {
        Op::Size(counted) if counted == *set => None,
        Op::SumCounts(counted) if counted == *set => Some(occupied),
        _ => return None,
    };
    Some(!set.scope(sequence(fill.iter().cloned().chain(narrow).chain([set.has_any()]))))
}

/// Replaces each run of steps that fills a set and narrows it with the fewest that do the same.
fn merge_runs(mut steps: &[Code], sites: usize) -> Vec<Code> {
    let mut merged = Vec::new();
    while let Some((first, rest)) = steps.split_first() {
        let mut run = match first.op {
            Op::Combine(set, Replace, _) => Intersection::new(set, sites).with(first),
            _ => None,
        };
        steps = rest;
        while let Some(longer) =
            run.clone().zip(steps.first()).and_then(|(run, step)| run.with(step))
        {
            (run, steps) = (Some(longer), &steps[1..]);
        }
        merged.extend(run.map_or_else(|| vec![first.clone()], Intersection::steps));
    }
    merged
}

/// One of a row of sets, and whether its sites are wanted or the others.
#[derive(Clone, PartialEq)]
struct Term {
    source: SetSource,
    row: Code,
    wanted: bool,
}

#[derive(Clone)]
struct Intersection {
    set: SetLocal,
    sites: usize,
    mask: SiteSet,
    terms: Vec<Term>,
    is_started: bool,
}

impl Intersection {
    fn new(set: SetLocal, sites: usize) -> Self {
        Self { set, sites, mask: (0..sites as i32).collect(), terms: Vec::new(), is_started: false }
    }

    /// The same after `step`, if that is one more term.
    fn with(mut self, step: &Code) -> Option<Self> {
        let (Op::Combine(set, how, source), [row]) = (&step.op, &step.args[..]) else {
            return None;
        };
        let narrows = matches!(how, Keep | Drop) || !self.is_started;
        if *set != self.set || !narrows || row.names(set.0) || *source == SetSource::Local(*set) {
            return None;
        }
        let term = Term { source: source.clone(), row: row.clone(), wanted: *how != Drop };
        match (source, row.constant()) {
            (SetSource::Fixed(rows), Some(row)) => {
                let sites = rows.get(row as usize)?;
                self.mask.retain(|site| sites.contains(site) == term.wanted);
            }
            _ if self.terms.contains(&term) => {}
            _ => self.terms.push(term),
        }
        Some(Self { is_started: true, ..self })
    }

    fn steps(self) -> Vec<Code> {
        let Self { set, sites, mask, mut terms, .. } = self;
        let keeps = |term: &Term, array| term.wanted && term.source == SetSource::Stored(array);
        if terms.iter().any(|term| keeps(term, StoredSet::Owned)) {
            terms.retain(|term| !keeps(term, StoredSet::Occupied));
        }
        // The image's sets go first and the position's next, which one instruction can combine.
        terms.sort_by_key(|term| match term.source {
            SetSource::Fixed(_) if term.wanted => 0,
            SetSource::Stored(_) if term.wanted => 1,
            _ if term.wanted => 2,
            _ => 3,
        });
        match terms.first_mut() {
            Some(Term { source: SetSource::Fixed(rows), wanted: true, .. }) => {
                *rows = Shared::new(rows.iter().map(|row| row & &mask).collect());
            }
            Some(Term { wanted: true, .. }) if mask.len() == sites => {}
            _ => {
                let source = SetSource::Fixed(Shared::new(vec![mask]));
                terms.insert(0, Term { source, row: 0.into(), wanted: true });
            }
        }
        let step = |(place, Term { source, row, wanted })| {
            let how = if place == 0 {
                Replace
            } else if wanted {
                Keep
            } else {
                Drop
            };
            row.inside(Op::Combine(set, how, source))
        };
        terms.into_iter().enumerate().map(step).collect()
    }
}
