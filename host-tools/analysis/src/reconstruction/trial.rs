//! Finding the completions that run, and merging those that play alike.

use std::collections::BTreeMap;

use pocketlud_compiler::{Settings, compile};
use pocketlud_language::Source;
use rayon::prelude::*;

use super::Search;
use super::behaviour::fingerprint;
use super::completion::Completion;
use super::partial::Partial;
use crate::Error;

const MAX_TRIED: usize = 800;
/// Completions are tried so many at a time, whatever the number of threads.
const BATCH: usize = 16;
/// For each finalist that is wanted: enough different games, and enough that play at all.
const DISTINCT: usize = 2;
const PLAYABLE: usize = 6;

/// Completions that play alike. The first is the best supported.
pub(super) struct Group<'a> {
    pub completions: Vec<&'a Completion<'a>>,
    /// Their share of the support of all that play.
    pub support: f64,
}

pub(super) struct Trial<'a> {
    /// At least one, the best supported first.
    pub groups: Vec<Group<'a>>,
    pub tried: usize,
    pub playable: usize,
}

impl<'a> Trial<'a> {
    pub fn run(
        partial: &Partial<'_>,
        completions: &'a [Completion<'a>],
        search: &Search<'_>,
        finalists: usize,
    ) -> Result<Self, Error> {
        let mut trial = Self { groups: Vec::new(), tried: 0, playable: 0 };
        let (mut by_behaviour, mut failures) = (BTreeMap::new(), Vec::new());
        for batch in completions[..completions.len().min(MAX_TRIED)].chunks(BATCH) {
            let results: Vec<_> =
                batch.par_iter().map(|it| behaviour(&it.source(partial), search)).collect();
            trial.tried += batch.len();
            for (completion, result) in batch.iter().zip(results) {
                let Ok(behaviour) = result.map_err(|error| failures.push(error)) else { continue };
                let group = *by_behaviour.entry(behaviour).or_insert(trial.groups.len());
                if group == trial.groups.len() {
                    trial.groups.push(Group { completions: Vec::new(), support: 0.0 });
                }
                trial.groups[group].completions.push(completion);
                trial.groups[group].support += completion.support;
                trial.playable += 1;
            }
            if trial.groups.len() / DISTINCT >= finalists || trial.playable / PLAYABLE >= finalists
            {
                break;
            }
        }
        if trial.groups.is_empty() {
            let (file, cause) =
                (partial.source.name().to_owned(), commonest(failures).map(Box::new));
            return Err(Error::NoCandidate { file, tried: trial.tried, cause });
        }
        let whole: f64 = trial.groups.iter().map(|group| group.support).sum();
        trial.groups.iter_mut().for_each(|group| group.support /= whole);
        trial.groups.sort_by(|one, other| other.support.total_cmp(&one.support));
        Ok(trial)
    }
}

fn behaviour(source: &Source, search: &Search<'_>) -> Result<u64, Error> {
    let settings = Settings { variant: search.variant.clone(), ..Settings::default() };
    let compiled = compile(source, search.catalog.library(), &settings)?;
    fingerprint(compiled.game(), search.seed)
        .map_err(|error| Error::in_game(source.name())(error.into()))
}

/// A fault of the author's own text is the one that most completions meet.
fn commonest(failures: Vec<Error>) -> Option<Error> {
    // A filling moves what follows it on its line, so the place is left out.
    let cause = |error: &Error| match error {
        Error::Description(report) => {
            report.summary().split_once(": ").unwrap_or_default().1.to_owned()
        }
        other => other.to_string(),
    };
    let causes = Vec::from_iter(failures.iter().map(cause));
    let count = |index: &usize| causes.iter().filter(|&other| *other == causes[*index]).count();
    let index = (0..causes.len()).rev().max_by_key(count)?;
    failures.into_iter().nth(index)
}
