//! Loops over sites that one instruction, or a few on whole sets, can do.
//!
//! This runs while actions are still deferred, so a loop's body does not change the position.

use pocketlud_engine::format::Combine;

use super::emits::{Emitted, slides, steps, travel};
use super::filters::Filtered;
use crate::equipment::Equipment;
use crate::ir::{
    Arithmetic, Array, Code, Local, Names, Op, Program, SetLocal, SetSource, Shared, SiteSet,
    sequence, when,
};

/// A fixed list is worth making a set of from this length on.
const SHORTEST_LIST: usize = 4;

/// With more kinds of piece than this, a pass for each costs more than it saves.
const MOST_PASSES: usize = 3;

/// A failed attempt is made again on the parts, which could take for ever on deeply nested loops.
/// So after this many nodes the rest of a body stays as it is.
const BUDGET: usize = 1_000_000;

pub(super) fn fuse(program: &mut Program, equipment: &Equipment) {
    program.rewrite_bodies(|body, names| {
        Fusion { equipment, names, may_draw: true, budget: BUDGET }.fuse(body)
    });
}

struct Fusion<'a> {
    equipment: &'a Equipment,
    names: &'a mut Names,
    /// Whether the moves may be drawn from without being listed.
    may_draw: bool,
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
        let may_draw = self.may_draw;
        self.may_draw &= code.op != Op::Longest;
        let fused = self.fuse_node(&code).unwrap_or_else(|| code.map_args(|arg| self.fuse(arg)));
        self.may_draw = may_draw;
        fused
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
            (Op::ForItems(ray), [rays, body]) => slides(*ray, rays, body).or_else(|| {
                let (fill, set) = self.as_set(rays)?;
                Some(set.scope(sequence([fill, self.visit(set, *ray, body)?])))
            }),
            (Op::ForMembers(site, set), [body]) => self.reduce(*set, *site, body),
            // Seeds are there to count wherever a site is occupied.
            (Op::Equal, [total, zero]) if zero.is(0) => {
                let (Op::Let(sum), [first, Code { op: Op::Sequence, args }]) =
                    (&total.op, &total.args[..])
                else {
                    return None;
                };
                let [count, result] = &args[..] else { return None };
                let mut count = self.fuse(count.clone());
                let Op::LetSet(set) = count.op else { return None };
                let added = count.args[0].args.pop()?;
                let occupied = Code::from(0).inside(Op::Combine(
                    set,
                    Combine::Keep,
                    SetSource::Stored(Array::Occupied),
                ));
                let is_plain_sum = first.is(0)
                    && *result == sum.get()
                    && added == sum.increase(Code::leaf(Op::SumCounts(set)));
                is_plain_sum.then(|| {
                    !set.scope(sequence([count.into_arg(0), occupied, Code::leaf(Op::Any(set))]))
                })
            }
            _ => None,
        }
    }

    /// Code that fills a new set with the sites of `list`, if those are fixed and in order.
    fn as_set(&mut self, list: &Code) -> Option<(Code, SetLocal)> {
        let Op::List(items) = &list.op else { return None };
        let sites: Vec<_> = items
            .iter()
            .map(|item| item.number().filter(|&site| (site as usize) < self.equipment.sites))
            .collect::<Option<_>>()?;
        (sites.len() >= SHORTEST_LIST && sites.is_sorted_by(|a, b| a < b)).then(|| {
            let (set, source) =
                (self.names.set(), SetSource::Fixed(Shared::new(vec![SiteSet::from_iter(sites)])));
            (Code::from(0).inside(Op::Combine(set, Combine::Replace, source)), set)
        })
    }

    /// A better way to run `body` for each site of `set`, which it may narrow.
    fn visit(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let filtered = Filtered::of(Some(body).filter(|body| leaves_position(body))?);
        let (narrow, others) = filtered.narrow(set, site, self.equipment, self.names);
        let reduced = others.is(1).then(|| self.reduce(set, site, filtered.body)).flatten();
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
        if cases.len() > MOST_PASSES {
            return None;
        }
        let mut parts = cases.iter().flat_map(steps);
        parts.find(|part| travel(set, site, part, self.equipment, self.names).is_some())?;
        let mut passes = Vec::new();
        for (index, case) in cases.iter().enumerate().filter(|(_, case)| !case.is_nothing()) {
            let (part, body) = (self.names.set(), when(kinds.clone().equals(index), case.clone()));
            let pass = self.visit(part, site, &body)?;
            passes.push(part.scope(sequence([part.combine(Combine::Replace, set), pass])));
        }
        Some(sequence(passes))
    }

    fn split_steps(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        let (mut fused, mut others) = (Vec::new(), Vec::new());
        for part in steps(body) {
            match travel(set, site, part, self.equipment, self.names) {
                Some(instruction) => fused.push(instruction),
                None => others.push(part.clone()),
            }
        }
        (!fused.is_empty()).then(|| {
            let others = self.fuse(sequence(others));
            sequence([sequence(fused), site.over_members(set, others)])
        })
    }

    /// What running `body` for each site of `set` comes to, without a loop.
    fn reduce(&mut self, set: SetLocal, site: Local, body: &Code) -> Option<Code> {
        match (&body.op, &body.args[..]) {
            (Op::Break(_), _) => Some(when(Code::leaf(Op::Any(set)), body.clone())),
            (Op::Assign(total), [Code { op: Op::Arithmetic(Arithmetic::Add), args }])
                if args[0] == total.get() =>
            {
                let is_count = args[1] == Array::Counts.at(site);
                (is_count || args[1].is(1)).then(|| {
                    total.increase(Code::leaf(if is_count {
                        Op::SumCounts(set)
                    } else {
                        Op::Size(set)
                    }))
                })
            }
            _ => {
                let emitted = Emitted::of(steps(body)).filter(|_| self.may_draw)?;
                emitted.for_each_of(set, site)
            }
        }
    }
}

/// Whether `body` only offers moves, and no round of a loop over it depends on an earlier one.
fn is_unordered(body: &Code) -> bool {
    let is_carried_over = |&local: &Local| {
        body.has(&|op| *op == Op::Assign(local)) && body.has(&|op| *op == Op::Local(local))
    };
    let leaves =
        |op: &Op| matches!(op, Op::Break(label) if !body.has(&|other| *other == Op::Block(*label)));
    body.has(&|op| matches!(op, Op::Emit(_)))
        && !body.has(&|op| *op == Op::Defer || leaves(op))
        && !body.free_locals().iter().any(is_carried_over)
}
