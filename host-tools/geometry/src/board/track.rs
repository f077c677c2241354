//! Paths that pieces and seeds follow.

use pocketlud_language::{Call, Error, Result, Term};

use crate::arguments::flag;
use crate::limits::{MAX_TRACK_STEPS, at_most};
use crate::number::{count, dim};
use crate::{Direction, Sites};

/// The site past the end of a track, where pieces are borne off.
const END: i32 = -2;

/// A named path over the board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Track {
    /// Its name, which need not be unique.
    pub name: String,
    /// The player whose track it is, or 0.
    pub owner: usize,
    /// Whether its first step follows its last.
    pub looped: bool,
    /// Whether it may only be followed forwards.
    pub directed: bool,
    /// Its steps in order. A site may come more than once.
    pub steps: Vec<TrackStep>,
}

/// One place on a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TrackStep {
    /// The site as written: one of the board, one of a hand, or -2 for `End`.
    pub site: i32,
    /// The site of the next step, or -1 if there is none.
    pub next: i32,
    /// The place of the next step in [`Track::steps`], or -1 if there is none.
    pub next_index: i32,
    /// How many more times the site was written in a row, which marks a bump after it.
    pub bump: usize,
}

impl Track {
    pub(super) fn build(call: &Call, sites: &Sites) -> Result<Self> {
        let path = call.required("path")?;
        let visited = match path.string() {
            Some(text) => follow(text, path, sites)?,
            None => path.items().iter().map(dim).collect::<Result<_>>()?,
        };
        if visited.is_empty() {
            return Err(Error::invalid(path.span, "a track needs at least one site"));
        }
        let looped = flag(call, "loop", false);
        Ok(Self {
            name: call.string("name").unwrap_or_default().to_owned(),
            owner: call.arg("owner").map_or(Ok(0), owner)?,
            looped,
            directed: flag(call, "directed", false),
            steps: linked(&visited, looped),
        })
    }
}

fn owner(term: &Term) -> Result<usize> {
    match term.word() {
        Some(role) => Ok(role.trim_start_matches(char::is_alphabetic).parse().unwrap_or(0)),
        None => Ok(count(term, 0)? as usize),
    }
}

/// The steps through `sites`, with repeats folded into bumps.
pub(super) fn linked(sites: &[i32], looped: bool) -> Vec<TrackStep> {
    let runs: Vec<&[i32]> = sites.chunk_by(i32::eq).collect();
    let step = |(index, run): (usize, &&[i32])| {
        let next = if index + 1 < runs.len() { Some(index + 1) } else { looped.then_some(0) };
        TrackStep {
            site: run[0],
            next: next.map_or(-1, |next| runs[next][0]),
            next_index: next.map_or(-1, |next| next as i32),
            bump: run.len() - 1,
        }
    };
    runs.iter().enumerate().map(step).collect()
}

/// The sites of a path such as "0,E,N1,W2,End": a number jumps to that site, and a
/// direction goes that many steps, or as far as it can.
fn follow(text: &str, path: &Term, sites: &Sites) -> Result<Vec<i32>> {
    let supported = sites.supported(Direction::All);
    let (mut visited, mut here) = (Vec::new(), None);
    for leg in text.split(',').map(str::trim).filter(|leg| !leg.is_empty()) {
        let wrong = |why: &str| Error::invalid(path.span, format!("`{leg}` in this track {why}"));
        let (word, digits) = leg.split_at(leg.trim_end_matches(|c: char| c.is_ascii_digit()).len());
        let number = (!digits.is_empty()).then(|| digits.parse::<u16>()).transpose();
        match (word, number.map_err(|_| wrong(&format!("passes the limit of {}", u16::MAX)))?) {
            ("End", None) => visited.push(END),
            ("", Some(site)) => {
                visited.push(site.into());
                here = Some(usize::from(site)).filter(|&site| site < sites.len());
            }
            (_, steps) => {
                let direction = Direction::from_word(word).filter(|way| supported.contains(way));
                let direction =
                    direction.ok_or_else(|| wrong("is not a direction of the board"))?;
                let from = here.ok_or_else(|| wrong("does not start from a site of the board"))?;
                for radial in sites.radials(from, direction) {
                    for &site in radial[1..].iter().take(steps.map_or(usize::MAX, usize::from)) {
                        visited.push(site as i32);
                        here = Some(site);
                    }
                }
            }
        }
        at_most(MAX_TRACK_STEPS, visited.len(), "steps on its tracks")?;
    }
    Ok(visited)
}
