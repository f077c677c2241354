//! Loops over sites that one instruction, or a few on whole sets, can do.
//!
//! This runs while actions are still deferred, so a loop's body does not change the position.

use pocketlud_engine::format::{Combine, set_words};

use super::emits::{Emitted, renumbered, travel};
use super::filters::{Filtered, Loop};
use super::nearby::{Neighbourhood, all_along, sighted};
use super::slides::slides;
use crate::{
    Arithmetic, Array, Code, Dimensions, Local, Names, Op, Program, SetLocal, Site, nothing,
    sequence, when,
};

/// A fixed list is worth making a set of from this length on.
const SHORTEST_LIST: usize = 4;

/// With more kinds of piece than this, a pass for each costs more than it saves.
const MAX_PASSES: usize = 8;

/// The words of sets that may be gone through to spare a loop over a few neighbours.
const MAX_NEIGHBOUR_WORDS: usize = 32;

/// A failed attempt is made again on the parts, which could take for ever on deeply nested loops.
/// So after this many nodes the rest of a body stays as it is.
const BUDGET: usize = 1_000_000;

pub(super) fn fuse(program: &mut Program, dimensions: &Dimensions) {
    program.rewrite_bodies(|body, names| Fusion { dimensions, names, budget: BUDGET }.fuse(body));
}

/// Fuses the loops whose conditions the first round has made whole-set operations of.
pub(super) fn fuse_again(program: &mut Program, dimensions: &Dimensions) {
    let is_about_a_site =
        |op: &Op| matches!(op, Op::AddNeighbours { fresh: true, .. } | Op::Flanked(..));
    if program.has(is_about_a_site) {
        program.rewrite_play(|body, _, names| match body.has(&is_about_a_site) {
            true => Fusion { dimensions, names, budget: BUDGET }.fuse(body),
            false => body,
        });
        super::sets::simplify(program, dimensions);
    }
}

struct Fusion<'a> {
    dimensions: &'a Dimensions,
    names: &'a mut Names,
    budget: usize,
}

/// Whether `body` changes nothing that the conditions of a loop around it might read.
fn leaves_position(body: &Code) -> bool {
    match body.op {
        Op::Defer | Op::Fork => true,
        Op::Act(_) | Op::Batch | Op::Flood { .. } => false,
        _ => body.args.iter().all(leaves_position),
    }
}

impl Fusion<'_> {
    fn fuse(&mut self, code: Code) -> Code {
        if self.budget == 0 {
            return code;
        }
        self.budget -= 1;
        self.fuse_node(&code).unwrap_or_else(|| code.map_args(|arg| self.fuse(arg)))
    }

    fn fuse_node(&mut self, code: &Code) -> Option<Code> {
        match (&code.op, &code.args[..]) {
            (Op::LetSet(set), [Code { op: Op::Sequence, args }]) => {
                let (last, fill) = args.split_last()?;
                let Op::ForMembers(site, visited) = last.op else { return None };
                let body =
                    Some(&last.args[0]).filter(|body| visited == *set && !body.names(set.0))?;
                let visit = self.visit(*set, site, body)?;
                let fill: Vec<_> = fill.iter().map(|step| self.fuse(step.clone())).collect();
                Some(set.scope(sequence(fill.into_iter().chain([visit]))))
            }
            (Op::ForItems(item), [list, body]) => {
                slides(*item, list, body, self.dimensions, self.names)
                    .or_else(|| sighted(*item, list, body))
                    .or_else(|| all_along(*item, list, body, self.dimensions.sites))
                    .or_else(|| self.over_fixed(*item, list, body))
                    .or_else(|| self.over_neighbours(*item, list, body))
            }
            (Op::ForMembers(site, set), [body]) => reduce(*set, *site, body, self.names),
            _ => None,
        }
    }

    /// A better way to run `body` for each site of `list`, if those are fixed and in order.
    fn over_fixed(&mut self, site: Local, list: &Code, body: &Code) -> Option<Code> {
        let Op::List(items) = &list.op else { return None };
        let sites = items.iter().map(|item| item.site(self.dimensions.sites).map(Site::number));
        let sites: Vec<_> = sites.collect::<Option<_>>()?;
        if sites.len() < SHORTEST_LIST || !sites.is_sorted_by(|a, b| a < b) {
            return None;
        }
        let set = self.names.set();
        let fill = set.combine_fixed(Combine::Replace, sites.into_iter().collect());
        Some(set.scope(sequence([fill, self.visit(set, site, body)?])))
    }

    /// What running `body` for each neighbour in `list` comes to, without a loop.
    fn over_neighbours(&mut self, site: Local, list: &Code, body: &Code) -> Option<Code> {
        let neighbours = Neighbourhood::of(list, self.dimensions.sites)?;
        if let Op::Include(set, true) = body.op
            && body.args[0] == site.get()
        {
            return Some(neighbours.add_to(set, false));
        }
        if let Some(test) = neighbours.has(site, body, self.dimensions.sites) {
            return Some(test);
        }
        let filtered = Filtered::of(body);
        let set =
            Some(self.names.set()).filter(|_| neighbours.is_large() && leaves_position(body))?;
        let whole = reduce(set, site, filtered.body, self.names)?;
        // No neighbour comes twice, so what is done with one changes no answer about another.
        let mut is_by_site =
            filtered.body.steps().iter().all(|step| matches!(step.op, Op::Include(..)));
        body.visit(&mut |node| {
            is_by_site &= match node.op {
                Op::Include(..) | Op::Contains(_) => node.args.last() == Some(&site.get()),
                _ => matches!(node.op, Op::If | Op::Not | Op::Sequence) || node.is_atom(),
            };
        });
        let code = if is_by_site { &nothing() } else { body };
        let (narrow, others) =
            filtered.narrow(set, Loop { site, code }, self.dimensions, self.names);
        let steps = narrow.count(&|op| op.changed_sets()[0].is_some());
        (others.is(1) && steps * set_words(self.dimensions.sites) <= MAX_NEIGHBOUR_WORDS)
            .then(|| set.scope(sequence([neighbours.add_to(set, true), narrow, whole])))
    }

    /// A better way to run `body` for each site of `set`, which it may narrow.
    fn visit(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let filtered = Filtered::of(Some(body).filter(|body| leaves_position(body))?);
        let (narrow, others) =
            filtered.narrow(set, Loop { site, code: body }, self.dimensions, self.names);
        let reduced = others.is(1).then(|| reduce(set, site, filtered.body, self.names)).flatten();
        if let Some(whole) = reduced.or_else(|| self.split(set, site, filtered.body)) {
            let sift = site.over_members(set, when(!self.fuse(others), set.remove(site)));
            return Some(sequence([narrow, sift, whole]));
        }
        (!narrow.is_nothing()).then(|| {
            let body = self.fuse(when(others, filtered.body.clone()));
            sequence([narrow, site.over_members(set, body)])
        })
    }

    /// `body` for each site of `set` as several passes, if one instruction can do any of them.
    fn split(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let (kinds, cases) = match (&body.op, &body.args[..]) {
            _ if !is_unordered(body) => return None,
            (Op::Switch, [kinds, cases @ .., other]) if other.is_nothing() => (kinds, cases),
            _ => return self.split_steps(set, site, body),
        };
        if cases.len() > MAX_PASSES {
            return None;
        }
        let mut parts = cases.iter().flat_map(Code::steps);
        parts.find(|part| travel(set, site, part, self.dimensions, self.names).is_some())?;
        let mut passes = Vec::new();
        for (index, case) in cases.iter().enumerate().filter(|(_, case)| !case.is_nothing()) {
            passes.push(self.pass(set, site, &when(kinds.clone().equals(index), case.clone()))?);
        }
        Some(sequence(passes))
    }

    /// A pass over the sites of `set` that meet the conditions of `body`, if words can pick those.
    fn pass(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let (part, filtered) = (self.names.set(), Filtered::of(body));
        let (narrow, others) =
            filtered.narrow(part, Loop { site, code: body }, self.dimensions, self.names);
        if narrow.is_nothing() || !others.is(1) {
            return None;
        }
        let visit = match self.split(part, site, filtered.body) {
            Some(passes) => when(part.has_any(), passes),
            None => site.over_members(part, self.fuse(filtered.body.clone())),
        };
        Some(part.scope(sequence([part.combine(Combine::Replace, set), narrow, visit])))
    }

    fn split_steps(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let (mut fused, mut others) = (Vec::new(), Vec::new());
        for part in body.steps() {
            match travel(set, site, part, self.dimensions, self.names) {
                Some(instruction) => fused.push(instruction),
                None if part.op == Op::If => match self.pass(set, site, part) {
                    Some(pass) => fused.push(pass),
                    None => others.push(part.clone()),
                },
                None => others.push(part.clone()),
            }
        }
        (!fused.is_empty()).then(|| {
            let others = self.fuse(sequence(others));
            sequence([sequence(fused), site.over_members(set, others)])
        })
    }
}

/// What running `body` for each site of `set` comes to, without a loop.
fn reduce(set: SetLocal, site: Local, body: &Code, names: &mut Names) -> Option<Code> {
    match (&body.op, &body.args[..]) {
        (Op::Break(_), _) => Some(when(set.has_any(), body.clone())),
        (&Op::Include(other, member), [included]) if *included == site.get() && other != set => {
            Some(other.combine(if member { Combine::Add } else { Combine::Drop }, set))
        }
        (Op::Sequence, steps)
            if !steps.is_empty()
                && steps.iter().all(|step| matches!(step.op, Op::Include(_, true))) =>
        {
            Some(sequence(
                steps
                    .iter()
                    .map(|step| reduce(set, site, step, names))
                    .collect::<Option<Vec<_>>>()?,
            ))
        }
        (Op::Assign(total), [Code { op: Op::Arithmetic(Arithmetic::Add), args }])
            if args[0] == total.get() =>
        {
            let is_count = args[1] == Array::Counts.at(site);
            let added = if is_count { Code::leaf(Op::SumCounts(set)) } else { set.size() };
            (is_count || args[1].is(1)).then(|| total.increase(added))
        }
        _ => match Emitted::of(body.steps()) {
            Some(emitted) => emitted.for_each_of(set, site),
            None => renumbered(set, site, body, names),
        },
    }
}

/// Whether `body` only lists moves, and no round of a loop over it depends on an earlier one.
fn is_unordered(body: &Code) -> bool {
    let is_carried_over = |&local: &Local| {
        body.has(&|op| *op == Op::Assign(local)) && body.has(&|op| *op == Op::Local(local))
    };
    body.has(&|op| matches!(op, Op::Emit(_)))
        && !body.has(&|op| *op == Op::Defer || body.reaches_out(op))
        && !body.free_locals().iter().any(is_carried_over)
}
