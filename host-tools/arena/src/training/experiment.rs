//! Playing the matches of one experiment in one game.

use pocketlud_agents::guide::Guide;
use pocketlud_agents::{Budget, Profile};
use pocketlud_engine::Game;
use pocketlud_tables::{Search, Term};
use serde::{Deserialize, Serialize};

use super::Shard;
use super::candidate::{Candidate, Terms};
use super::ledger::{Appender, Ledger, Trial};
use crate::estimate::mean;
use crate::{Entrant, Error, Pace, Series, seed};

/// A question that matches answer. Each builds on the answers to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Experiment {
    /// Which single terms, of either sign, improve the heuristic that the rules suggest?
    Terms,
    /// Which weights suit the best two terms?
    Pairs,
    /// Which search does best against UCT?
    Agents,
}

/// How much of an experiment to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Plan {
    /// The most rounds for a candidate in a game. A later run may raise it.
    pub rounds: usize,
    /// The part of the games to play, if not all.
    pub shard: Option<Shard>,
}

/// A search is dropped once it trails the best by this, over the root of the rounds played.
const DOUBT: f64 = 1.0;

impl Experiment {
    /// Every experiment, in order.
    pub const ALL: [Self; 3] = [Self::Terms, Self::Pairs, Self::Agents];

    /// Work, not the device's time, so that a new measure of its speed leaves results comparable.
    fn budget(self) -> Budget {
        Budget::Work(if self == Self::Agents { 600_000 } else { 40_000 })
    }

    /// What every candidate plays against.
    pub(super) fn baseline(self) -> Candidate {
        let search = if self == Self::Agents { Search::Uct } else { Search::AlphaBeta };
        Candidate { search, terms: Terms::new() }
    }
}

/// One experiment in one game.
pub(super) struct Bench<'a> {
    pub(super) experiment: Experiment,
    pub(super) name: &'a str,
    pub(super) game: Game<'a>,
    pub(super) ledger: &'a Ledger,
    pub(super) appender: &'a Appender,
}

impl Bench<'_> {
    /// Plays the rounds that are missing. Who plays in a round depends only on the rounds before
    /// it, so a resumed run plays what an unbroken one would have.
    pub(super) fn run(&self, candidates: &[Candidate], rounds: usize) -> Result<(), Error> {
        let mut field: Vec<_> = candidates.iter().map(|candidate| (candidate, 0.0)).collect();
        for round in 0..rounds {
            for (candidate, total) in &mut field {
                *total += self.round(candidate, round)?;
            }
            if self.experiment == Experiment::Agents {
                let best = field.iter().map(|&(_, total)| total).fold(f64::MIN, f64::max);
                field.retain(|(_, total)| best - total < DOUBT * ((round + 1) as f64).sqrt());
                if field.len() == 1 {
                    break;
                }
            }
        }
        Ok(())
    }

    fn round(&self, candidate: &Candidate, round: usize) -> Result<f64, Error> {
        let Self { experiment, game, .. } = *self;
        let trial =
            Trial { experiment, game: self.name.to_owned(), candidate: candidate.to_string() };
        if self.is_baseline(candidate) {
            return Ok(0.0);
        }
        if let Some(utility) = self.ledger.round(&trial, round) {
            return Ok(utility);
        }
        let enter = |candidate: &Candidate| {
            Entrant::new(
                candidate.settings(&game),
                Profile::Device,
                Pace::EachMove(experiment.budget()),
            )
        };
        // Every candidate meets the same dice. No command's `--seed` leads to these seeds.
        let seed = seed::of_name(seed::of_name(experiment as u64, "training"), self.name);
        let series =
            Series { game, first: enter(candidate), second: enter(&experiment.baseline()), seed };
        let utility = |index| Ok(series.play(index)?.utilities[series.seat(index)]);
        let utilities =
            (2 * round..2 * round + 2).map(utility).collect::<Result<Vec<_>, Error>>()?;
        let utility = (mean(utilities) * 1e4).round() / 1e4;
        self.appender.append(&trial, round, utility)?;
        Ok(utility)
    }

    /// Whether it plays just as the baseline does, and so scores 0 without a match.
    fn is_baseline(&self, candidate: &Candidate) -> bool {
        let guide = Guide::of(&self.game);
        let has_effect = |&(term, weight): &(Term, i16)| {
            guide.measures(term, &self.game) && guide.weights[term as usize] != weight
        };
        candidate.search == self.experiment.baseline().search
            && !candidate.terms.iter().any(has_effect)
    }
}
