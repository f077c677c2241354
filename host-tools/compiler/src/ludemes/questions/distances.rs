//! Distances in steps: over the bare board, or by a step that has a condition.

use std::collections::HashMap;

use pocketlud_engine::format::Combine;
use pocketlud_geometry::{Direction, Sites};
use pocketlud_ir::{Arithmetic, Code, Entry, choose, sequence, when};
use pocketlud_language::{Error, Result, Span, Term};

use crate::declaration::ludemes;
use crate::lower::{Directions, INFINITY, Lower, Meaning, Region, by_site, give, series};
use crate::ludemes::moves::travel::StepArgs;
use crate::ludemes::parts::directions::{directions_or_adjacent, facing};
use crate::ludemes::parts::ranges::range;
use crate::quirks::one_distance_table;

/// The most sites for which the distances of all pairs are worked out at compile time.
const MAX_TABLED_SITES: usize = 512;
/// The most entries that the lists of the sites at a distance may have together.
const MAX_LISTED: usize = 4096;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The fewest steps from a site to another, or to any of a region.
    /// `(count Steps Orthogonal (last To) (sites Top))`
    int "(count Steps [siteType] [relation] [step=moves] origin=int goal=int|region)"
        needs |relation, step| [
            Distances(relation.unwrap_or(Direction::Adjacent)) if step.is_none(),
        ]
        as CountStepsArgs { span, relation, step, origin, goal } => count_steps;

    /// The sites that are so many steps from another.
    /// `(sites Distance from:(last To) (exact 2))`
    region "(sites Distance [siteType] [relation] [step=moves] from:int range)"
        needs |relation, step| [
            Distances(relation.unwrap_or(Direction::Adjacent)) if step.is_none(),
        ]
        as SitesAtDistanceArgs { span, relation, step, from, range } => sites_at_distance;
}

/// How to get from a site to the next.
#[derive(Clone, Copy)]
enum Stepping<'a> {
    Free(Direction),
    Step { direction: Option<&'a Term>, condition: Option<&'a Term> },
}

impl<'a> Stepping<'a> {
    fn of(
        cx: &mut Lower,
        relation: Option<Direction>,
        step: Option<&'a Term>,
        span: Span,
    ) -> Result<Self> {
        let Some(step) = step else {
            let relation = relation.unwrap_or(Direction::Adjacent);
            return Ok(Self::Free(one_distance_table::relation(cx, relation, span)));
        };
        match step.call().and_then(StepArgs::of) {
            Some(step) => Ok(Self::Step { direction: step.direction, condition: step.to.r#if }),
            None => Err(Error::invalid(step.span, "a `step` is needed here")),
        }
    }

    /// The series of the sites one step from `from`, for the piece on `origin`.
    fn steps(self, cx: &mut Lower, origin: &Code, from: &Code) -> Result<Code> {
        let direction = match self {
            Self::Free(relation) => {
                let list = Directions::absolute(cx, vec![relation]).steps(cx, from);
                return Ok(series::of_list(cx, list));
            }
            Self::Step { direction, .. } => direction,
        };
        let heading = facing(cx, origin);
        let directions = cx.with(
            |scope| (scope.from, scope.heading) = (from.clone(), Some(heading)),
            |cx| directions_or_adjacent(cx, direction, from),
        )?;
        let list = directions.steps(cx, from);
        Ok(series::of_list(cx, list))
    }

    fn allows(self, cx: &mut Lower, from: &Code, to: &Code) -> Result<Code> {
        let Self::Step { condition, .. } = self else { return Ok(true.into()) };

        cx.with_from(from, |cx| cx.with_to(to, |cx| cx.code_or(condition, true)))
    }

    /// Runs `visit` with each other site within `most` steps of `origin`, nearest first, and its distance.
    fn explore(
        self,
        cx: &mut Lower,
        origin: &Code,
        most: Code,
        visit: impl FnOnce(&mut Lower, Code, Code) -> Result<Code>,
    ) -> Result<Code> {
        let [reached, ring, next] = [(); 3].map(|()| cx.names.set());
        let distance = cx.names.bounded((1, i16::MAX.into()));
        let widen = Region::local(ring).each(cx, |cx, from| {
            let steps = self.steps(cx, origin, &from)?;
            series::each(cx, steps, |cx, to| {
                let is_new = (!reached.contains(&to)).and(self.allows(cx, &from, &to)?);
                let note = [reached.insert(&to), next.insert(&to), visit(cx, to, distance.get())?];
                Ok(when(is_new, sequence(note)))
            })
        })?;
        let round =
            [ring.combine(Combine::Replace, next), next.clear(), widen, distance.increase(1)];
        let goes_on = distance.get().at_most(most).and(next.size().greater(0));
        let search = sequence([
            next.clear(),
            next.insert(origin),
            reached.combine(Combine::Replace, next),
            distance.scope(1, goes_on.repeat(sequence(round))),
        ]);
        Ok(reached.scope(ring.scope(next.scope(search))))
    }
}

fn count_steps(cx: &mut Lower, args: &CountStepsArgs) -> Result<Code> {
    let (stepping, origin) =
        (Stepping::of(cx, args.relation, args.step, args.span)?, cx.code(args.origin)?);
    let goals = cx.region(args.goal)?;
    cx.bind(origin, |cx, origin| {
        if let Stepping::Free(relation) = stepping
            && let Some(distance) = tabled(cx, relation, &origin, &goals)?
        {
            return Ok(distance);
        }
        let search = |cx: &mut Lower, goals: Region| search(cx, stepping, &origin, goals);
        match goals {
            Region::One(goal) => cx.bind(goal, |cx, goal| search(cx, Region::one(goal))),
            Region::Fixed(_) => search(cx, goals),
            _ => goals.with_set(cx, |cx, goals| search(cx, Region::local(goals))),
        }
    })
}

/// The distance as it is found during the game.
fn search(cx: &mut Lower, stepping: Stepping, origin: &Code, goals: Region) -> Result<Code> {
    let hits = stepping.explore(cx, origin, INFINITY.into(), |cx, site, distance| {
        Ok(when(goals.clone().contains(cx, site)?, give(distance)))
    })?;
    let unreachable = if matches!(stepping, Stepping::Free(_)) { 0 } else { INFINITY };
    let is_there = origin.clone().less(0).or(goals.clone().contains(cx, origin.clone())?);
    Ok(choose(is_there.or(goals.is_empty(cx)?), 0, series::first(cx, hits, unreachable)?))
}

/// The distance from tables, if small ones can hold it.
fn tabled(
    cx: &mut Lower,
    relation: Direction,
    origin: &Code,
    goals: &Region,
) -> Result<Option<Code>> {
    let geometry = cx.board.geometry();
    let distances_from = |site: usize| {
        geometry
            .distances(site, relation)
            .into_iter()
            .map(|distance| distance.unwrap_or(0))
            .collect::<Vec<_>>()
    };
    match (origin.constant(), goals) {
        (Some(origin), Region::One(goal)) => {
            let distances = distances_from(origin as usize).into_iter().map(Entry::from);
            Ok(Some(goal.clone().look_up(distances.collect(), 0)))
        }
        _ if geometry.len() > MAX_TABLED_SITES => Ok(None),
        (_, Region::Fixed(goals)) => Ok(Some(by_site(cx, origin.clone(), 0, |site| {
            let distances = distances_from(site);
            goals
                .iter()
                .filter_map(|&goal| distances.get(goal as usize).copied())
                .min()
                .unwrap_or(0)
        }))),
        (_, Region::One(goal)) => {
            Ok(Offsets::of(&geometry, relation).map(|offsets| offsets.distance(origin, goal)))
        }
        _ => Ok(None),
    }
}

/// The distances of a board on which they depend only on the differences of rows and of columns.
struct Offsets {
    /// A number for each site, such that the difference of two gives those differences.
    places: Vec<i32>,
    distances: HashMap<i32, usize>,
}

impl Offsets {
    fn of(sites: &Sites, relation: Direction) -> Option<Self> {
        let (rows, columns) = (sites.rows().len(), sites.columns().len());
        if rows * columns > 4 * sites.len() {
            return None;
        }
        let place = |site| (sites.row(site) * 2 * columns + sites.column(site)) as i32;
        let places: Vec<_> = (0..sites.len()).map(place).collect();
        let mut distances = HashMap::new();
        for (site, from) in places.iter().enumerate() {
            for (distance, to) in sites.distances(site, relation).into_iter().zip(&places) {
                let known = *distances.entry((to - from).abs()).or_insert(distance?);
                (Some(known) == distance).then_some(())?;
            }
        }
        Some(Self { places, distances })
    }

    fn distance(&self, from: &Code, to: &Code) -> Code {
        // Sites off the board get places so far apart that the table has no entry for them.
        let span = self.distances.keys().max().map_or(0, |&most| most + 1);
        let last = self.places.iter().copied().max().unwrap_or(0);
        let places = || self.places.iter().copied().map(Entry::from).collect();
        let offset =
            to.clone().look_up(places(), -span) - from.clone().look_up(places(), last + span);
        let entry =
            |offset: i32| self.distances.get(&offset.abs()).map_or(0.into(), |&steps| steps.into());
        (offset + span).look_up((-span..span).map(entry).collect(), 0)
    }
}

fn sites_at_distance(cx: &mut Lower, args: &SitesAtDistanceArgs) -> Result<Region> {
    let (stepping, origin) =
        (Stepping::of(cx, args.relation, args.step, args.span)?, cx.code(args.from)?);
    let (least, most) = range(cx, args.range)?;
    if let (Stepping::Free(relation), Some(least), Some(most)) =
        (stepping, least.constant(), most.constant())
        && let Some(lists) = listed(&cx.board.geometry(), relation, least, most)
    {
        return Ok(Region::by_site(cx, origin, |site| lists[site].clone()));
    }
    let sites = cx.bind(origin, |cx, origin| {
        let is_possible = cx.board.sites().contains(cx, origin.clone())?;
        let search = cx.bind(least, |cx, least| {
            // A step is always taken once, and its origin never counts.
            let (most, has_origin) = match stepping {
                Stepping::Free(_) => (most, least.clone().equals(0)),
                Stepping::Step { .. } => (most.arithmetic(Arithmetic::Maximum, 1), false.into()),
            };
            let others = cx.bind(most, |cx, most| {
                stepping.explore(cx, &origin, most, |_, site, steps| {
                    Ok(when(steps.at_least(&least), give(site)))
                })
            })?;
            Ok(when(least.at_least(0), sequence([when(has_origin, give(&origin)), others])))
        })?;
        Ok(when(is_possible, search))
    })?;
    Ok(Region::gathered(sites))
}

/// For each site, those from `least` to `most` steps away, unless they are too many.
fn listed(sites: &Sites, relation: Direction, least: i32, most: i32) -> Option<Vec<Vec<usize>>> {
    let is_wanted = |steps: usize| least >= 0 && (least..=most).contains(&(steps as i32));
    let around = |site| {
        let distances = sites.distances(site, relation);
        (0..sites.len()).filter(|&other| distances[other].is_some_and(is_wanted)).collect()
    };
    let lists: Vec<Vec<_>> =
        (sites.len() <= MAX_TABLED_SITES).then(|| (0..sites.len()).map(around).collect())?;
    (lists.iter().map(Vec::len).sum::<usize>() <= MAX_LISTED).then_some(lists)
}
