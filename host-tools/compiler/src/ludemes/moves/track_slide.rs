//! Slides that follow a track.

use pocketlud_engine::MoveKind;
use pocketlud_geometry::Track;
use pocketlud_ir::{Code, Entry, OFF, choose, pseudo_move, sequence, when};
use pocketlud_language::{Result, Term};

use super::slide::{FAR, SlideArgs};
use crate::lower::{Lower, by_site};

/// Stands for every track. A slide along these must pass a bump before it can stop.
const ALL_TRACKS: &str = "AllTracks";

pub(super) fn is_all_tracks(track: &[Term]) -> bool {
    track.iter().any(|track| track.string() == Some(ALL_TRACKS))
}

pub(super) fn slide_along(cx: &mut Lower, args: &SlideArgs, name: &str) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let is_named = |track: &&Track| name == ALL_TRACKS || track.name == name;
    let tracks: Vec<_> = equipment.board.tracks().iter().filter(is_named).collect();

    args.from.each_origin(cx, |cx, from| {
        let paths = by_site(cx, from.clone(), Entry::empty_list(), |site| {
            Entry::list(tracks.iter().flat_map(|track| paths(track, site, name == ALL_TRACKS)))
        });
        let path = cx.names.local();
        Ok(path.over_items(paths, follow(cx, args, &from, path.get())?))
    })
}

/// For each time that `track` passes `site`: the fewest steps that a slide takes, then the sites ahead.
fn paths(track: &Track, site: usize, needs_bump: bool) -> impl Iterator<Item = Entry> {
    let len = track.steps.len();
    let starts = (0..len).filter(move |&start| track.steps[start].site == site as i32);
    starts.map(move |start| {
        let steps = track.steps.iter().cycle().skip(start).take(len - 1);
        let steps = steps.take_while(|step| step.next >= 0);
        let unbumped = steps.clone().take_while(|step| needs_bump && step.bump == 0).count();
        Entry::list(std::iter::once(unbumped as i32 + 1).chain(steps.map(|step| step.next)))
    })
}

fn follow(cx: &mut Lower, args: &SlideArgs, from: &Code, path: Code) -> Result<Code> {
    let passage = args.between;
    let (least, most) = passage.range(cx, (OFF, FAR))?;
    let (steps, to, end) = (cx.names.bounded((1, FAR)), cx.names.local(), cx.names.label());
    let visit = cx.with(
        |scope| (scope.to, scope.between) = (to.get(), to.get()),
        |cx| {
            let may_stop = steps.get().at_least(least).and(steps.get().at_least(path.item(0)));
            let stops = when(may_stop, stops(cx, args, from, end.leave())?);
            let is_open = passage.condition(cx, cx.board.is_empty(&to.get()))?;
            let is_over = to.get().less(0);
            Ok(sequence([when(is_over, end.leave()), stops, when(!is_open, end.leave())]))
        },
    )?;
    let step = sequence([to.scope(path.item(steps), visit), steps.increase(1)]);
    Ok(end.block(steps.scope(1, steps.get().at_most(most).repeat(step))))
}

/// The move that ends on the present `(to)`. One that the `(to ...)` accepts ends the path.
fn stops(cx: &mut Lower, args: &SlideArgs, from: &Code, leave: Code) -> Result<Code> {
    let (arrival, to) = (args.to, cx.scope.to.clone());
    let travel = |actions| pseudo_move(MoveKind::Travel, from, &to, actions);
    let capture =
        travel(sequence([arrival.bare_effect(cx)?, args.carrier().carry(cx, from, &to)?]));
    let quiet = when(arrival.effect_condition(cx)?, travel(args.carrier().carry(cx, from, &to)?));
    Ok(choose(arrival.condition(cx, false)?, sequence([capture, leave]), quiet))
}
