//! How much to learn, and what that gives.

use pocketlud_arena::seed;

use crate::Learnt;

/// How to learn a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Study {
    /// The work to spend on self-play and matches.
    pub work: u64,
    /// The seed of all of them.
    pub seed: u64,
}

impl Study {
    /// The work that one core of a desktop does in a second, in most games.
    pub const WORK_PER_SECOND: u64 = 150_000_000;

    /// A study that takes one core about so many seconds.
    pub fn lasting(seconds: f64, seed: u64) -> Self {
        Self { work: (seconds * Self::WORK_PER_SECOND as f64) as u64, seed }
    }

    /// A `share` of it, with a seed of its own for each `number`.
    pub(crate) fn part(&self, share: f64, number: u8) -> Self {
        Self {
            work: (self.work as f64 * share) as u64,
            seed: seed::of_part(self.seed, number.into()),
        }
    }
}

/// What self-play gives.
pub(crate) struct Trained {
    pub learnt: Learnt,
    pub games: usize,
    pub curve: Vec<f64>,
}
