//! Ranking captures: the most valuable victim first, and then the least valuable attacker.

use pocketlud_engine::Piece;

use crate::heuristic_data::PAWN;

/// The worth of each piece by its number, or nothing if the owned ones are all worth the same.
#[derive(Clone, Copy)]
pub(crate) struct Trades<'a>(&'a [u8]);

impl<'a> Trades<'a> {
    pub(crate) fn new(worth: &'a [u8], mut owned: impl Iterator<Item = Piece>) -> Self {
        let are_alike = owned.all(|piece| worth.get(piece.number()) == Some(&PAWN));
        Self(if are_alike { &[] } else { worth })
    }

    /// Greater for a better victim, and then for a lesser attacker. It leaves the top bit clear.
    #[inline]
    pub(crate) fn rank(self, victim: Piece, attacker: Option<Piece>) -> Option<u16> {
        let worth = |piece: Piece| self.0.get(piece.number()).map(|&worth| u16::from(worth));
        Some(worth(victim)? << 7 | ((255 - attacker.and_then(worth).unwrap_or(0)) / 3))
    }
}
