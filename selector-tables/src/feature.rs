//! What the selector may ask about a game.

use pocketlud_engine::{Concept, Game};

/// A number that a game's image gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Feature {
    /// 1 if the rules have this concept, or else 0.
    Has(Concept),
    /// The number of sites on the board.
    BoardSites,
    /// The mean length of a random game.
    TypicalPlies,
    /// The mean number of legal moves in a random game.
    TypicalMoves,
}

impl Feature {
    /// Every feature.
    pub fn all() -> impl Iterator<Item = Self> {
        let sizes = [Self::BoardSites, Self::TypicalPlies, Self::TypicalMoves];
        sizes.into_iter().chain(Concept::ALL.iter().copied().map(Self::Has))
    }

    /// Its value for `game`.
    pub fn of(self, game: &Game<'_>) -> usize {
        match self {
            Self::Has(concept) => game.concepts().contains(concept).into(),
            Self::BoardSites => game.board_sites(),
            Self::TypicalPlies => game.typical_plies(),
            Self::TypicalMoves => game.typical_moves(),
        }
    }
}
