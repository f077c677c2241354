//! The games as rows of numbers.

use std::collections::{BTreeMap, BTreeSet};

use super::Points;
use crate::Error;
use crate::estimate::mean;
use crate::training::Experiment;
use crate::training::candidate::{Candidate, SEARCHES};
use crate::training::concepts::GameConcepts;
use crate::training::heuristics::Finding;
use crate::training::ledger::Ledger;

/// Fewer games cannot fill the clusters and the folds.
const LEAST_GAMES: usize = 6;

/// A utility against UCT for each of [`SEARCHES`].
pub(in crate::training) type Utilities = [f64; SEARCHES.len()];

/// The games that have results for every search.
pub(in crate::training) struct Data {
    pub(in crate::training) games: Vec<GameConcepts>,
    /// The names of the concepts that tell some of the games apart.
    pub(in crate::training) columns: Vec<String>,
    /// So many of the first columns are in a game's image. The rest come from playouts.
    pub(in crate::training) image_columns: usize,
    pub(in crate::training) values: Points,
    pub(in crate::training) utilities: Vec<Utilities>,
}

impl Data {
    pub(super) fn new(
        concepts: &[GameConcepts],
        ledger: &Ledger,
        findings: &BTreeMap<String, Finding>,
    ) -> Result<Self, Error> {
        let measured = concepts
            .iter()
            .filter_map(|game| Some((game.clone(), utilities(game, ledger, findings)?)));
        let (games, utilities): (Vec<_>, Vec<_>) = measured.unzip();
        if games.len() < LEAST_GAMES {
            return Err(Error::Fit(format!(
                "it needs results of the stage `agents` in {LEAST_GAMES} games, and has them in {}",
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
        Ok(Self { games, columns, image_columns, values, utilities })
    }

    /// The mean utility of each search in these games.
    pub(in crate::training) fn mean_utilities(&self, games: &[usize]) -> Utilities {
        std::array::from_fn(|search| mean(games.iter().map(|&game| self.utilities[game][search])))
    }
}

fn utilities(
    game: &GameConcepts,
    ledger: &Ledger,
    findings: &BTreeMap<String, Finding>,
) -> Option<Utilities> {
    let terms = findings[&game.goal].terms();
    let mut utilities = Utilities::default();
    for (utility, search) in utilities.iter_mut().zip(SEARCHES) {
        let candidate = Candidate::trained(search, &terms);
        if candidate != Experiment::Agents.baseline() {
            let rounds = ledger.utilities(Experiment::Agents, &game.game, &candidate.to_string());
            *utility = mean(Some(rounds).filter(|rounds| !rounds.is_empty())?);
        }
    }
    Some(utilities)
}
