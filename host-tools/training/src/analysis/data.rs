//! The games as rows of numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::Points;
use crate::Error;
use crate::Experiment;
use crate::candidate::{Candidate, SEARCHES};
use crate::concepts::GameConcepts;
use crate::heuristics::Finding;
use crate::ledger::{Ledger, Trial};
use pocketlud_arena::mean;

/// Fewer games cannot fill the clusters and the folds.
const MIN_GAMES: usize = 6;

/// A utility in the Kilothon for each of [`SEARCHES`].
pub(crate) type Utilities = [f64; SEARCHES.len()];

/// The games that have results for every search.
pub(crate) struct Data {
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
    /// A search's final, where it played one, stands for its short matches.
    pub(super) fn new(
        concepts: &[GameConcepts],
        ledger: &Ledger,
        findings: &BTreeMap<String, Finding>,
    ) -> Result<Self, Error> {
        let mut data = Self::of_short_matches(concepts, ledger, findings)?;
        for (index, game) in data.games.iter().enumerate() {
            for (search, result) in results(Experiment::Finals, game, ledger, findings).enumerate()
            {
                if let Some((mean, _)) = result {
                    (data.utilities[index][search], data.unbiased[index][search]) = (mean, mean);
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
        let measured = concepts.iter().filter_map(|game| {
            let (mut means, mut unbiased) = (Utilities::default(), Utilities::default());
            for (search, result) in results(Experiment::Agents, game, ledger, findings).enumerate()
            {
                (means[search], unbiased[search]) = result?;
            }
            Some((game.clone(), (means, unbiased)))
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
        Ok(Self { games, columns, image_columns, values, utilities, unbiased })
    }

    /// The mean unbiased utility of each search in these games.
    pub(crate) fn mean_utilities(&self, games: &[usize]) -> Utilities {
        std::array::from_fn(|search| mean(games.iter().map(|&game| self.unbiased[game][search])))
    }
}

/// For each search, its mean utility and that of its first match, if it has played.
fn results(
    experiment: Experiment,
    game: &GameConcepts,
    ledger: &Ledger,
    findings: &BTreeMap<String, Finding>,
) -> impl Iterator<Item = Option<(f64, f64)>> {
    let terms = findings[&game.goal].terms();
    SEARCHES.into_iter().map(move |search| {
        let trial = Trial::new(experiment, &game.game, &Candidate::trained(search, &terms));
        ledger.mean(&trial).zip(ledger.round(&trial, 0))
    })
}
