//! What the library knows of a game beside its label.

use pocketlud_engine::Concepts;
use serde::{Deserialize, Serialize};

use super::GameKey;

/// A part of the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "each is named by what it is")]
pub enum Region {
    Africa,
    Americas,
    EastAsia,
    Europe,
    MiddleEast,
    Oceania,
    SouthAsia,
}

/// It follows the label, in postcard. A change takes a new [`Card::VERSION`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card<'a> {
    /// Always [`Card::VERSION`].
    pub version: u8,
    /// How many play.
    pub players: u8,
    /// The turns that each of them has in a game between beginners.
    pub turns: u16,
    /// Where it comes from, in a word or two.
    pub place: &'a str,
    /// Where that is.
    pub region: Option<Region>,
    /// What its rules are made of.
    pub concepts: Concepts,
    /// The size of its board.
    pub sites: u16,
    /// The game that this is a variant of. It is then chosen there, and stands on no shelf.
    pub parent: Option<GameKey>,
    /// What tells it from its other variants, in a word or two.
    pub variant: &'a str,
    /// Whether it plays with what was learnt about its parent.
    pub borrows: bool,
}

impl Card<'_> {
    /// The turns of a game that has so many or more.
    pub const LONG: u16 = 100;

    /// The version of the format.
    pub const VERSION: u8 = 1;
}
