//! All that is worked out from the concepts and the results, in the order of the modules' use:
//! the data set, its reduction, clusters, subsets, the selectors, and their cross-validation.

mod birch;
mod clusters;
mod data;
mod finalists;
mod reduction;
mod selectors;
mod subsets;
mod tree;
mod validation;

use std::borrow::Borrow;
use std::collections::BTreeMap;

pub(super) use self::clusters::{Clustering, Method, hierarchy};
pub(super) use self::data::Data;
pub(super) use self::finalists::finalists;
pub(super) use self::reduction::Reduction;
pub(super) use self::subsets::Subset;
pub(super) use self::tree::Tree;
pub(super) use self::validation::Validation;
use super::concepts::GameConcepts;
use super::gains::{self, Gain};
use super::heuristics::{self, Finding};
use super::ledger::Ledger;
use crate::Error;
use pocketlud_arena::Estimate;

/// A row of numbers for each game.
pub(super) type Points = Vec<Vec<f64>>;

/// The fitted tables, and the evidence for them.
pub struct Analysis {
    pub(super) rounds: usize,
    pub(super) findings: BTreeMap<String, Finding>,
    pub(super) gains: Vec<Gain>,
    pub(super) data: Data,
    pub(super) reduction: Reduction,
    /// By k-means on the reduced concepts.
    pub(super) clustering: Clustering,
    pub(super) subsets: Vec<Subset>,
    pub(super) validation: Validation,
    pub(super) tree: Tree,
}

impl Analysis {
    pub(super) fn new(concepts: &[GameConcepts], ledger: &Ledger) -> Result<Self, Error> {
        let findings = heuristics::findings(concepts, ledger);
        let data = Data::new(concepts, ledger, &findings)?;
        let reduction = Reduction::new(&data)?;
        let clustering = Clustering::new(Method::KMeans, &reduction.components)?;
        let everything = Vec::from_iter(0..data.games.len());
        Ok(Self {
            rounds: ledger.rounds(),
            subsets: subsets::compare(&data, &reduction)?,
            validation: Validation::new(&data, &clustering)?,
            tree: Tree::distil(&data, &selectors::forest(&data, &everything)?, &everything),
            gains: gains::measure(concepts, ledger, &findings),
            findings,
            data,
            reduction,
            clustering,
        })
    }

    /// The number of games that have results for every configuration.
    pub fn games(&self) -> usize {
        self.data.games.len()
    }

    /// Each way of picking a configuration, with its utility in games that it was not fitted to.
    pub fn selectors(&self) -> &[(&'static str, Estimate)] {
        &self.validation.selectors
    }

    /// What the decision tree scores above the best single configuration, in the same held-out games.
    pub fn tree_lead(&self) -> Estimate {
        self.validation.tree_lead
    }

    /// The utility of the best configuration in each game, which hindsight flatters.
    pub fn per_game_best(&self) -> Estimate {
        self.validation.per_game_best
    }

    /// What the heuristics and the time strategy each add, as far as that was played.
    pub fn gains(&self) -> &[Gain] {
        &self.gains
    }
}

fn squared_distance(one: &[f64], other: &[f64]) -> f64 {
    one.iter().zip(other).map(|(one, other)| (one - other).powi(2)).sum()
}

/// The index of the greatest value; of the first, in a tie.
pub(super) fn best_index(values: impl IntoIterator<Item = impl Borrow<f64>>) -> usize {
    let better = |best: (usize, f64), next: (usize, f64)| if next.1 > best.1 { next } else { best };
    values
        .into_iter()
        .map(|value| *value.borrow())
        .enumerate()
        .reduce(better)
        .map_or(0, |(index, _)| index)
}
