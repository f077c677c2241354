//! From a game to a table that has been checked and played with.

use pocketlud_agents::learnt::Tag;
use pocketlud_arena::{Estimate, Series};
use pocketlud_engine::{Concept, Game};

use crate::pits::Sowing;
use crate::{Error, Learnt, Progress, pits, portfolio, whole};

/// How much to build, and how hard to check it.
#[derive(Clone, Copy, Debug)]
pub struct Request {
    /// The most seeds in a database. Without it, there are at most 3 million positions.
    pub seeds: Option<usize>,
    /// The size of a database whose seeds are not given.
    pub most_bytes: usize,
    /// Whether to refuse a database for a game whose seeds cannot go round for ever.
    pub only_long_endings: bool,
    /// The most seeds from which the forward search starts.
    pub checked_seeds: usize,
    /// The most positions of a game that is solved whole.
    pub most_positions: usize,
    /// The most work for listing them, and again for checking them.
    pub most_work: u64,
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
            most_bytes: usize::MAX,
            only_long_endings: false,
            checked_seeds: 7,
            most_positions: 250_000,
            most_work: 5_000_000_000,
            games: 200,
            move_work: 50_000,
            seed: 1,
        }
    }
}

impl Request {
    /// Only what takes a moment, or a few seconds for a database, and fits in `most_bytes`.
    pub fn quick(most_bytes: usize) -> Self {
        Self {
            most_bytes,
            only_long_endings: true,
            checked_seeds: 4,
            most_positions: 10_000,
            most_work: 100_000_000,
            games: 10,
            move_work: 5_000,
            ..Self::default()
        }
    }

    pub(crate) fn limit(&self, work: u64) -> Result<(), Error> {
        if work > self.most_work { Err(Error::TooMuchWork(self.most_work)) } else { Ok(()) }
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

/// A table, and the evidence for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The table.
    pub learnt: Learnt,
    /// What it says.
    pub findings: Findings,
    /// The positions in it.
    pub positions: usize,
    /// The positions in which the forward search agreed with it. It disagreed in none.
    pub checked: usize,
    /// The utility of the portfolio with it against the portfolio without.
    pub score: Estimate,
}

pub(crate) struct Built {
    pub tag: Tag,
    pub table: Vec<u8>,
    pub findings: Findings,
    pub positions: usize,
    pub checked: usize,
}

/// Builds a database if `game` has the shape for one, and otherwise solves it whole.
///
/// `game` must come with no table.
pub fn solve(game: Game<'_>, request: &Request, progress: Progress) -> Result<Solution, Error> {
    if game.players() != 2 {
        return Err(Error::Unsuited("it is not for two players"));
    }
    if game.dice().next().is_some() {
        return Err(Error::Unsuited("it has dice"));
    }
    let half = |share| progress(share / 2.0);
    let (built, opening) = match Sowing::recognise(game) {
        Ok(sowing) if request.only_long_endings && !pits::has_long_endings(&sowing)? => {
            return Err(Error::Unsuited("its endings are too short to need a database"));
        }
        Ok(sowing) => (pits::build(&sowing, request, &half)?, 4),
        Err(error) if request.seeds.is_some() => return Err(error),
        Err(first) if game.concepts().contains(Concept::Sow) => {
            let neither = |second| Error::Neither(Box::new(first), Box::new(second));
            (whole::build(game, request, &half).map_err(neither)?, 2)
        }
        Err(_) => (whole::build(game, request, &half)?, 2),
    };
    let Built { tag, table, findings, positions, checked } = built;
    let learnt = Learnt::of(tag, table);
    let bytes = learnt.to_bytes();
    let [first, second] =
        [game.with_learnt(&bytes), game].map(|game| portfolio(request.move_work, &game));
    let score = Series { opening, ..Series::new(game, first, second, request.seed) }
        .lead(request.games, &half)?;
    Ok(Solution { learnt, findings, positions, checked, score })
}
