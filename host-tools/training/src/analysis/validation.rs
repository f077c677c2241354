//! Cross-validation in which near-duplicate games never stand on both sides.

use std::collections::BTreeSet;

use super::{Clustering, Data, Tree, best_index, selectors};
use crate::Error;
use crate::concepts::GameConcepts;
use pocketlud_arena::{Estimate, parallel};

const FOLDS: usize = 5;

/// Two games of one goal are kin if they share this much of the concepts that either has.
const KINSHIP: f64 = 0.8;

const NAMES: [&str; 4] = ["best single search", "per cluster", "random forest", "decision tree"];

pub(crate) struct Validation {
    /// The number of families of near-duplicates.
    pub(crate) families: usize,
    pub(crate) selectors: Vec<(&'static str, Estimate)>,
    /// What the tree scores above the best single search, game by game.
    pub(crate) tree_lead: Estimate,
    /// With hindsight, and so flattered by the luck of the matches.
    pub(crate) per_game_best: Estimate,
}

impl Validation {
    pub(super) fn new(data: &Data, clustering: &Clustering) -> Result<Self, Error> {
        let families = families(&data.games);
        let folds = folds(&families);
        // With a single family there is nothing to learn from, and nothing is validated.
        let held_out =
            folds.iter().filter(|fold| !fold.is_empty() && fold.len() + 2 <= data.games.len());
        let scores = parallel::try_map(held_out, |fold| score(data, clustering, fold))?.concat();
        let estimate =
            |index: usize| Estimate::of(&Vec::from_iter(scores.iter().map(|game| game[index])));
        let best =
            Vec::from_iter(data.utilities.iter().map(|utilities| utilities[best_index(utilities)]));
        Ok(Self {
            families: families.len(),
            selectors: NAMES
                .into_iter()
                .enumerate()
                .map(|(index, name)| (name, estimate(index)))
                .collect(),
            tree_lead: Estimate::of(&Vec::from_iter(
                scores.iter().map(|[single, .., tree]| tree - single),
            )),
            per_game_best: Estimate::of(&best),
        })
    }
}

/// For each held-out game, the utility of what each selector picks.
fn score(
    data: &Data,
    clustering: &Clustering,
    fold: &[usize],
) -> Result<Vec<[f64; NAMES.len()]>, Error> {
    let known = Vec::from_iter((0..data.games.len()).filter(|game| !fold.contains(game)));
    let overall = selectors::overall(data, &known);
    let by_cluster = selectors::by_cluster(data, &known, clustering);
    let forest = selectors::forest(data, &known)?;
    let tree = Tree::distil(data, &forest, &known);
    let score = |&game: &usize| {
        let [single, cluster, forest] =
            [&overall, &by_cluster, &forest].map(|model| best_index(&model[game]));
        [single, cluster, forest, tree.pick(&data.values[game])]
            .map(|picked| data.unbiased[game][picked])
    };
    Ok(fold.iter().map(score).collect())
}

/// Kin of kin are kin too.
fn families(games: &[GameConcepts]) -> Vec<Vec<usize>> {
    let concepts =
        Vec::from_iter(games.iter().map(|game| BTreeSet::from_iter(game.features.0.keys())));
    let mut labels = Vec::from_iter(0..games.len());
    for one in 0..games.len() {
        for other in 0..one {
            let (from, to) = (labels[one], labels[other]);
            if from != to
                && games[one].goal == games[other].goal
                && overlap(&concepts[one], &concepts[other]) >= KINSHIP
            {
                labels.iter_mut().filter(|label| **label == from).for_each(|label| *label = to);
            }
        }
    }
    Clustering::from_labels(&labels).0
}

fn overlap(one: &BTreeSet<&String>, other: &BTreeSet<&String>) -> f64 {
    let shared = one.intersection(other).count();
    shared as f64 / (one.len() + other.len() - shared) as f64
}

/// Deals whole families out, the largest first, each to the smallest fold.
fn folds(families: &[Vec<usize>]) -> [Vec<usize>; FOLDS] {
    let mut families = Vec::from_iter(families);
    families.sort_by_key(|family| std::cmp::Reverse(family.len()));
    let mut folds = <[Vec<usize>; FOLDS]>::default();
    for family in families {
        folds[best_index(folds.iter().map(|fold| -(fold.len() as f64)))].extend(family);
    }
    folds
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn near_duplicates_share_a_fold() {
        let game = |(goal, features): (&str, &str)| GameConcepts {
            game: String::new(),
            goal: goal.to_owned(),
            features: crate::concepts::Values::parse(features).unwrap(),
            playouts: Default::default(),
        };
        let games = [
            ("Sowing", "A B C D"),
            ("Line", "A B C D"),
            ("Sowing", "A B C D E F"),
            ("Sowing", "A X Y Z"),
            ("Sowing", "A B C D E"),
        ];
        let folds = folds(&families(&games.map(game)));
        assert_eq!(folds, [vec![0, 2, 4], vec![1], vec![3], vec![], vec![]]);
    }
}
