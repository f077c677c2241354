//! The places at the table.

/// The most players that a game may have.
pub const MAX_PLAYERS: usize = 16;

/// A player's place at the table: a colour, not the agent that holds it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(u8);

impl Seat {
    /// The seat that normally moves first.
    pub const FIRST: Self = Self(1);

    /// The seat of this number, counted from 1 as descriptions do.
    pub const fn new(number: usize) -> Option<Self> {
        if number >= 1 && number <= MAX_PLAYERS { Some(Self(number as u8)) } else { None }
    }

    /// Its number, from 1.
    pub const fn number(self) -> usize {
        self.0 as usize
    }

    /// Its place in an array, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize - 1
    }

    /// The seat nearest to `number` in a game for `players`.
    pub(crate) fn clamped(number: u8, players: u8) -> Self {
        Self(number.min(players).max(1))
    }
}
