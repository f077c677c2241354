//! The shapes of loops that list moves along rays, for which the engine has single instructions.

use pocketlud_engine::format::{Combine, SLIDE_WORDS, set_words};

use super::emits::Emitted;
use super::filters::{Filtered, Loop};
use super::membership::owned_by;
use super::rows::{rays_of, slide_lines};
use crate::{
    Code, Dimensions, Local, Names, Op, Shared, SlideLine, StoredSet, any, nothing, sequence, when,
};

/// With more directions than this, a board is too irregular to try each from every site.
const MAX_LINES: usize = 12;

/// One instruction for `body`, if it lists the sites of each `ray` of `rays` up to one that stops it.
pub(super) fn slides(
    ray: Local,
    rays: &Code,
    body: &Code,
    dimensions: &Dimensions,
    names: &mut Names,
) -> Option<Code> {
    let walk = Walk::of(ray, body)?;
    lines(rays, dimensions.sites)
        .and_then(|lines| walk.by_sets(rays, lines, dimensions, names))
        .or_else(|| walk.by_rays(rays))
}

/// A walk along one ray.
struct Walk<'a> {
    code: &'a Code,
    to: Local,
    /// The condition on a last site, and what is done there.
    last: Option<(&'a Code, Code)>,
    /// The condition that stops it before a site, and what is done at each other one.
    is_blocked: Code,
    passing: Code,
}

impl<'a> Walk<'a> {
    fn of(ray: Local, code: &'a Code) -> Option<Self> {
        let (Op::Block(label), [Code { op: Op::ForItems(to), args }]) = (&code.op, &code.args[..])
        else {
            return None;
        };
        let mut steps = Some(args[1].steps()).filter(|_| args[0] == ray.get())?;
        let mut last = None;
        if let [condition, then, otherwise] = &steps.first()?.args[..]
            && let [listing @ .., leave] = then.steps()
            && steps[0].op == Op::If
            && otherwise.is_nothing()
            && !listing.is_empty()
            && *leave == label.leave()
        {
            (last, steps) = (Some((condition, sequence(listing.iter().cloned()))), &steps[1..]);
        }
        let (stop, passing) = steps.split_first()?;
        let condition = stop.args.first()?;
        let is_stop = |condition: &Code| *stop == when(condition.clone(), label.leave());
        let is_blocked = [condition.clone(), !condition.clone()].into_iter().find(is_stop)?;
        Some(Self { code, to: *to, last, is_blocked, passing: sequence(passing.iter().cloned()) })
    }

    /// Its move if it is a plain slide over empty sites, and the mover if it ends on an enemy too.
    fn plain(&self) -> Option<(Option<&'a Code>, Emitted<'_>)> {
        let emitted = Emitted::of(self.passing.steps())?;
        let is_occupied =
            Some(StoredSet::Occupied.contains(self.to)).filter(|test| *test == self.is_blocked)?;
        let Some((condition, listing)) = &self.last else { return Some((None, emitted)) };
        let mut mover = None;
        condition
            .visit(&mut |node| mover = mover.or(matches!(node.op, Op::Mover(_)).then_some(node)));
        let is_enemy = is_occupied.and(!owned_by(mover?.clone(), &self.to.get()));
        (**condition == is_enemy && *listing == self.passing).then_some((mover, emitted))
    }

    fn by_rays(&self, rays: &Code) -> Option<Code> {
        let (mover, emitted) = self.plain()?;
        let (in_place, captures) = (emitted.is_in_place(self.to, 0)?, mover.is_some());
        let from = if in_place { 0.into() } else { emitted.args[0].clone() };
        Some(
            emitted.as_one(
                Op::EmitRays { rule: emitted.rule, in_place, captures },
                [from, rays.clone()],
            ),
        )
    }

    fn by_sets(
        &self,
        rays: &Code,
        lines: Shared<Vec<Vec<SlideLine>>>,
        dimensions: &Dimensions,
        names: &mut Names,
    ) -> Option<Code> {
        let (to, at) = (self.to, Loop { site: self.to, code: self.code });
        let is_last = self.last.as_ref().map_or(false.into(), |last| last.0.clone());
        // Each kind of move, with the condition on the sites where it may end.
        let (is_stop, kinds) = match self.plain() {
            Some((Some(mover), _)) => (
                self.is_blocked.clone(),
                vec![(!owned_by(mover.clone(), &to.get()), &self.passing)],
            ),
            _ => {
                let passes = (!is_last.clone()).and(!self.is_blocked.clone());
                let last =
                    self.last.iter().map(|(condition, listing)| ((*condition).clone(), listing));
                (
                    any([is_last, self.is_blocked.clone()]),
                    last.chain([(passes, &self.passing)]).collect(),
                )
            }
        };
        let mut sites_where = |code: &Code| {
            let (set, filtered) = (names.set(), Filtered::of(code));
            let (narrow, others) = filtered.narrow(set, at, dimensions, names);
            let all = set.combine_fixed(Combine::Replace, (0..dimensions.sites as i32).collect());
            others.is(1).then(|| (set, sequence([all, narrow]), filtered.body.clone()))
        };
        let (stops, fill_stops, _) = sites_where(&when(is_stop, to.set(0)))?;
        let mut code = nothing();
        for (condition, listing) in kinds.into_iter().filter(|(_, listing)| !listing.is_nothing()) {
            let (ends, fill, listing) = sites_where(&when(condition, listing.clone()))?;
            let emitted = Emitted::of(listing.steps())?;
            let in_place = emitted
                .is_in_place(to, 0)
                .filter(|&in_place| in_place || emitted.args[0] == rays.args[1])?;
            let slides =
                Op::EmitSlides { rule: emitted.rule, stops, ends, in_place, lines: lines.clone() };
            code = sequence([
                code,
                ends.scope(sequence([fill, emitted.as_one(slides, rays.args.clone())])),
            ]);
        }
        Some(stops.scope(sequence([fill_stops, code])))
    }
}

/// For each key of `rays`, the lines that they make up, if the board is small and regular.
fn lines(rays: &Code, sites: usize) -> Option<Shared<Vec<Vec<SlideLine>>>> {
    let Op::Lookup(table) = &rays.op else { return None };
    let fits = set_words(sites) <= SLIDE_WORDS
        && table.row(0).len() <= sites
        && table.default.items().is_empty();
    let of_key = |key: usize| {
        let lines = slide_lines(sites, |site| rays_of(table.get(key as i32, site)))?;
        (lines.len() <= MAX_LINES && lines.iter().all(|line| line.step != 0)).then_some(lines)
    };
    fits.then(|| (0..table.rows.len()).map(of_key).collect()).flatten().map(Shared::new)
}
