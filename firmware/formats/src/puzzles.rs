//! Puzzles: positions in which one move wins, as a part of what was learnt about a game.

use serde::{Deserialize, Serialize};

use crate::List;
use crate::saves::Event;

/// The tag of the part, which is a [`List`] of them from the easiest.
pub const TAG: [u8; 4] = *b"PUZ1";

/// The most that the handheld offers of one game.
pub const MAX_PUZZLES: usize = 32;

/// One position, with its answer.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Puzzle<'a> {
    /// From 1, the easiest, to 5.
    pub grade: u8,
    /// The moves that the winner still needs, the solution among them.
    pub moves: u8,
    /// The move that wins.
    pub solution: Event,
    /// The game so far.
    #[serde(borrow)]
    pub events: List<'a, Event>,
}
