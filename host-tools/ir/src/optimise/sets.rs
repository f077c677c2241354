//! Simpler ways to make a set, and to ask about one.

use pocketlud_engine::format::Combine::{Add, Drop, Keep, Replace};

use crate::{
    Code, Dimensions, Op, Program, SetLocal, SetSource, Shared, SiteSet, StoredSet, nothing,
    sequence,
};

pub(super) fn simplify(program: &mut Program, &Dimensions { sites, ref owners, .. }: &Dimensions) {
    program.rewrite(|node| match node.op {
        Op::Sequence => {
            let steps = merge_runs(&without_clearing(node.args, sites), sites);
            sequence(steps.into_iter().map(|step| by_fewer_pieces(step, owners.len())))
        }
        Op::LetSet(_) => without_scratch(&node, sites).unwrap_or(node),
        Op::If => unguarded(&node).unwrap_or(node),
        Op::ForMembers(..) => around(&node).unwrap_or(node),
        Op::Let(_) => plain_total(&node).or_else(|| items(&node)).unwrap_or(node),
        Op::Equal | Op::Less => emptiness(&node).unwrap_or(node),
        _ => node,
    });
}

/// `steps` in which a set that is emptied and then added to is filled at once.
fn without_clearing(steps: Vec<Code>, sites: usize) -> Vec<Code> {
    let mut kept: Vec<Code> = Vec::new();
    for mut step in steps {
        let cleared = kept
            .last()
            .and_then(|last| if let Op::Clear(set) = last.op { Some(set) } else { None });
        let is_apart = |set: SetLocal| !step.args.iter().any(|arg| arg.names(set.0));
        match (cleared, step.op.clone()) {
            (_, Op::KeepPieces(set, pieces, false)) => {
                match kept.last_mut().map(|last| &mut last.op) {
                    Some(Op::KeepPieces(own, dropped, false)) if *own == set => {
                        dropped.extend(Vec::from_iter(
                            pieces.into_iter().filter(|piece| !dropped.contains(piece)),
                        ));
                        continue;
                    }
                    _ => kept.push(nothing()),
                }
            }
            (_, Op::Combine(_, Keep, SetSource::Fixed(rows)))
                if step.args[0].is(0) && is_everything(&rows[0], sites) =>
            {
                continue;
            }
            (Some(set), Op::Combine(own, Add, source))
                if own == set && is_apart(set) && source != SetSource::Local(set) =>
            {
                step.op = Op::Combine(set, Replace, source);
            }
            (Some(set), Op::AddNeighbours { set: own, neighbours, .. })
                if own == set && is_apart(set) =>
            {
                step.op = Op::AddNeighbours { set, neighbours, fresh: true };
            }
            (Some(set), Op::LetSet(part)) => match step.args[0].steps().split_last() {
                Some((last, fill))
                    if *last == set.combine(Add, part)
                        && !fill.iter().any(|step| step.names(set.0)) =>
                {
                    kept.pop();
                    kept.extend(fill.iter().map(|step| step.clone().renamed(part.0, set.0)));
                    continue;
                }
                _ => kept.push(nothing()),
            },
            _ => kept.push(nothing()),
        }
        kept.pop();
        kept.push(step);
    }
    kept
}

/// `step`, which if it drops most of so many kinds of piece keeps the others instead.
fn by_fewer_pieces(step: Code, kinds: usize) -> Code {
    match step.op {
        Op::KeepPieces(set, dropped, false) if 2 * dropped.len() > kinds => {
            Code::leaf(Op::KeepPieces(
                set,
                (0..kinds).filter(|piece| !dropped.contains(piece)).collect(),
                true,
            ))
        }
        _ => step,
    }
}

fn is_everything(set: &SiteSet, sites: usize) -> bool {
    set.range(0..sites as i32).count() == sites
}

/// One step, if `code` only copies a set, or all that a set lacks, to combine another with it.
fn without_scratch(code: &Code, sites: usize) -> Option<Code> {
    let Op::LetSet(scratch) = code.op else { return None };
    let (last, fill) = code.args[0].steps().split_last()?;
    let Op::Combine(set, how, SetSource::Local(used)) = last.op else { return None };
    let (step, how) = match (fill, how) {
        ([copy @ Code { op: Op::Combine(_, Replace, _), .. }], _) => (copy, how),
        (
            [Code { op: Op::Combine(_, Replace, SetSource::Fixed(all)), args }, drop],
            Keep | Drop,
        ) if args[0].is(0)
            && is_everything(&all[0], sites)
            && matches!(drop.op, Op::Combine(_, Drop, _)) =>
        {
            (drop, if how == Keep { Drop } else { Keep })
        }
        _ => return None,
    };
    let Op::Combine(_, _, source) = &step.op else { return None };
    let direct = Code::new(Op::Combine(set, how, source.clone()), step.args.clone());
    let fills_scratch = fill.iter().all(|step| step.op.changed_sets()[0] == Some(scratch));
    (used == scratch && fills_scratch && !direct.names(scratch.0)).then_some(direct)
}

/// The step itself, if `code` only keeps it from a negative site, which it would pass over anyway.
fn unguarded(code: &Code) -> Option<Code> {
    let [Code { op: Op::Less, args }, skip, step] = &code.args[..] else { return None };
    let passes_over = matches!(step.op, Op::Include(..) | Op::AddNeighbours { fresh: false, .. });
    (passes_over
        && skip.is_nothing()
        && args[1].is(0)
        && args[0].is_atom()
        && args[0] == step.args[0])
        .then(|| step.clone())
}

/// One step, if `code` adds the neighbours of each site of one set to another.
fn around(code: &Code) -> Option<Code> {
    let (&Op::ForMembers(site, of), [step]) = (&code.op, &code.args[..]) else { return None };
    let Op::AddNeighbours { set, ref neighbours, fresh: false } = step.op else { return None };
    (set != of && step.args[0] == site.get())
        .then(|| Code::leaf(Op::AddAround { set, of, neighbours: neighbours.clone() }))
}

/// One step, if `code` puts each item of a list of the position in a set, or takes it out.
fn items(code: &Code) -> Option<Code> {
    let (&Op::Let(index), [_, Code { op: Op::While, args }]) = (&code.op, &code.args[..]) else {
        return None;
    };
    let Op::Length(list) = &args[0].args.get(1)?.op else { return None };
    let step = args[1].steps().first()?;
    let (include, item) = match (&step.op, &step.args[..]) {
        (Op::Let(local), [item, include]) if include.args == [local.get()] => (include, item),
        (_, [item]) => (step, item),
        _ => return None,
    };
    let Op::Include(set, member) = include.op else { return None };
    (*item == list.at(index) && *code == index.over_range(0, list.length(), step.clone()))
        .then(|| Code::leaf(Op::IncludeItems(set, list.clone(), member)))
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
