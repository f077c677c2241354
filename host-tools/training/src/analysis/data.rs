//! The games as rows of numbers.

use std::collections::{BTreeMap, BTreeSet};

use pocketlud_tables::Configuration;

use super::Points;
use crate::Error;
use crate::Experiment;
use crate::candidate::{CONFIGURATIONS, Candidate};
use crate::concepts::GameConcepts;
use crate::heuristics::Finding;
use crate::ledger::{Ledger, Trial};
use pocketlud_arena::mean;

/// Fewer games cannot fill the clusters and the folds.
const MIN_GAMES: usize = 6;

/// A utility in the Kilothon for each of [`Data::configurations`].
pub(crate) type Utilities = Vec<f64>;

/// The games that have results for every configuration.
pub(crate) struct Data {
    /// Those that were played. Results from before one was added still stand for the others.
    pub(crate) configurations: Vec<Configuration>,
    pub(crate) games: Vec<GameConcepts>,
    /// The names of the concepts that tell some of the games apart.
    pub(crate) columns: Vec<String>,
    /// So many of the first columns are in a game's image. The rest come from playouts.
    pub(crate) image_columns: usize,
    pub(crate) values: Points,
    pub(crate) utilities: Vec<Utilities>,
    /// The same from the first of the short matches alone, since luck decides who plays more.
    pub(crate) unbiased: Vec<Utilities>,
}

impl Data {
    /// A configuration's final, where it played one, stands for its short matches.
    pub(super) fn new(
        concepts: &[GameConcepts],
        ledger: &Ledger,
        findings: &BTreeMap<String, Finding>,
    ) -> Result<Self, Error> {
        let mut data = Self::of_short_matches(concepts, ledger, findings)?;
        for (row, game) in data.games.iter().enumerate() {
            for (column, &configuration) in data.configurations.iter().enumerate() {
                if let Some(mean) =
                    ledger.mean(&trial(Experiment::Finals, game, configuration, findings))
                {
                    (data.utilities[row][column], data.unbiased[row][column]) = (mean, mean);
                }
            }
        }
        Ok(data)
    }

    pub(super) fn of_short_matches(
        concepts: &[GameConcepts],
        ledger: &Ledger,
        findings: &BTreeMap<String, Finding>,
    ) -> Result<Self, Error> {
        let result = |game: &GameConcepts, configuration| {
            let trial = trial(Experiment::Agents, game, configuration, findings);
            ledger.mean(&trial).zip(ledger.round(&trial, 0))
        };
        let played =
            |configuration| concepts.iter().filter_map(|game| result(game, configuration)).count();
        let most = CONFIGURATIONS.into_iter().map(played).max().unwrap_or(0);
        let mut configurations = CONFIGURATIONS.to_vec();
        configurations.retain(|&configuration| 2 * played(configuration) >= most);
        let measured = concepts.iter().filter_map(|game| {
            let results = configurations.iter().map(|&configuration| result(game, configuration));
            Some((game.clone(), results.collect::<Option<(Utilities, Utilities)>>()?))
        });
        let (games, (utilities, unbiased)): (Vec<_>, (Vec<_>, Vec<_>)) = measured.unzip();
        if games.len() < MIN_GAMES {
            return Err(Error::Fit(format!(
                "it needs results of the stage `agents` in {MIN_GAMES} games, and has them in {}",
                games.len()
            )));
        }
        let value =
            |game: &GameConcepts, name: &str| game.features.get(name).max(game.playouts.get(name));
        let varying = |names: BTreeSet<&String>| {
            let varies = |name: &&String| {
                games.iter().any(|game| value(game, name) != value(&games[0], name))
            };
            Vec::from_iter(names.into_iter().filter(varies).cloned())
        };
        let mut columns = varying(games.iter().flat_map(|game| game.features.0.keys()).collect());
        let image_columns = columns.len();
        columns.extend(varying(games.iter().flat_map(|game| game.playouts.0.keys()).collect()));
        if columns.len() < 2 {
            return Err(Error::Fit("the games have the same concepts".to_owned()));
        }
        let values = games
            .iter()
            .map(|game| columns.iter().map(|name| value(game, name) as f64).collect())
            .collect();
        Ok(Self { configurations, games, columns, image_columns, values, utilities, unbiased })
    }

    /// The mean unbiased utility of each configuration in these games.
    pub(crate) fn mean_utilities(&self, games: &[usize]) -> Utilities {
        let mean = |column: usize| mean(games.iter().map(|&game| self.unbiased[game][column]));
        (0..self.configurations.len()).map(mean).collect()
    }
}

fn trial(
    experiment: Experiment,
    game: &GameConcepts,
    configuration: Configuration,
    findings: &BTreeMap<String, Finding>,
) -> Trial {
    let candidate = Candidate::trained(configuration, &findings[&game.goal].terms());
    Trial::new(experiment, &game.game, &candidate)
}
