//! What a solver is asked for, and what it gives back.

use pocketlud_agents::learnt::Tag;

use crate::Error;

/// How much to build, and how hard to check it.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The most seeds in a database. Without it, there are at most 3 million positions.
    pub seeds: Option<usize>,
    /// The size of a database whose seeds are not given.
    pub max_bytes: usize,
    /// Whether to refuse a database for a game whose seeds cannot go round for ever.
    pub only_long_endings: bool,
    /// The most seeds from which the forward search starts.
    pub checked_seeds: usize,
    /// The most positions of a game that is solved whole.
    pub max_positions: usize,
    /// The most work for listing them, and again for checking them.
    pub max_work: u64,
    /// The matches of the portfolio with the table against the portfolio without it.
    pub games: usize,
    /// The work for a move in them.
    pub move_work: u64,
    /// The seed of the checks and the matches. The table does not depend on it.
    pub seed: u64,
}

impl Default for Request {
    fn default() -> Self {
        Self {
            seeds: None,
            max_bytes: usize::MAX,
            only_long_endings: false,
            checked_seeds: 7,
            max_positions: 250_000,
            max_work: 5_000_000_000,
            games: 200,
            move_work: 50_000,
            seed: 1,
        }
    }
}

impl Request {
    /// Only what takes a moment, or a few seconds for a database, and fits in `max_bytes`.
    pub fn quick(max_bytes: usize) -> Self {
        Self {
            max_bytes,
            only_long_endings: true,
            checked_seeds: 4,
            max_positions: 10_000,
            max_work: 100_000_000,
            games: 10,
            move_work: 5_000,
            ..Self::default()
        }
    }

    pub(crate) fn limit(&self, work: u64) -> Result<(), Error> {
        if work > self.max_work { Err(Error::TooMuchWork(self.max_work)) } else { Ok(()) }
    }
}

/// What kind of table there is, and what it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Findings {
    /// The whole game is solved.
    Whole {
        /// With best play, 1 if the first to move wins, 0 for a draw and -1 for a loss.
        result: i8,
        /// The plies that it then lasts, unless it is drawn.
        plies: Option<usize>,
        /// The most plies that a forced win takes from any position.
        longest: usize,
    },
    /// A sowing game has a database.
    Pits {
        /// The most seeds on the board.
        seeds: usize,
    },
}

pub(crate) struct Built {
    pub tag: Tag,
    pub table: Vec<u8>,
    pub findings: Findings,
    pub positions: usize,
    pub checked: usize,
}
