//! The folder that training keeps its data in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pocketlud_engine::Game;
use pocketlud_tables::Configuration;
use rayon::prelude::*;

use super::analysis::finalists;
use super::candidate::{CONFIGURATIONS, Candidate};
use super::concepts::GameConcepts;
use super::experiment::Bench;
use super::heuristics::Finding;
use super::ledger::{Ledger, Recorder};
use super::{Analysis, Experiment, Schedule, gains, heuristics};
use crate::Error;
use pocketlud_arena::kilothon::Event;
use pocketlud_arena::store::{self, Locked};
use pocketlud_arena::{Panic, guard, parallel, seed};

const CONCEPTS_FILE: &str = "concepts.csv";

/// The concepts of some games, and the results of matches in them.
#[derive(Clone, Debug)]
pub struct Study {
    folder: PathBuf,
}

impl Study {
    /// The study in `folder`, which need not exist yet.
    pub fn at(folder: impl AsRef<Path>) -> Self {
        Self { folder: folder.as_ref().to_owned() }
    }

    /// Measures the concepts of named games, and adds them to those of any others.
    ///
    /// It gives the games that could not be measured, each with the reason.
    pub fn measure(&self, games: &[(&Event, Game<'_>)]) -> Result<Vec<(String, Error)>, Error> {
        fs::create_dir_all(&self.folder).map_err(|error| Error::in_file(&self.folder, error))?;
        let file = Locked::<GameConcepts>::open(self.folder.join(CONCEPTS_FILE))?;
        let (mut measured, mut refused) = (Vec::new(), Vec::new());
        for (name, row) in
            parallel::map(games, |(event, game)| (&event.name, measure(&event.name, game)))
        {
            match row {
                Ok(row) => measured.push(row),
                Err(error) => refused.push((name.clone(), error)),
            }
        }
        let all = file.rows().iter().cloned().chain(measured);
        let all = BTreeMap::from_iter(all.map(|row| (row.game.clone(), row)));
        file.replace(all.into_values())?;
        Ok(refused)
    }

    /// Plays what is missing of an experiment, on all cores, and tells `on_game` how each went.
    ///
    /// A game that the engine or an agent fails or panics in does not stop the others.
    pub fn run(
        &self,
        experiment: Experiment,
        games: &[(&Event, Game<'_>)],
        schedule: Schedule,
        on_game: impl Fn(&str, Option<Error>) + Sync,
    ) -> Result<(), Error> {
        let concepts = self.concepts()?;
        let recorder = Recorder::open(&self.folder, schedule.shard)?;
        let ledger = Ledger::read(&self.folder)?;
        let findings = heuristics::findings(&concepts, &ledger);
        let finalists = match experiment {
            Experiment::Finals => finalists(&concepts, &ledger, &findings)?,
            _ => BTreeMap::new(),
        };
        let mut games = games.to_vec();
        games.retain(|(event, _)| schedule.shard.is_none_or(|shard| shard.holds(&event.name)));
        games.sort_by_cached_key(|(event, _)| lot(&event.name));
        games.into_iter().par_bridge().try_for_each(|(event, game)| {
            let name = &event.name;
            let Some(GameConcepts { goal, .. }) = concepts.iter().find(|row| row.game == *name)
            else {
                // Either the stage was not run for this game, or it left the game out.
                on_game(name, Some(measure(name, &game).err().ok_or_else(|| self.lacks(name))?));
                return Ok(());
            };
            let ahead =
                concepts.iter().filter(|row| row.goal == *goal && lot(&row.game) < lot(name));
            let rounds = if ahead.count() < schedule.games_per_goal { schedule.rounds } else { 0 };
            let bench = Bench { experiment, event, game, ledger: &ledger, recorder: &recorder };
            let candidates = candidates(experiment, &findings[goal], finalists.get(name));
            match guard(|| bench.run(&candidates, rounds)).map_err(fault).flatten() {
                Err(error @ Error::Arena(pocketlud_arena::Error::File { .. })) => {
                    return Err(error);
                }
                outcome => on_game(name, outcome.err()),
            }
            Ok(())
        })
    }

    /// Gathers the results of all shards in one sorted file.
    pub fn merge(&self) -> Result<(), Error> {
        Ledger::merge(&self.folder)
    }

    /// Fits everything to the two files. It plays no match and needs no game.
    pub fn analyse(&self) -> Result<Analysis, Error> {
        Analysis::new(&self.concepts()?, &Ledger::read(&self.folder)?)
    }

    fn concepts(&self) -> Result<Vec<GameConcepts>, Error> {
        let path = self.folder.join(CONCEPTS_FILE);
        let mut concepts = store::read::<GameConcepts>(&path)?;
        // The folds and the forest depend on the order, which a spreadsheet may have changed.
        concepts.sort_by(|a, b| a.game.cmp(&b.game));
        concepts.dedup();
        if let Some(pair) = concepts.windows(2).find(|pair| pair[0].game == pair[1].game) {
            return Err(Error::in_file(&path, format!("{} has two different rows", pair[0].game)));
        }
        if concepts.is_empty() { Err(self.lacks("any game")) } else { Ok(concepts) }
    }

    fn lacks(&self, game: &str) -> Error {
        let cause = format!("it lacks the concepts of {game}: run the stage `concepts` first");
        Error::in_file(&self.folder.join(CONCEPTS_FILE), cause)
    }
}

fn measure(name: &str, game: &Game<'_>) -> Result<GameConcepts, Error> {
    guard(|| GameConcepts::measure(name, game)).map_err(fault)?
}

fn fault(panic: Panic) -> Error {
    Error::Arena(panic.into())
}

/// Games are played in the order of their lots, so that a run that is cut short is a fair sample.
fn lot(game: &str) -> u64 {
    seed::of_name(seed::of_name(0, "lot"), game)
}

fn candidates(
    experiment: Experiment,
    finding: &Finding,
    finalists: Option<&[Configuration; 2]>,
) -> Vec<Candidate> {
    let terms = finding.terms();
    let trained = |&configuration: &Configuration| Candidate::trained(configuration, &terms);
    match experiment {
        Experiment::Terms => heuristics::singles(),
        Experiment::Pairs => finding.pairs.iter().map(|(pair, _)| pair.clone()).collect(),
        Experiment::Agents => CONFIGURATIONS.iter().map(trained).collect(),
        Experiment::Gains => gains::candidates(&terms),
        Experiment::Finals => finalists.into_iter().flatten().map(trained).collect(),
    }
}
