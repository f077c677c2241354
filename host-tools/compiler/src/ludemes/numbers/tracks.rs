//! Sites along tracks.

use pocketlud_geometry::Track;
use pocketlud_language::{Call, Error, Result, ludemes};

use crate::ir::{Arithmetic, Code, OFF, choose, when};
use crate::lower::{Lower, Tracks, give};
use crate::ludemes::ToCode;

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
}

fn named(cx: &mut Lower, call: &Call) -> Result<Tracks> {
    let (owner, name) = (cx.arg_or(call, "of", 0)?, call.string("name"));
    let matches = |track: &Track, owner: usize| match name {
        Some(name) => track.name.contains(name) && (owner == 0 || track.owner == owner),
        None => track.owner == owner || track.owner == 0,
    };
    Ok(Tracks::choose(cx, owner, &[&matches, &|_, _| true]))
}

fn step_along(cx: &mut Lower, call: &Call) -> Result<Code> {
    let owner = cx.arg_or(call, "of", cx.mover())?;
    let is_named =
        |track: &Track| call.string("name").is_some_and(|name| track.name.contains(name));
    let tracks = Tracks::choose(
        cx,
        owner,
        &[
            &|track, owner| is_named(track) && track.owner == owner,
            &|track, _| is_named(track),
            &|track, owner| track.owner == owner,
            &|track, _| track.owner == 0,
        ],
    );
    if tracks.candidates().any(crosses_itself) {
        return Err(Error::unsupported(call.span, "moving along a track that crosses itself"));
    }
    let from = cx.arg_or(call, "from", cx.scope.from.clone())?;
    let steps = cx.arg(call, "steps")?;
    let steps = if steps.bounds().0 < 0 { steps.arithmetic(Arithmetic::Maximum, 0) } else { steps };
    // A site that is not on the track counts as just past its end, which on a loop is its start.
    const FAR: i32 = 16_000;
    if tracks.candidates().all(|track| !track.looped) {
        return Ok(tracks.site_at(tracks.index_of(from, FAR) + steps));
    }
    let period = tracks.fact(FAR.into(), |track| {
        if track.looped { track.steps.len().max(1).into() } else { (2 * FAR).into() }
    });
    let absent = tracks.fact(FAR.into(), |track| if track.looped { 0.into() } else { FAR.into() });
    let index = cx.bind(tracks.index_of(from, OFF), |_, index| {
        Ok(choose(index.clone().less(0), absent, index))
    })?;
    Ok(tracks.site_at((index + steps) % period))
}

fn crosses_itself(track: &Track) -> bool {
    let mut sites: Vec<_> = track.steps.iter().map(|step| step.site).collect();
    sites.dedup();
    sites.sort_unstable();
    !track.looped && sites.windows(2).any(|pair| pair[0] == pair[1])
}

fn first_site(cx: &mut Lower, call: &Call) -> Result<Code> {
    let (tracks, from) = (named(cx, call)?, cx.arg_or(call, "from", OFF)?);
    let first = cx.bind(from, |_, from| {
        Ok(choose(from.clone().equals(OFF), 0, tracks.index_of(from, OFF)))
    })?;
    cx.bind(first, |cx, first| {
        let indices = cx.counting(&first, tracks.len() + &first);
        let sites = cx.each(indices, |_, index| Ok(give(tracks.site_at(index % tracks.len()))))?;
        let sites =
            cx.filter(sites, |cx, site| cx.with_to(&site, |cx| cx.arg_or(call, "if", true)))?;
        cx.first(when(first.at_least(0), sites), OFF)
    })
}
