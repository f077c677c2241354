//! What the heuristics and the time strategy each add to alpha-beta's score in the Kilothon.

use std::collections::BTreeMap;

use pocketlud_agents::TimeStrategy;

use super::Experiment;
use super::candidate::{Ablation, Candidate, Terms};
use super::concepts::GameConcepts;
use super::heuristics::Finding;
use super::ledger::{Ledger, Trial};
use pocketlud_arena::Estimate;

/// How much the shipped alpha-beta scores above one that lacks something.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Gain {
    /// What the other has instead.
    pub over: &'static str,
    /// The games in which both played.
    pub games: usize,
    /// The mean difference in utility.
    pub utility: Estimate,
}

/// What a rival has instead, whether it keeps the trained terms, and its ablation.
const RIVALS: [(&str, bool, Option<Ablation>); 5] = [
    ("material and score alone", false, Some(Ablation::Plain)),
    ("the heuristic that the rules suggest", false, None),
    ("the opponent's flat time for each move", true, Some(Ablation::Flat)),
    ("increasing time", true, Some(Ablation::Time(TimeStrategy::Increasing))),
    ("decreasing time", true, Some(Ablation::Time(TimeStrategy::Decreasing))),
];

fn rivals(terms: &Terms) -> [Candidate; RIVALS.len()] {
    RIVALS.map(|(_, is_trained, ablation)| {
        let terms = if is_trained { terms.clone() } else { Terms::new() };
        Candidate { ablation, ..Candidate::alpha_beta(terms) }
    })
}

/// The rivals that differ from the alpha-beta that has these trained terms.
pub(super) fn candidates(terms: &Terms) -> Vec<Candidate> {
    let shipped = Candidate::alpha_beta(terms.clone());
    rivals(terms).into_iter().filter(|rival| *rival != shipped).collect()
}

/// Compares each rival's matches with the first of the shipped alpha-beta in the same game.
pub(super) fn measure(
    games: &[GameConcepts],
    ledger: &Ledger,
    findings: &BTreeMap<String, Finding>,
) -> Vec<Gain> {
    let differences = |game: &GameConcepts| {
        let terms = findings[&game.goal].terms();
        let shipped = Candidate::alpha_beta(terms.clone());
        let own = ledger.round(&Trial::new(Experiment::Agents, &game.game, &shipped), 0)?;
        let difference = |rival: &Candidate| match rival == &shipped {
            true => Some(0.0),
            false => Some(own - ledger.mean(&Trial::new(Experiment::Gains, &game.game, rival))?),
        };
        rivals(&terms).iter().map(difference).collect::<Option<Vec<_>>>()
    };
    let rows = Vec::from_iter(games.iter().filter_map(differences));
    let gain = |(index, &(over, ..)): (usize, &(_, _, _))| {
        let utility = Estimate::of(&Vec::from_iter(rows.iter().map(|row| row[index])));
        Gain { over, games: rows.len(), utility }
    };
    RIVALS.iter().enumerate().map(gain).filter(|gain| gain.games > 0).collect()
}
