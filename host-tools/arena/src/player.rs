//! Whatever chooses moves in a match.

use std::time::Duration;

use pocketlud_agents::{Budget, TimeStrategy};
use pocketlud_engine::{Engine, Move};

use crate::Error;

/// One seat's chooser of moves for one match, with what it remembers.
pub trait Player: Send {
    /// One of the legal moves. The engine has them listed, and is left at the same position.
    fn choose(&mut self, engine: &mut Engine<'_>) -> Result<Move, Error>;

    /// Hears of each move of the match, its own too.
    fn observe(&mut self, _action: Move) {}

    /// Takes `pace` from now on, with a full clock, and any new seed.
    fn instruct(&mut self, _pace: Pace, _seed: Option<u64>) {}

    /// The time that it has thought, on its profile's clock.
    fn thinking(&self) -> Duration {
        Duration::ZERO
    }

    /// What its latest search found, if it searches.
    fn finding(&self) -> Finding {
        Finding::default()
    }

    /// The work of its searches, if it counts any.
    fn work(&self) -> u64 {
        0
    }
}

/// What one search found.
#[derive(Clone, Copy, Debug, Default)]
pub struct Finding {
    /// The utility that it expects, from -1 to 1. A forced move is not searched, and has none.
    pub value: Option<f64>,
    /// Alpha-beta's positions, or a tree search's playouts.
    pub nodes: u64,
}

/// How much an agent may think.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// So much for every move.
    EachMove(Budget),
    /// So many milliseconds of its profile for the whole game.
    WholeGame(u32, TimeStrategy),
    /// So many for the whole game, and so many of those for each move until none is left.
    UntilSpent(u32, u32),
}
