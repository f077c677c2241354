//! Jumps over other pieces.

use pocketlud_engine::MoveKind;
use pocketlud_ir::{Arithmetic, Code, Op, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::Result;

use super::carry::Carrier;
use crate::declaration::ludemes;
use crate::lower::{Directions, Lower, Meaning, Reach, are_apart, give, series, sites_by_contents};
use crate::ludemes::parts::directions::directions_or_adjacent;
use crate::ludemes::parts::travel::Part;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves a piece over the hurdles `between`. With `(apply if:...)` in `to`, it must land where that holds.
    /// `(move Hop (between if:(is Enemy (who at:(between))) (apply (remove (between)))) (to
    /// if:(is Empty (to))))`
    moves "(move Hop [from] [direction] [between] to [stack:bool] [then])" [Hop]
        needs |stack| [Choice, Stacking(stack)]
    /// A hop, as an effect or a question.
    /// `(can Move (hop (from (last To)) (between if:(is Occupied (between))) (to if:(is Empty
    /// (to)))))`
    moves "(hop [from] [direction] [between] to [stack:bool] [then])" [Hop]
        needs |stack| [Stacking(stack)]
        as HopArgs { call, from, direction, between, to, stack } => hop;
}

struct Hop<'a> {
    args: HopArgs<'a>,
    hurdle: Part<'a>,
    arrival: Part<'a>,
    from: Code,
    /// How many open sites may lie before the hurdles, and after the first landing site.
    before: Code,
    after: Code,
    fewest_hurdles: Code,
    most_hurdles: Code,
}

fn hop(cx: &mut Lower, args: &HopArgs) -> Result<Code> {
    let (hurdle, arrival) = (args.between, args.to);
    let (before, after) = (cx.code_or(hurdle.before, 0)?, cx.code_or(hurdle.after, 0)?);
    let (fewest_hurdles, most_hurdles) = hurdle.range(cx, (1, 1))?;
    args.from.each_origin(cx, |cx, from| {
        let directions = directions_or_adjacent(cx, args.direction, &from)?;
        let hop =
            Hop { args: *args, hurdle, arrival, from, before, after, fewest_hurdles, most_hurdles };
        if !cx.optimise || hop.fewest_hurdles != hop.most_hurdles {
            return hop.moves(cx, &directions);
        }
        cx.bind(hop.most_hurdles.clone(), |cx, count| {
            Hop { fewest_hurdles: count.clone(), most_hurdles: count, ..hop }.moves(cx, &directions)
        })
    })
}

impl Hop<'_> {
    fn moves(&self, cx: &mut Lower, directions: &Directions) -> Result<Code> {
        let reach = (self.before.clone() + &self.most_hurdles + &self.after + 1).constant();
        let longest = reach.and_then(|reach| reach.try_into().ok()).unwrap_or(usize::MAX);
        let mut along =
            |cx: &mut Lower, rays| series::each_ray(cx, rays, |cx, ray| self.along(cx, &ray));
        let hops = match directions.point_by_point(
            cx,
            &self.from,
            Reach::Rays { shortest: 2 },
            &mut along,
        )? {
            Some(hops) => hops,
            None => {
                let rays = directions.rays_between(cx, &self.from, 2, longest);
                self.by_sets(cx, &rays)?.map_or_else(|| along(cx, rays), Ok)?
            }
        };
        if self.fewest_hurdles.clone().equals(0).is(0) {
            return Ok(hops);
        }
        let neighbours = directions.steps(cx, &self.from);
        let neighbours = series::of_list(cx, neighbours);
        let steps = series::each(cx, neighbours, |cx, to| {
            Ok(when(self.is_open(cx, &to)?, self.move_to(cx, &to, nothing())?))
        })?;
        Ok(sequence([
            when(self.fewest_hurdles.clone().equals(0), steps),
            when(self.most_hurdles.clone().greater(0), hops),
        ]))
    }

    /// The hops over an exact number of hurdles as one operation on sets, if only the contents of
    /// sites make a hurdle, and passing one does nothing.
    fn by_sets(&self, cx: &mut Lower, rays: &Code) -> Result<Option<Code>> {
        let count = &self.most_hurdles;
        let is_exact = *count == self.fewest_hurdles && !count.is(1) && count.bounds().1 > 0;
        let is_direct =
            self.before.is(0) && self.after.is(0) && !self.arrival.has_effect_condition();
        if !(cx.optimise && is_exact && is_direct && are_apart(rays)) {
            return Ok(None);
        }
        let (passed, to) = (cx.site_local(), cx.names.bounded((0, cx.board.last_ray_site())));
        let landing = cx.with_between(&passed.get(), |cx| {
            Ok(when(self.is_open(cx, &to.get())?, self.move_to(cx, &to.get(), give(passed))?))
        })?;
        let is_idle =
            !landing.names(passed.id) && self.hurdle.pass(cx, &passed.get())?.is_nothing();
        let hurdles = sites_by_contents(cx, |cx, site| self.is_hurdle(cx, site))?;
        let Some((hurdles, _)) = hurdles.filter(|_| is_idle) else {
            return Ok(None);
        };
        let code = hurdles.with_set(cx, |cx, hurdles| {
            let set = cx.names.set();
            let find = Code::new(Op::Landings { set, hurdles }, [rays.clone(), count.clone()]);
            Ok(set.scope(sequence([find, to.over_members(set, landing)])))
        });
        code.map(Some)
    }

    fn is_hurdle(&self, cx: &mut Lower, site: &Code) -> Result<Code> {
        cx.with_between(site, |cx| self.hurdle.condition(cx, !self.hurdle.is_given()))
    }

    fn is_open(&self, cx: &mut Lower, site: &Code) -> Result<Code> {
        cx.with_to(site, |cx| self.arrival.condition(cx, true))
    }

    /// Finds the first hurdle of `ray`.
    fn along(&self, cx: &mut Lower, ray: &Code) -> Result<Code> {
        if self.before.is(0) {
            let first = cx.names.bounded((0, cx.board.last_ray_site()));
            let hops = match self.is_short() {
                true => self.just_over(cx, ray, &first.get())?,
                false => self.over(cx, ray, &0.into(), &first.get())?,
            };
            let hops = when(self.is_hurdle(cx, &first.get())?, hops);
            return Ok(first.scope(ray.item(0), hops));
        }
        let (index, sites) = (cx.names.local(), series::of_list(cx, ray.clone()));
        let search = cx.finds(|cx, done| {
            series::each(cx, sites, |cx, site| {
                let hops = sequence([self.over(cx, ray, &index.get(), &site)?, done.clone()]);
                let is_blocked = index
                    .get()
                    .at_least(&self.before)
                    .or(!cx.with_between(&site, |cx| self.is_open(cx, &site))?);
                Ok(sequence([
                    when(self.is_hurdle(cx, &site)?, hops),
                    when(is_blocked, done),
                    index.increase(1),
                ]))
            })
        })?;
        Ok(index.scope(0, search))
    }

    /// Whether it passes one hurdle and lands right behind it.
    fn is_short(&self) -> bool {
        self.fewest_hurdles.is(1)
            && self.most_hurdles.is(1)
            && self.after.is(0)
            && !self.arrival.has_effect_condition()
    }

    fn just_over(&self, cx: &mut Lower, ray: &Code, hurdle: &Code) -> Result<Code> {
        let to = cx.names.bounded((0, cx.board.last_ray_site()));
        let landing = cx.with_between(hurdle, |cx| {
            Ok(when(self.is_open(cx, &to.get())?, self.move_to(cx, &to.get(), give(hurdle))?))
        })?;
        Ok(to.scope(ray.item(1), landing))
    }

    /// Hops over as many as it may of the hurdles that start with `first`, at `start` of `ray`.
    fn over(&self, cx: &mut Lower, ray: &Code, start: &Code, first: &Code) -> Result<Code> {
        if self.most_hurdles.is(1) && self.fewest_hurdles.is(1) {
            return cx.with_between(first, |cx| self.land(cx, ray, start.clone() + 1, give(first)));
        }
        let (end, last) = (cx.names.local(), cx.names.local());
        let goes_on = cx.bind(ray.item(end), |cx, site| {
            Ok(site.clone().at_least(0).and(self.is_hurdle(cx, &site)?))
        })?;
        let measure =
            (end.get() - start).less(&self.most_hurdles).and(goes_on).repeat(end.increase(1));
        let indices = series::counting(cx, start, last);
        let hurdles = series::each(cx, indices, |_, index| Ok(give(ray.item(index))))?;
        let landings = cx.with_between(first, |cx| self.land(cx, ray, last.get(), hurdles))?;
        let fewest = self.fewest_hurdles.clone().arithmetic(Arithmetic::Maximum, 0);
        Ok(end.scope(
            start.clone() + 1,
            sequence([measure, last.over_range(start.clone() + fewest, end.get() + 1, landings)]),
        ))
    }

    /// Lands at `first` of `ray`, or as far after it as it may.
    fn land(&self, cx: &mut Lower, ray: &Code, first: Code, hurdles: Code) -> Result<Code> {
        let indices = if self.after.is(0) {
            give(first)
        } else {
            series::counting(cx, &first, first.clone() + &self.after + 1)
        };
        cx.finds(|cx, stop| {
            series::each(cx, indices, |cx, index| {
                let is_on_ray = self.before.is(0) && index.is(1);
                let to = cx
                    .names
                    .bounded((if is_on_ray { 0 } else { i32::MIN }, cx.board.last_ray_site()));
                let (when_open, when_closed) = if self.arrival.has_effect_condition() {
                    let stops_here =
                        cx.with_to(&to.get(), |cx| self.arrival.effect_condition(cx))?;
                    (nothing(), when(stops_here, self.move_to(cx, &to.get(), nothing())?))
                } else {
                    (self.move_to(cx, &to.get(), hurdles)?, nothing())
                };
                let landing = choose(
                    self.is_open(cx, &to.get())?,
                    when_open,
                    sequence([when_closed, stop.clone()]),
                );
                Ok(to.scope(ray.item(index), sequence([when(to.get().less(0), stop), landing])))
            })
        })
    }

    fn move_to(&self, cx: &mut Lower, to: &Code, hurdles: Code) -> Result<Code> {
        cx.with_to(to, |cx| {
            let captures = series::each(cx, hurdles, |cx, site| self.hurdle.pass(cx, &site))?;
            let actions = sequence([
                captures,
                self.arrival.bare_effect(cx)?,
                Carrier::new(self.args.call, self.args.from, self.args.to, self.args.stack)
                    .carry(cx, &self.from, to)?,
            ]);
            Ok(pseudo_move(MoveKind::Travel, &self.from, to, actions))
        })
    }
}
