//! What the selector may ask about a game.

use pocketlud_engine::{Concept, Game};

/// What the host saw in random games of how much each kind of search has to go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outlook {
    /// Of two games that ended differently, how often the heuristic preferred the better while
    /// they were under way, in percent. At 50 it knows nothing.
    pub foresight: u8,
    /// How many games in a second of the device end otherwise than most do. Without such games,
    /// playouts cannot tell one move from another.
    pub upsets: u16,
    /// The share of the plies that place a piece, in percent. Such moves are good or bad much
    /// whenever they are played, which a search's statistics of moves rely on.
    pub placings: u8,
}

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
    /// [`Outlook::foresight`].
    Foresight,
    /// [`Outlook::upsets`].
    Upsets,
    /// [`Outlook::placings`].
    Placings,
}

impl Feature {
    /// Every feature.
    pub fn all() -> impl Iterator<Item = Self> {
        let sizes = [
            Self::BoardSites,
            Self::TypicalPlies,
            Self::TypicalMoves,
            Self::Foresight,
            Self::Upsets,
            Self::Placings,
        ];
        sizes.into_iter().chain(Concept::ALL.iter().copied().map(Self::Has))
    }

    /// Its value for `game`.
    pub fn of(self, game: &Game<'_>, outlook: Outlook) -> usize {
        match self {
            Self::Has(concept) => game.concepts().contains(concept).into(),
            Self::BoardSites => game.board_sites(),
            Self::TypicalPlies => game.typical_plies(),
            Self::TypicalMoves => game.typical_moves(),
            Self::Foresight => outlook.foresight.into(),
            Self::Upsets => outlook.upsets.into(),
            Self::Placings => outlook.placings.into(),
        }
    }
}
