//! Sites along tracks.

use pocketlud_geometry::Track;
use pocketlud_language::{Call, Result, ludemes};

use crate::lower::{Lower, Tracks, give};
use crate::ludemes::ToCode;
use pocketlud_ir::{Arithmetic, Code, OFF, choose, when};

/// A place beyond the end of any track.
const FAR: i32 = 16_000;

ludemes! {
    pub(super) static LUDEMES: ToCode;

    /// The site so many steps along a track: `End` at its end, and `Off` past that.
    int "(trackSite Move [from:int] [of=role|who] [name=string] steps:int)" [Track] => step_along;
    /// The first site of a track, from a given one on, for which a condition holds as `(to)`.
    int "(trackSite FirstSite [of=role|who] [name=string] [from:int] [if:bool])" [Track] => first_site;
    /// The last site of a track.
    int "(trackSite EndSite [of=role|who] [name=string])" [Track] => |cx, call| {
        Ok(named(cx, call)?.fact(OFF.into(), |track| track.steps.last().map_or(OFF, |step| step.site).into()))
    };
    /// The steps along a track from one site to another, or -1.
    int "(count StepsOnTrack [of=role|who] [name=string] from=int to=int)" [Track] => count_steps;
}

fn named(cx: &mut Lower, call: &Call) -> Result<Tracks> {
    let (owner, name) = (cx.arg_or(call, "of", 0)?, call.string("name"));
    let matches = |track: &Track, owner: usize| match name {
        Some(name) => track.name.contains(name) && (owner == 0 || track.owner == owner),
        None => track.owner == owner || track.owner == 0,
    };
    Ok(Tracks::choose(cx, owner, &[&matches, &|_, _| true]))
}

/// The track along which the pieces of `owner` move.
fn travelled(cx: &Lower, call: &Call, owner: &Code) -> Tracks {
    let is_named =
        |track: &Track| call.string("name").is_some_and(|name| track.name.contains(name));
    Tracks::choose(
        cx,
        owner.clone(),
        &[
            &|track, owner| is_named(track) && track.owner == owner,
            &|track, _| is_named(track),
            &|track, owner| track.owner == owner,
            &|track, _| track.owner == 0,
        ],
    )
}

fn step_along(cx: &mut Lower, call: &Call) -> Result<Code> {
    let owner = cx.arg_or(call, "of", cx.mover())?;
    let tracks = travelled(cx, call, &owner);
    let from = cx.arg_or(call, "from", cx.scope.from.clone())?;
    let steps = cx.arg(call, "steps")?;
    let steps = if steps.bounds().0 < 0 { steps.arithmetic(Arithmetic::Maximum, 0) } else { steps };
    // A site that is not on the track counts as just past its end, which on a loop is its start.
    if tracks.candidates().all(|track| !track.looped) {
        return Ok(tracks.site_at(cx.place_on_track(&tracks, owner, from, FAR) + steps));
    }
    let place = if tracks.candidates().all(|track| track.looped) {
        tracks.index_of(from, 0)
    } else {
        let absent = tracks.fact(FAR.into(), |track| if track.looped { 0 } else { FAR }.into());
        let place = cx.place_on_track(&tracks, owner, from, OFF);
        cx.names.bind(place, |_, place| choose(place.clone().less(0), absent, place))
    };
    let period = tracks.fact(FAR.into(), |track| {
        if track.looped { track.steps.len().into() } else { (2 * FAR).into() }
    });
    Ok(tracks.site_at((place + steps) % period))
}

fn first_site(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (tracks, from) = (named(cx, call)?, cx.arg_or(call, "from", OFF)?);
    let first = cx
        .names
        .bind(from, |_, from| choose(from.clone().equals(OFF), 0, tracks.index_of(from, OFF)));
    cx.bind(first, |cx, first| {
        let places = cx.counting(&first, tracks.len() + &first);
        let sites = cx.each(places, |_, place| Ok(give(tracks.site_at(place % tracks.len()))))?;
        let sites =
            cx.filter(sites, |cx, site| cx.with_to(&site, |cx| cx.arg_or(call, "if", true)))?;
        cx.first(when(first.at_least(0), sites), OFF)
    })
}

/// The count goes on from the track's start, unless the track crosses itself.
fn count_steps(cx: &mut Lower, call: &Call) -> Result<Code> {
    let owner = cx.arg_or(call, "of", cx.mover())?;
    let (tracks, from) = (travelled(cx, call, &owner), cx.arg(call, "from")?);
    let (first, goal) = (cx.names.local(), cx.names.local());
    let start = cx.place_on_track(&tracks, owner, from, 0);
    let most = if tracks.may_cross() { tracks.len() - first } else { tracks.len() };
    let counts = cx.counting(0, most);
    let arrivals = cx.filter(counts, |_, steps| {
        Ok(tracks.site_at((steps + first) % tracks.len()).equals(goal))
    })?;
    Ok(first.scope(start, goal.scope(cx.arg(call, "to")?, cx.first(arrivals, OFF)?)))
}
