//! Ranking captures: the most valuable victim first, and then the least valuable attacker.

use pocketlud_engine::{Game, Piece};

use crate::heuristic_data::{HeuristicData, PAWN};

/// The worth of each piece by its number, or nothing if the owned ones are all worth the same.
#[derive(Clone, Copy)]
pub(crate) struct Trades<'a>(&'a [u8]);

impl<'a> Trades<'a> {
    pub(crate) fn new(worth: &'a [u8], mut owned: impl Iterator<Item = Piece>) -> Self {
        let are_alike = owned.all(|piece| worth.get(piece.number()) == Some(&PAWN));
        Self(if are_alike { &[] } else { worth })
    }

    pub(crate) fn of(game: &Game<'a>) -> Self {
        let owned = game.pieces().filter(|&piece| game.owner(piece).is_some());
        Self::new(HeuristicData::of(game).worth, owned)
    }

    /// Whether some pieces are worth more than others.
    pub(crate) fn differ(self) -> bool {
        !self.0.is_empty()
    }

    #[inline]
    pub(crate) fn worth(self, piece: Piece) -> Option<u8> {
        self.0.get(piece.number()).copied()
    }

    /// Greater for a better victim, and then for a lesser attacker. It leaves the top bit clear.
    #[inline]
    pub(crate) fn rank(self, victim: Piece, attacker: Option<Piece>) -> Option<u16> {
        let worth = |piece: Piece| self.worth(piece).map(u16::from);
        Some(worth(victim)? << 7 | ((255 - attacker.and_then(worth).unwrap_or(0)) / 3))
    }
}
