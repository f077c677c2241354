//! Matches between two entrants, with the seats swapped.

use pocketlud_engine::Game;
use rayon::prelude::*;

use crate::estimate::mean;
use crate::referee::play_after;
use crate::{Entrant, Error, Estimate, Played, Seeds, seed};

/// The matches of one entrant against another.
///
/// The first takes each seat in turn, and the second takes all the others. The matches of one such
/// round have the same dice and opening.
#[derive(Clone, Copy, Debug)]
pub struct Series<'a> {
    /// The game.
    pub game: Game<'a>,
    /// The entrant whose utility is reported.
    pub first: Entrant,
    /// Its opponent.
    pub second: Entrant,
    /// The plies at the start of a match that are random.
    pub opening: usize,
    /// The seed of the whole series.
    pub seed: u64,
}

impl Series<'_> {
    /// The index of the first entrant's seat in the match of this index.
    pub fn seat(&self, index: usize) -> usize {
        index % self.game.players()
    }

    /// Plays the match of this index, which is the same alone as among the others.
    pub fn play(&self, index: usize) -> Result<Played, Error> {
        let round = seed::of_part(self.seed, (index / self.game.players()) as u64);
        let own = self.seat(index);
        let seeds = Seeds { dice: round, agents: seed::of_part(round, own as u64) };
        let entrant = |seat| if seat == own { self.first } else { self.second };
        play_after(self.opening, &self.game, entrant, seeds)
    }

    /// Plays the first `count` matches on all cores, and gives the first entrant's utilities.
    pub fn utilities(&self, count: usize, on_match: impl Fn() + Sync) -> Result<Vec<f64>, Error> {
        let utility = |index| {
            let played = self.play(index).inspect(|_| on_match())?;
            Ok(played.utilities[self.seat(index)])
        };
        (0..count).into_par_iter().map(utility).collect()
    }

    /// The mean of [`utilities`](Self::utilities). Its error is that of the rounds, in which the
    /// advantage of a seat cancels.
    pub fn estimate(&self, utilities: &[f64]) -> Estimate {
        let rounds = utilities.chunks(self.game.players()).map(|round| mean(round.iter().copied()));
        Estimate { mean: mean(utilities.iter().copied()), ..Estimate::of(&Vec::from_iter(rounds)) }
    }
}
