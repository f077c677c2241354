//! Moves along a ray or a track.

use pocketlud_engine::MoveKind;
use pocketlud_geometry::Direction;
use pocketlud_ir::{Action, Array, Code, Local, OFF, choose, nothing, pseudo_move, sequence, when};
use pocketlud_language::Result;

use super::carry::Carrier;
use super::track_slide::{is_all_tracks, slide_along};
use crate::declaration::{Match, Noun, ludemes};
use crate::effects::act;
use crate::lower::{Directions, Lower, Meaning, Reach, series};
use crate::ludemes::parts::directions::directions_or_adjacent;
use crate::ludemes::parts::pieces::{kinds, piece_numbers};
use crate::ludemes::parts::travel::Part;

/// Farther than any ray goes.
pub(super) const FAR: i32 = i16::MAX as i32;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// Moves a piece along a ray over the sites `between`, by default empty ones, or onto the first that `to` accepts.
    /// `(move Slide Diagonal (to if:(is Enemy (who at:(to))) (apply (remove (to)))))`
    moves "(move Slide [from] [track=string] [direction] [between] [to] [stack:bool] [then])" [Slide]
        needs |stack, track: Items| [
            Choice,
            Stacking(stack),
            Names(Noun::Track, Match::Whole, track) if !is_all_tracks(track),
        ]
    /// A slide, as an effect or a question.
    /// `(sites To (slide (from (last To)) Orthogonal))`
    moves "(slide [from] [track=string] [direction] [between] [to] [stack:bool] [then])" [Slide]
        needs |stack, track: Items| [
            Stacking(stack),
            Names(Noun::Track, Match::Whole, track) if !is_all_tracks(track),
        ]
        as SlideArgs { call, from, track, direction, between, to, stack } => slide;
    /// Puts a piece on a site that can be seen from another, by default the last move's end. As in Ludii, `between` counts for nothing.
    /// `(move Shoot (piece "Dot0"))`
    moves "(move Shoot piece [from] [absolute] [between] [to] [then])" [Place]
        needs |piece| [Choice, Names(Noun::Piece, Match::Whole, kinds(piece))]
        as ShootArgs { piece, from, absolute, to } => shoot;
}

impl<'a> SlideArgs<'a> {
    pub(super) fn carrier(&self) -> Carrier<'a> {
        Carrier::new(self.call, self.from, self.to, self.stack)
    }
}

fn slide(cx: &mut Lower, args: &SlideArgs) -> Result<Code> {
    if let Some(track) = args.track {
        return slide_along(cx, args, track);
    }
    let (least, most) = args.between.range(cx, (OFF, FAR))?;
    args.from.each_origin(cx, |cx, from| {
        let directions = directions_or_adjacent(cx, args.direction, &from)?;
        let mut uncut = |cx: &mut Lower, rays| {
            along_rays(cx, args, &from, rays, [&least, &most], !most.is(FAR))
        };
        if let Some(moves) =
            directions.point_by_point(cx, &from, Reach::Rays { shortest: 1 }, &mut uncut)?
        {
            return Ok(moves);
        }
        let longest = most.constant().unwrap_or(FAR).max(0) as usize;
        let shortest = least.constant().unwrap_or(1).max(1) as usize;
        let rays = directions.rays_between(cx, &from, shortest, longest);
        along_rays(cx, args, &from, rays, [&least, &most], most.constant().is_none())
    })
}

/// The slides of `least` to `most` steps along `rays`, which may be longer if it `may_go_too_far`.
fn along_rays(
    cx: &mut Lower,
    args: &SlideArgs,
    from: &Code,
    rays: Code,
    [least, most]: [&Code; 2],
    may_go_too_far: bool,
) -> Result<Code> {
    let (passage, arrival) = (args.between, args.to);
    series::each_ray(cx, rays, |cx, ray| {
        let (steps, sites) = (cx.names.bounded((1, FAR)), series::of_list(cx, ray.clone()));
        let is_far_enough = steps.get().at_least(least);
        let is_too_far = if may_go_too_far { steps.get().greater(most) } else { false.into() };
        let counts = is_far_enough.constant().is_none() || may_go_too_far;
        let behind = Behind::new(cx, arrival);
        let walk = cx.finds(|cx, stop| {
            series::each(cx, sites, |cx, to| {
                cx.with(
                    |scope| (scope.to, scope.between) = (to.clone(), to.clone()),
                    |cx| {
                        let arrive = |cx: &mut Lower| {
                            let travel = pseudo_move(
                                MoveKind::Travel,
                                from,
                                &to,
                                actions(cx, args, from, &ray)?,
                            );
                            Ok(when(arrival.effect_condition(cx)?, travel))
                        };
                        let stops = behind.seen_by(cx, |cx| {
                            let stops = arrival.condition(cx, false)?.and(is_far_enough.clone());
                            if stops.is(0) {
                                return Ok(nothing());
                            }
                            Ok(when(stops, sequence([arrive(cx)?, stop.clone()])))
                        })?;
                        let is_open = passage.condition(cx, cx.board.is_empty(&to))?;
                        Ok(sequence([
                            when(is_too_far, stop.clone()),
                            stops,
                            when(!is_open, stop),
                            when(is_far_enough, arrive(cx)?),
                            behind.pass(&to),
                            if counts { steps.increase(1) } else { nothing() },
                        ]))
                    },
                )
            })
        })?;
        Ok(steps.scope(1, behind.around(cx, walk)))
    })
}

/// The site before the present one of a ray, which a `(to ...)` that ends the ray sees as `(between)`.
struct Behind(Option<Local>);

impl Behind {
    fn new(cx: &mut Lower, arrival: Part) -> Self {
        Self(arrival.reads_between(cx).then(|| cx.names.local()))
    }

    fn seen_by(
        &self,
        cx: &mut Lower,
        lower: impl FnOnce(&mut Lower) -> Result<Code>,
    ) -> Result<Code> {
        match self.0 {
            Some(site) => cx.with_between(&site.get(), lower),
            None => lower(cx),
        }
    }

    fn pass(&self, site: &Code) -> Code {
        self.0.map_or_else(nothing, |behind| behind.set(site))
    }

    fn around(&self, cx: &Lower, walk: Code) -> Code {
        match self.0 {
            Some(site) => site.scope(&cx.scope.between, walk),
            None => walk,
        }
    }
}

/// The actions of a slide along `ray` to the present `(to)`.
fn actions(cx: &mut Lower, args: &SlideArgs, from: &Code, ray: &Code) -> Result<Code> {
    let (passage, arrival, to) = (args.between, args.to, cx.scope.to.clone());
    let each_passed = |cx: &mut Lower, act: &dyn Fn(&mut Lower, Code) -> Result<Code>| {
        let site = cx.site_local();
        let action = act(cx, site.get())?;
        if action.is_nothing() {
            return Ok(action);
        }
        cx.finds(|_, arrived| {
            Ok(site.over_items(ray.clone(), choose(site.get().equals(&to), arrived, action)))
        })
    };
    let on_the_way = each_passed(cx, &|cx, site| passage.pass(cx, &site))?;
    let mut steps =
        vec![on_the_way, arrival.bare_effect(cx)?, args.carrier().carry(cx, from, &to)?];
    if let Some(trail) = passage.trail {
        let leave = |cx: &mut Lower, site: Code| {
            let piece = cx.code(trail)?;
            Ok(act(cx, Action::Place, [site, piece, 1.into()]))
        };
        steps.extend([leave(cx, from.clone())?, each_passed(cx, &leave)?]);
    }
    Ok(sequence(steps))
}

fn shoot(cx: &mut Lower, args: &ShootArgs) -> Result<Code> {
    let (piece, arrival) = (piece_numbers(cx, args.piece)?.pop().unwrap_or(OFF.into()), args.to);
    args.from.region(cx, Array::LastTo.get())?.each(cx, |cx, from| {
        let rays = Directions::absolute(cx, vec![args.absolute.unwrap_or(Direction::Adjacent)])
            .rays(cx, &from, usize::MAX);
        series::each_ray(cx, rays, |cx, ray| {
            let (sites, behind) = (series::of_list(cx, ray), Behind::new(cx, arrival));
            let walk = cx.finds(|cx, stop| {
                series::each(cx, sites, |cx, to| {
                    let is_open = behind.seen_by(cx, |cx| {
                        cx.with_to(&to, |cx| arrival.condition(cx, cx.board.is_empty(&to)))
                    })?;
                    let exists = Code::from(!piece.is(OFF));
                    let place = act(cx, Action::Place, [to.clone(), piece, 1.into()]);
                    let place = when(exists, pseudo_move(MoveKind::Place, &to, &to, place));
                    Ok(sequence([when(!is_open, stop), place, behind.pass(&to)]))
                })
            })?;
            Ok(behind.around(cx, walk))
        })
    })
}
