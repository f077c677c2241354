//! Playing the matches of one experiment in one game.

use pocketlud_engine::Game;

use super::candidate::{Candidate, Terms};
use super::ledger::{Ledger, Recorder, Trial};
use crate::Error;
use pocketlud_arena::kilothon::{CLOCK_MS, Event};
use pocketlud_arena::mean;
use pocketlud_arena::{Series, Shard, seed};

/// A question that matches answer. Each builds on the answers to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Experiment {
    /// Which single terms, of either sign, improve the heuristic that the rules suggest?
    Terms,
    /// Which weights suit the best two terms?
    Pairs,
    /// Which search does best in short matches of the Kilothon?
    Agents,
    /// What do the heuristics and the time strategy each add there?
    Gains,
    /// Where two searches are close, which does best with the whole clock?
    Finals,
}

impl Experiment {
    pub(super) const ALL: [Self; 5] =
        [Self::Terms, Self::Pairs, Self::Agents, Self::Gains, Self::Finals];

    /// Its name in a file of results.
    pub fn name(self) -> &'static str {
        match self {
            Self::Terms => "terms",
            Self::Pairs => "pairs",
            Self::Agents => "agents",
            Self::Gains => "gains",
            Self::Finals => "finals",
        }
    }
}

/// How much of an experiment to play. A later run may ask for more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Schedule {
    /// The most rounds for a candidate in a game.
    pub rounds: usize,
    /// The most games of each goal, drawn by lot.
    pub games_per_goal: usize,
    /// The part of those games to play, if not all.
    pub shard: Option<Shard>,
}

/// Both sides of a short Kilothon match think for this fraction of their time.
pub(super) const KILOTHON_DIVISOR: u32 = 10;

/// Each side's clock in a match between two heuristics.
const DUEL_CLOCK_MS: u32 = 800;

/// A search is dropped once its mean trails the best by this, over the root of the rounds played.
const DOUBT: f64 = 1.0;

/// One experiment in one game.
pub(super) struct Bench<'a> {
    pub(super) experiment: Experiment,
    pub(super) event: &'a Event,
    pub(super) game: Game<'a>,
    pub(super) ledger: &'a Ledger,
    pub(super) recorder: &'a Recorder,
}

impl Bench<'_> {
    /// Plays the rounds that are missing. Who plays in a round depends only on the rounds before
    /// it, so a resumed run plays what an unbroken one would have.
    pub(super) fn run(&self, candidates: &[Candidate], rounds: usize) -> Result<(), Error> {
        let mut field = Vec::from_iter(candidates.iter().map(|candidate| (candidate, 0.0)));
        for round in 0..rounds {
            for (candidate, total) in &mut field {
                *total += self.round(candidate, round)?;
            }
            if self.experiment == Experiment::Agents {
                keep_doubtful(&mut field, candidates.len(), round + 1);
            }
        }
        Ok(())
    }

    fn round(&self, candidate: &Candidate, round: usize) -> Result<f64, Error> {
        let is_duel = matches!(self.experiment, Experiment::Terms | Experiment::Pairs);
        let trial = Trial::new(self.experiment, &self.event.name, candidate);
        if let Some(utility) = self.ledger.round(&trial, round) {
            return Ok(utility);
        }
        if is_duel && !candidate.has_effect(&self.game) {
            return Ok(0.0);
        }
        let play = if is_duel { Self::duel } else { Self::compete };
        let utility = (play(self, candidate, round)? * 1e4).round() / 1e4;
        self.recorder.record(&trial, round, utility)?;
        Ok(utility)
    }

    /// Two matches against the heuristic that the rules suggest, with the seats swapped.
    fn duel(&self, candidate: &Candidate, round: usize) -> Result<f64, Error> {
        let Self { experiment, event, game, .. } = *self;
        let first = candidate.enter(&game, DUEL_CLOCK_MS);
        let second = Candidate::alpha_beta(Terms::new()).enter(&game, DUEL_CLOCK_MS);
        let seed = seed::of_name(training_seed(experiment), &event.name);
        let series = Series::new(game, first, second, seed);
        let utility = |index| Ok(series.play(index)?.utilities[series.seat(index)]);
        Ok(mean((2 * round..2 * round + 2).map(utility).collect::<Result<Vec<_>, Error>>()?))
    }

    /// One match under the Kilothon's rules.
    fn compete(&self, candidate: &Candidate, round: usize) -> Result<f64, Error> {
        let (divisor, seed) = match self.experiment {
            Experiment::Finals => (1, training_seed(Experiment::Finals)),
            _ => (KILOTHON_DIVISOR, training_seed(Experiment::Agents)),
        };
        let challenger = candidate.enter(&self.game, CLOCK_MS / divisor);
        let event = self.event.hastened(divisor);
        Ok(event.play(&self.game, challenger, seed, round)?.utilities[0])
    }
}

/// Every candidate meets the same dice, which no likely `--seed` of another command leads to.
fn training_seed(experiment: Experiment) -> u64 {
    seed::of_name(experiment as u64, "training")
}

/// Leaves the candidates, each with its total, that may yet prove the best. None is left once one
/// stands alone, or if all who entered are level, since the pick then matters little.
fn keep_doubtful<T>(field: &mut Vec<(T, f64)>, entered: usize, rounds: usize) {
    let best = field.iter().map(|&(_, total)| total).fold(f64::MIN, f64::max);
    let level = field.iter().filter(|&&(_, total)| total == best).count();
    field.retain(|(_, total)| best - total < DOUBT * (rounds as f64).sqrt());
    if field.len() == 1 || level == entered {
        field.clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_go_on_only_while_the_best_is_in_doubt() {
        let cases: [([f64; 3], usize, &[usize]); 4] = [
            ([1.0, -1.0, 1.0], 1, &[0, 2]),
            ([1.0, 0.0, -1.0], 1, &[]),
            ([1.0, 1.0, 1.0], 1, &[]),
            ([3.0, 2.0, 0.0], 4, &[0, 1]),
        ];
        for (totals, rounds, expected) in cases {
            let mut field = Vec::from_iter(totals.into_iter().enumerate());
            keep_doubtful(&mut field, totals.len(), rounds);
            assert_eq!(Vec::from_iter(field.iter().map(|&(index, _)| index)), expected);
        }
    }
}
