//! The rules of the Kilothon, a competition over a thousand games.
//!
//! The challenger has the first seat and a minute for the whole game. The second seat is a
//! [stand-in](Entrant::stand_in) for Ludii's UCT, and any further seats play at random.

use std::path::Path;

use pocketlud_engine::Game;
use serde::Deserialize;

use crate::{Entrant, Error, Played, Seeds, seed};

/// The challenger's clock.
pub const CLOCK_MS: u32 = 60_000;

/// The stand-in's search in a game that Ludii was not timed on: the median of those that it was.
pub const TYPICAL_PLIES_PER_MOVE: u64 = 49_580;

/// One game of a competition.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Event {
    /// The game's name.
    pub name: String,
    /// The path of its description, if its name will not do.
    #[serde(default)]
    pub file: Option<String>,
    /// The plies that Ludii's UCT searches in half a second, if they were measured.
    #[serde(default)]
    pub uct_plies_per_move: Option<u64>,
}

impl Event {
    /// A game that is known by its name alone.
    pub fn named(name: &str) -> Self {
        Self { name: name.to_owned(), file: None, uct_plies_per_move: None }
    }

    /// Reads a CSV file whose columns include those of the fields.
    pub fn read_list(path: &Path) -> Result<Vec<Self>, Error> {
        let read = || {
            csv::ReaderBuilder::new().trim(csv::Trim::All).from_path(path)?.deserialize().collect()
        };
        let events: csv::Result<Vec<Self>> = read();
        match events.map_err(|error| Error::in_file(path, error))? {
            events if events.is_empty() => Err(Error::in_file(path, "it lists no games")),
            events => Ok(events),
        }
    }

    /// The opponent for this game.
    pub fn opponent(&self) -> Entrant {
        Entrant::stand_in(self.uct_plies_per_move.unwrap_or(TYPICAL_PLIES_PER_MOVE))
    }

    /// Plays the match of this index. The challenger's utility is the first.
    pub fn play(
        &self,
        game: &Game<'_>,
        challenger: Entrant,
        seed: u64,
        index: usize,
    ) -> Result<Played, Error> {
        let dice = seed::of_part(seed::of_name(seed, &self.name), index as u64);
        let entrant = |seat| match seat {
            0 => challenger,
            1 => self.opponent(),
            _ => Entrant::random(game),
        };
        crate::play(game, entrant, Seeds { dice, agents: seed::of_part(dice, 0) })
    }
}
