//! How much to learn, and what that gives.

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
}

/// What self-play gives.
pub(crate) struct Trained {
    pub part: Vec<u8>,
    pub games: usize,
    pub curve: Vec<f64>,
}
