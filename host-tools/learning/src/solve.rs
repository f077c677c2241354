//! From a game to a table that has been checked and played with.

use pocketlud_arena::{Estimate, Series};
use pocketlud_engine::{Concept, Game};

use crate::pits::Sowing;
use crate::request::Built;
use crate::{Error, Findings, Learnt, Progress, Request, pits, portfolio, whole};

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

/// Builds a database if `game` has the shape for one, and otherwise solves it whole.
///
/// `game` must come with no table.
pub fn solve(game: Game<'_>, request: &Request, progress: Progress) -> Result<Solution, Error> {
    if game.players() != 2 {
        return Err(Error::Unsuited("it is not for two players"));
    }
    if game.has_secrets() {
        return Err(Error::Unsuited("its players do not see everything"));
    }
    if game.is_match() {
        return Err(Error::Unsuited("it is a match of several games"));
    }
    if !game.is_deterministic() {
        return Err(Error::Unsuited("it has dice or other chance"));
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
