//! Tables from retrograde analysis, which are read in place. The host builds them with the same
//! functions that find a position in them here.

mod pits;
mod solved;

pub use pits::{Counts, Pits, Rows};
use pocketlud_engine::Game;
pub use solved::Solved;

use crate::learnt;

/// What is known of a game's positions.
#[derive(Clone, Copy, Debug)]
pub enum EndgameTable<'a> {
    /// The result of every position.
    Solved(Solved<'a>),
    /// The seeds to be won from every position with few left.
    Pits(Pits<'a>),
}

impl<'a> EndgameTable<'a> {
    /// The table that came with `game`, if one did.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        let mut parts = learnt::parts(game.learnt()).filter(|_| game.players() == 2);
        parts.find_map(|(tag, bytes)| match tag {
            Solved::TAG => Some(Self::Solved(Solved::open(bytes))),
            Pits::TAG => Pits::open(bytes).map(Self::Pits),
            _ => None,
        })
    }
}
