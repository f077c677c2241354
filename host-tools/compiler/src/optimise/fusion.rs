//! Loops over sites that one instruction, or a few on whole sets, can do.
//!
//! This runs while actions are still deferred, so a loop's body does not change the position.

use pocketlud_engine::format::Combine;

use super::filters::Filtered;
use super::membership::owned_by;
use crate::ir::{
    Arithmetic, Array, Code, Entry, Local, Names, Op, Program, SetLocal, SetSource, Shared,
    SiteSet, sequence, when,
};

/// A fixed list is worth making a set of from this length on.
const SHORTEST_LIST: usize = 4;

pub(super) fn fuse(program: &mut Program, sites: usize) {
    program.rewrite_bodies(|body, names| Fusion { sites, names, may_draw: true }.fuse(body));
}

struct Fusion<'a> {
    sites: usize,
    names: &'a mut Names,
    /// Whether the moves may be drawn from without being listed.
    may_draw: bool,
}

/// An emit, with the flag that it sets if any.
struct Emitted<'a> {
    point: usize,
    args: &'a [Code],
    flag: Option<&'a Code>,
}

impl<'a> Emitted<'a> {
    fn of(steps: &'a [Code]) -> Option<Self> {
        let (emit, flag) = match steps {
            [emit] => (emit, None),
            [emit, flag @ Code { op: Op::Assign(_), args }] if args[0].is(1) => (emit, Some(flag)),
            _ => return None,
        };
        let Op::Emit(point) = emit.op else { return None };
        emit.args.iter().all(Code::is_atom).then_some(Self { point, args: &emit.args, flag })
    }

    /// Whether its moves start where they end, which must be at `site` and nothing else be.
    fn is_in_place(&self, site: Local, most_bound: usize) -> Option<bool> {
        let [from, to, bound @ ..] = self.args else { return None };
        (*to == site.get() && bound.len() <= most_bound && !bound.contains(to)).then(|| from == to)
    }

    fn as_one(&self, op: Op, args: impl IntoIterator<Item = Code>) -> Code {
        let emit = Code::new(op, args);
        self.flag.map_or(emit.clone(), |flag| when(emit, flag.clone()))
    }
}

fn steps(code: &Code) -> &[Code] {
    if code.op == Op::Sequence { &code.args } else { std::slice::from_ref(code) }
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
            .map(|item| item.number().filter(|&site| (site as usize) < self.sites))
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
        let (narrow, others) = filtered.narrow(set, site, self.sites, self.names);
        let is_stepping =
            steps(filtered.body).iter().all(|part| matches!(part.op, Op::ForItems(_)));
        if (others.is(1) || is_stepping)
            && let Some(reduced) = self.reduce(set, site, filtered.body)
        {
            let sift = site.over_members(set, when(!self.fuse(others), set.remove(site)));
            return Some(sequence([narrow, sift, reduced]));
        }
        (!narrow.is_nothing()).then(|| {
            sequence([
                narrow,
                site.over_members(set, self.fuse(when(others, filtered.body.clone()))),
            ])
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
            _ => match Emitted::of(steps(body)) {
                Some(emitted) => {
                    let in_place = emitted.is_in_place(site, 1).filter(|_| self.may_draw)?;
                    let from = if in_place { 0.into() } else { emitted.args[0].clone() };
                    let op = Op::EmitSet { point: emitted.point, set, in_place };
                    Some(
                        emitted
                            .as_one(op, [from, emitted.args.get(2).cloned().unwrap_or(0.into())]),
                    )
                }
                None => steps(body)
                    .iter()
                    .map(|part| self.steps_from(set, site, part))
                    .collect::<Option<Vec<_>>>()
                    .map(sequence),
            },
        }
    }

    /// The steps from each site of `from`, if `part` offers those of one to sites that words pick.
    fn steps_from(&mut self, from: SetLocal, origin: Local, part: &Code) -> Option<Code> {
        let (Op::ForItems(end), [Code { op: Op::Lookup(table), args }, body]) =
            (&part.op, &part.args[..])
        else {
            return None;
        };
        let (key, filtered) = (&args[0], Filtered::of(body));
        let emitted = Emitted::of(steps(filtered.body))
            .filter(|emitted| emitted.args == [origin.get(), end.get()])?;
        let to = self.names.set();
        let (narrow, others) = filtered.narrow(to, *end, self.sites, self.names);
        if args[1] != origin.get() || key.names(origin.id) || !others.is(1) {
            return None;
        }
        let padded = |row: &[Entry]| {
            Entry::list(
                row.iter().chain(std::iter::repeat(&table.default)).take(self.sites).cloned(),
            )
        };
        let rows: Vec<_> = table.rows.iter().map(|row| padded(row)).collect();
        let default =
            if key.is_within(0, rows.len() as i32 - 1) { rows[0].clone() } else { padded(&[]) };
        let everywhere = SetSource::Fixed(Shared::new(vec![(0..self.sites as i32).collect()]));
        let emit = emitted.as_one(
            Op::EmitSteps { point: emitted.point, from, to },
            [key.clone().look_up(rows, default)],
        );
        Some(to.scope(sequence([
            Code::from(0).inside(Op::Combine(to, Combine::Replace, everywhere)),
            narrow,
            emit,
        ])))
    }
}

/// The slides along `rays`, if `body` offers the empty sites of each and perhaps an enemy's after.
fn slides(ray: Local, rays: &Code, body: &Code) -> Option<Code> {
    let (Op::Block(label), [Code { op: Op::ForItems(to), args }]) = (&body.op, &body.args[..])
    else {
        return None;
    };
    let (walk, is_blocked) = (steps(&args[1]), Array::Occupied.contains(*to));
    let stop = walk.iter().position(|step| *step == when(is_blocked.clone(), label.leave()))?;
    let emitted = Emitted::of(&walk[stop + 1..]).filter(|_| args[0] == ray.get())?;
    let in_place = emitted.is_in_place(*to, 0)?;
    let mut mover = None;
    body.visit(&mut |node| mover = mover.or(matches!(node.op, Op::Mover(_)).then_some(node)));
    let capture = mover.map(|mover| {
        let is_enemy = is_blocked.and(!owned_by(mover.clone(), &to.get()));
        when(is_enemy, sequence(walk[stop + 1..].iter().cloned().chain([label.leave()])))
    });
    let captures = stop > 0;
    (!captures || walk[..stop] == *capture.as_slice()).then(|| {
        let from = if in_place { 0.into() } else { emitted.args[0].clone() };
        emitted
            .as_one(Op::EmitRays { point: emitted.point, in_place, captures }, [from, rays.clone()])
    })
}
