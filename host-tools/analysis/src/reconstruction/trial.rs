//! Finding the completions that run, and merging those that play alike.

use std::collections::BTreeMap;

use pocketlud_arena::{Playouts, parallel, sort};
use pocketlud_compiler::{Settings, compile};

use super::Search;
use super::behaviour::{BRIEF, THOROUGH, fingerprint};
use super::completion::Completion;
use super::layout::Layout;
use super::task::Task;
use crate::Error;

/// Completions are tried so many at a time, whatever the number of threads.
const BATCH: usize = 6;
/// For each finalist that is wanted, so many that play at all are enough.
const PLAYABLE: usize = 3;
/// A graft is dead if some seat never gets so many moves.
const LIVELY: usize = 3;
/// The odds of a game that does not play like its family, or leaves its hands idle.
const UNLIKE_FAMILY: f64 = 0.01;

/// Completions that play alike. The first is the best supported.
pub(super) struct Group<'a> {
    pub completions: Vec<&'a Completion<'a>>,
    /// Their share of the support of all that play.
    pub support: f64,
    /// What games of its class do, and whether it does that.
    pub mark: Option<(&'static str, bool)>,
    pub ply_work: usize,
    /// Whether it starts with pieces in a hand, and never uses them.
    is_wasteful: bool,
}

pub(super) struct Trial<'a> {
    /// At least one, the best supported first.
    pub groups: Vec<Group<'a>>,
    pub tried: usize,
    pub playable: usize,
}

enum Outcome {
    Plays {
        behaviour: u64,
        mark: Option<(&'static str, bool)>,
        ply_work: usize,
        is_wasteful: bool,
    },
    /// The indices of the constraints.
    Breaks(Vec<usize>),
    IsDead,
}

impl<'a> Trial<'a> {
    /// Tries them in order, until more than the `finalists` play in different ways.
    pub fn run(
        task: &Task<'_>,
        completions: &'a [Completion<'a>],
        search: &Search<'_>,
        finalists: usize,
    ) -> Result<Self, Error> {
        let mut trial = Self { groups: Vec::new(), tried: 0, playable: 0 };
        let (mut by_behaviour, mut failures, mut breaches) =
            (BTreeMap::new(), Vec::new(), Vec::new());
        for batch in completions.chunks(BATCH) {
            let results = parallel::map(batch, |it| outcome(it, task, search));
            trial.tried += batch.len();
            for (completion, result) in batch.iter().zip(results) {
                match result {
                    Ok(Outcome::Plays { behaviour, mark, ply_work, is_wasteful }) => {
                        let group = *by_behaviour.entry(behaviour).or_insert(trial.groups.len());
                        if group == trial.groups.len() {
                            trial.groups.push(Group {
                                completions: Vec::new(),
                                support: 0.0,
                                mark,
                                ply_work,
                                is_wasteful,
                            });
                        }
                        trial.groups[group].enter(completion);
                        trial.playable += 1;
                    }
                    Ok(Outcome::Breaks(broken)) => breaches.push(broken),
                    Ok(Outcome::IsDead) => {}
                    Err(error) => failures.push(error),
                }
            }
            let typical = trial.groups.iter().filter(|it| it.is_typical()).count();
            if typical > finalists || trial.playable / PLAYABLE >= finalists {
                break;
            }
        }
        if trial.groups.is_empty() {
            let (file, tried) = (task.partial.source.name().to_owned(), trial.tried);
            let Some(broken) = breaches.into_iter().min_by_key(Vec::len) else {
                return Err(Error::NoCandidate {
                    file,
                    tried,
                    cause: commonest(failures).map(Box::new),
                });
            };
            let constraints = broken.iter().map(|&it| task.evidence.constraints[it].to_string());
            return Err(Error::Unmet { file, constraints: constraints.collect() });
        }
        let whole: f64 = trial.groups.iter().map(|group| group.support).sum();
        trial.groups.iter_mut().for_each(|group| group.support /= whole);
        sort::falling(&mut trial.groups, |it| it.support);
        Ok(trial)
    }
}

impl<'a> Group<'a> {
    fn is_typical(&self) -> bool {
        self.mark.is_none_or(|mark| mark.1) && !self.is_wasteful
    }

    fn enter(&mut self, completion: &'a Completion<'a>) {
        self.completions.push(completion);
        self.support += completion.support * if self.is_typical() { 1.0 } else { UNLIKE_FAMILY };
    }
}

fn outcome(
    completion: &Completion<'_>,
    task: &Task<'_>,
    search: &Search<'_>,
) -> Result<Outcome, Error> {
    let (source, variant) = completion.source(task);
    let settings = Settings { variant, ..Settings::default() };
    let compiled = pocketlud_catalog::Error::contain(source.name(), || {
        Ok::<_, Error>(compile(&source, search.catalog.library(), &settings)?)
    })?;
    let Some(layout) = Layout::of(compiled) else { return Ok(Outcome::IsDead) };
    let broken = task.evidence.broken_by(&layout);
    if !broken.is_empty() {
        return Ok(Outcome::Breaks(broken));
    }
    let playouts =
        Playouts { seed: search.seed, ..if completion.graft.is_some() { BRIEF } else { THOROUGH } };
    let (behaviour, seen) = fingerprint(layout.compiled.game(), layout.points.len(), playouts)
        .map_err(|error| Error::in_game(source.name())(error.into()))?;
    if completion.graft.is_some() && seen.liveliness < LIVELY {
        return Ok(Outcome::IsDead);
    }
    Ok(Outcome::Plays {
        behaviour,
        ply_work: seen.ply_work,
        is_wasteful: !seen.has_entered && layout.count(|pile| !layout.is_on_board(pile.site)) > 0,
        mark: task.evidence.mark_of_family(&layout, &seen),
    })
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
