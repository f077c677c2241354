//! The rules of the Kilothon, a competition over a thousand games.
//!
//! The challenger has the first seat and a minute for the whole game. The second seat is a
//! [stand-in](Entrant::stand_in) for Ludii's UCT, and any further seats play at random.

mod list;
mod sheet;

use pocketlud_engine::Game;

pub use self::sheet::{Score, Sheet};
pub use crate::stand_in::OPPONENT_MOVES;
use crate::{Entrant, Error, Match, Played, Seeds, seed};

/// The challenger's clock.
pub const CLOCK_MS: u32 = 60_000;

/// The stand-in's search in a game that Ludii was not timed on: the median of those that it was.
pub const TYPICAL_PLIES_PER_MOVE: u64 = 49_580;

/// One game of a competition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The game's name.
    pub name: String,
    /// The path of its description, if its name will not do.
    pub file: Option<String>,
    /// The plies that Ludii's UCT searches in half a second, if they were measured.
    pub uct_plies_per_move: Option<u64>,
}

impl Event {
    /// A game that is known by its name alone.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), file: None, uct_plies_per_move: None }
    }

    /// Sorting by this shuffles a list, so that any first part of it is a fair sample.
    pub fn lot(&self, seed: u64) -> u64 {
        seed::of_name(seed::of_name(seed, "order"), &self.name)
    }

    /// The opponent for this game.
    pub fn opponent(&self) -> Entrant<'static> {
        Entrant::stand_in(self.plies_per_move())
    }

    /// The same game, with an opponent that has this fraction of its time.
    #[must_use]
    pub fn hastened(&self, divisor: u32) -> Self {
        let plies = self.plies_per_move() / u64::from(divisor);
        Self { uct_plies_per_move: Some(plies), ..self.clone() }
    }

    fn plies_per_move(&self) -> u64 {
        self.uct_plies_per_move.unwrap_or(TYPICAL_PLIES_PER_MOVE)
    }

    /// Plays the match of this index. The challenger's utility is the first.
    pub fn play(
        &self,
        game: &Game<'_>,
        challenger: Entrant<'_>,
        seed: u64,
        index: usize,
    ) -> Result<Played, Error> {
        let dice = seed::of_part(seed::of_name(seed, &self.name), index as u64);
        let entrant = |seat| match seat {
            0 => challenger,
            1 => self.opponent(),
            _ => Entrant::random(game),
        };
        Match::new(*game, Seeds { dice, agents: seed::of_part(dice, 0) }).play(entrant, &mut ())
    }
}
