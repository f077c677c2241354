//! Finding the best two terms for each goal, and their weights.

use std::collections::BTreeMap;

use pocketlud_tables::Term;

use super::Experiment;
use super::candidate::{Candidate, Terms};
use super::concepts::GameConcepts;
use super::ledger::{Ledger, Trial};
use pocketlud_arena::Estimate;

/// The weights of the best term and of the second, in percent.
const BALANCES: [[i16; 2]; 4] = [[100, 100], [100, 25], [25, 100], [100, 0]];

/// A heuristic ships only if it beat the untrained one by this many standard errors.
const MIN_DEVIATIONS: f64 = 2.0;

/// What the experiments found for the games of one goal.
pub(super) struct Finding {
    pub(super) games: usize,
    /// The ways of weighing the best two terms, each with its utility in fresh matches.
    pub(super) pairs: Vec<(Candidate, Estimate)>,
}

impl Finding {
    /// The terms to ship. Without a clear gain there are none.
    pub(super) fn terms(&self) -> Terms {
        let is_clear =
            |(_, utility): &&(_, Estimate)| utility.mean > MIN_DEVIATIONS * utility.error;
        let best = self.pairs.iter().filter(is_clear).max_by(|a, b| a.1.mean.total_cmp(&b.1.mean));
        best.map(|(candidate, _)| candidate.terms.clone()).unwrap_or_default()
    }
}

/// Each term with each sign.
pub(super) fn singles() -> Vec<Candidate> {
    let signed = Term::ALL.into_iter().flat_map(|term| [(term, 100), (term, -100)]);
    signed.map(|term| Candidate::alpha_beta(vec![term])).collect()
}

/// By the name of the goal.
pub(super) fn findings(games: &[GameConcepts], ledger: &Ledger) -> BTreeMap<String, Finding> {
    let mut by_goal = BTreeMap::<_, Vec<_>>::new();
    games
        .iter()
        .for_each(|game| by_goal.entry(game.goal.clone()).or_default().push(game.game.as_str()));
    by_goal.into_iter().map(|(goal, games)| (goal, find(&games, ledger))).collect()
}

fn find(games: &[&str], ledger: &Ledger) -> Finding {
    let rate = |experiment, candidate: Candidate| {
        let rounds = |game: &&str| ledger.utilities(&Trial::new(experiment, game, &candidate));
        let utility = Estimate::of(&Vec::from_iter(games.iter().flat_map(rounds)));
        (candidate, utility)
    };
    let mut singles: Vec<_> =
        singles().into_iter().map(|single| rate(Experiment::Terms, single)).collect();
    singles.retain(|(_, utility)| utility.mean > 0.0);
    // By deviations, so that a term which few of the games have does not win by luck.
    singles.sort_by(|(_, a), (_, b)| (b.mean / b.error).total_cmp(&(a.mean / a.error)));
    let mut ranked = singles.iter().map(|(single, _)| single.terms[0]);
    let first = ranked.next();
    let second = ranked.find(|second| first.is_some_and(|first| first.0 != second.0));
    let mut pairs = Vec::new();
    for balance in BALANCES {
        let weighed = first.into_iter().chain(second).zip(balance).filter(|&(_, share)| share != 0);
        let pair = Candidate::alpha_beta(
            weighed.map(|((term, sign), share)| (term, sign.signum() * share)).collect(),
        );
        if !pair.terms.is_empty() && pairs.iter().all(|(known, _)| *known != pair) {
            pairs.push(rate(Experiment::Pairs, pair));
        }
    }
    Finding { games: games.len(), pairs }
}
