//! The folder that training keeps its data in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pocketlud_engine::Game;
use rayon::prelude::*;

use super::candidate::{Candidate, SEARCHES};
use super::concepts::GameConcepts;
use super::experiment::Bench;
use super::ledger::{Appender, Ledger};
use super::{Analysis, Experiment, Plan, heuristics, store};
use crate::Error;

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
    pub fn measure(&self, games: &[(&str, Game<'_>)]) -> Result<(), Error> {
        fs::create_dir_all(&self.folder).map_err(|error| Error::in_file(&self.folder, error))?;
        let path = self.folder.join(CONCEPTS_FILE);
        let measured = games.par_iter().map(|(name, game)| GameConcepts::measure(name, game));
        let measured = measured.collect::<Result<Vec<_>, _>>()?;
        let all = store::read::<GameConcepts>(&path)?.into_iter().chain(measured);
        store::write(
            &path,
            BTreeMap::from_iter(all.map(|row| (row.game.clone(), row))).into_values(),
        )
    }

    /// Plays what is missing of an experiment, on all cores, and tells `on_game` how each went.
    ///
    /// A game that the engine or an agent fails in does not stop the others.
    pub fn run(
        &self,
        experiment: Experiment,
        games: &[(&str, Game<'_>)],
        plan: Plan,
        on_game: impl Fn(&str, Option<Error>) + Sync,
    ) -> Result<(), Error> {
        let concepts = self.concepts()?;
        let appender = Appender::open(&self.folder, plan.shard)?;
        let ledger = Ledger::read(&self.folder)?;
        let findings = heuristics::findings(&concepts, &ledger);
        let is_mine = |(name, _): &&(&str, _)| plan.shard.is_none_or(|shard| shard.holds(name));
        games.par_iter().with_max_len(1).filter(is_mine).try_for_each(|&(name, game)| {
            let row = concepts.iter().find(|row| row.game == name);
            let finding = &findings[&row.ok_or_else(|| self.lacks(name))?.goal];
            let candidates = match experiment {
                Experiment::Terms => heuristics::singles(),
                Experiment::Pairs => finding.pairs.iter().map(|(pair, _)| pair.clone()).collect(),
                Experiment::Agents => {
                    SEARCHES.map(|search| Candidate::trained(search, &finding.terms())).into()
                }
            };
            let bench = Bench { experiment, name, game, ledger: &ledger, appender: &appender };
            match bench.run(&candidates, plan.rounds) {
                Err(error @ Error::File { .. }) => return Err(error),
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
        let concepts = store::read(&self.folder.join(CONCEPTS_FILE))?;
        if concepts.is_empty() { Err(self.lacks("any game")) } else { Ok(concepts) }
    }

    fn lacks(&self, game: &str) -> Error {
        let cause = format!("it lacks the concepts of {game}: run the stage `concepts` first");
        Error::in_file(&self.folder.join(CONCEPTS_FILE), cause)
    }
}
