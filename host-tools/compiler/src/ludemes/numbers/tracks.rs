//! Sites along tracks.

use pocketlud_geometry::Track;
use pocketlud_ir::{Arithmetic, Code, OFF, choose, when};
use pocketlud_language::{Result, Term};

use crate::declaration::{Match, Noun, ludemes};
use crate::lower::{Lower, Meaning, Tracks, give, place_on_track, series};

/// A place beyond the end of any track.
const FAR: i32 = 16_000;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The site so many steps along a track: `End` at its end, and `Off` past that.
    /// `(to (trackSite Move steps:(count Pips)))`
    int "(trackSite Move [from:int] [of=role|who] [name=string] steps:int)" [Track]
        needs |name: Items| [PlacesOnTracks, Names(Noun::Track, Match::Part, name)]
        as StepAlongArgs { from, of, name, steps } => step_along;
    /// The first site of a track, from a given one on, for which a condition holds as `(to)`.
    /// `(trackSite FirstSite Mover if:(is Occupied (to)))`
    int "(trackSite FirstSite [of=role|who] [name=string] [from:int] [if:bool])" [Track]
        needs |name: Items| [Names(Noun::Track, Match::Part, name)]
        as FirstSiteArgs { of, name, from, r#if } => first_site;
    /// The last site of a track.
    /// `(= (last To) (trackSite EndSite Mover))`
    int "(trackSite EndSite [of=role|who] [name=string])" [Track]
        needs |name: Items| [Names(Noun::Track, Match::Part, name)]
        => |cx, of, name| {
            Ok(named(cx, of, name)?
                .fact(OFF.into(), |track| track.steps.last().map_or(OFF, |step| step.site).into()))
        };
    /// The steps along a track from one site to another, or -1.
    /// `(count StepsOnTrack Mover (from) (to))`
    int "(count StepsOnTrack [of=role|who] [name=string] from=int to=int)" [Track]
        needs |name: Items| [PlacesOnTracks, Names(Noun::Track, Match::Part, name)]
        as StepsOnTrackArgs { of, name, from, to } => count_steps;
}

fn named(cx: &mut Lower, owner: Option<&Term>, name: Option<&str>) -> Result<Tracks> {
    let owner = cx.code_or(owner, 0)?;
    let matches = |track: &Track, owner: usize| match name {
        Some(name) => track.name.contains(name) && (owner == 0 || track.owner == owner),
        None => track.owner == owner || track.owner == 0,
    };
    Ok(Tracks::choose(cx, owner, &[&matches, &|_, _| true]))
}

/// The track along which the pieces of `owner` move.
fn travelled(cx: &Lower, name: Option<&str>, owner: &Code) -> Tracks {
    let is_named = |track: &Track| name.is_some_and(|name| track.name.contains(name));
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

fn step_along(cx: &mut Lower, args: &StepAlongArgs) -> Result<Code> {
    let owner = cx.code_or(args.of, cx.mover())?;
    let tracks = travelled(cx, args.name, &owner);
    let from = cx.code_or(args.from, cx.scope.from.clone())?;
    let steps = cx.code(args.steps)?;
    let steps = if steps.bounds().0 < 0 { steps.arithmetic(Arithmetic::Maximum, 0) } else { steps };
    // A site that is not on the track counts as just past its end, which on a loop is its start.
    if tracks.candidates().all(|track| !track.looped) {
        return Ok(tracks.site_at(place_on_track(cx, &tracks, owner, from, FAR) + steps));
    }
    let place = if tracks.candidates().all(|track| track.looped) {
        tracks.index_of(from, 0)
    } else {
        let absent = tracks.fact(FAR.into(), |track| if track.looped { 0 } else { FAR }.into());
        let place = place_on_track(cx, &tracks, owner, from, OFF);
        cx.names.bind(place, |_, place| choose(place.clone().less(0), absent, place))
    };
    let period = tracks.fact(FAR.into(), |track| {
        if track.looped { track.steps.len().into() } else { (2 * FAR).into() }
    });
    Ok(tracks.site_at((place + steps) % period))
}

fn first_site(cx: &mut Lower, args: &FirstSiteArgs) -> Result<Code> {
    let (tracks, from) = (named(cx, args.of, args.name)?, cx.code_or(args.from, OFF)?);
    let first = cx
        .names
        .bind(from, |_, from| choose(from.clone().equals(OFF), 0, tracks.index_of(from, OFF)));
    cx.bind(first, |cx, first| {
        let places = series::counting(cx, &first, tracks.len() + &first);
        let sites =
            series::each(cx, places, |_, place| Ok(give(tracks.site_at(place % tracks.len()))))?;
        let sites = series::filter(cx, sites, |cx, site| {
            cx.with_to(&site, |cx| cx.code_or(args.r#if, true))
        })?;
        series::first(cx, when(first.at_least(0), sites), OFF)
    })
}

/// The count goes on from the track's start, unless the track crosses itself.
fn count_steps(cx: &mut Lower, args: &StepsOnTrackArgs) -> Result<Code> {
    let owner = cx.code_or(args.of, cx.mover())?;
    let (tracks, from) = (travelled(cx, args.name, &owner), cx.code(args.from)?);
    let (first, goal) = (cx.names.local(), cx.names.local());
    let start = place_on_track(cx, &tracks, owner, from, 0);
    let most = if tracks.may_cross() { tracks.len() - first } else { tracks.len() };
    let counts = series::counting(cx, 0, most);
    let arrivals = series::filter(cx, counts, |_, steps| {
        Ok(tracks.site_at((steps + first) % tracks.len()).equals(goal))
    })?;
    Ok(first.scope(start, goal.scope(cx.code(args.to)?, series::first(cx, arrivals, OFF)?)))
}
