//! A position as patterns see it.

use core::cell;

use pocketlud_engine::{Game, Piece, Position, Seat};

use super::patterns::Steps;

/// What a pattern asks of a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// It holds nothing.
    Empty,
    /// It holds a piece of the mover's.
    Friend,
    /// It holds a piece of another seat's.
    Enemy,
    /// It is off the board, or holds a piece that is nobody's.
    Closed,
}

/// A position as its mover sees it.
pub struct View<'a> {
    pub(super) game: &'a Game<'a>,
    /// The number of the piece on each site before [`Steps::OFF`].
    pub(super) pieces: &'a [u8],
    mover: Seat,
    /// Where the last move ended, or [`Steps::OFF`].
    pub(super) last_to: u8,
    /// The sites that have been looked at.
    looks: cell::Cell<usize>,
    /// Whether an idle tactic has been matched.
    pub(super) is_idle: cell::Cell<bool>,
}

impl<'a> View<'a> {
    /// How the mover of `position` sees it.
    #[inline]
    pub fn new(game: &'a Game<'a>, position: Position<'a>) -> Self {
        let last_to = position.last_to().and_then(|site| u8::try_from(site).ok());
        let pieces = position.piece_numbers();
        Self {
            game,
            pieces: &pieces[..pieces.len().min(Steps::OFF.into())],
            mover: position.mover(),
            last_to: last_to.unwrap_or(Steps::OFF),
            looks: 0.into(),
            is_idle: false.into(),
        }
    }

    /// The work of all that has been matched in it.
    #[inline]
    pub(crate) fn work(&self) -> usize {
        self.looks.get() / 2
    }

    #[inline]
    pub(super) fn charge(&self, looks: usize) {
        self.looks.set(self.looks.get() + looks);
    }

    #[inline]
    pub(super) fn is_last(&self, site: u8) -> bool {
        self.last_to == site && site != Steps::OFF
    }

    #[inline]
    pub(super) fn cell(&self, site: u8) -> Cell {
        let Some(&number) = self.pieces.get(usize::from(site)) else { return Cell::Closed };
        match Piece::new(number.into()).map(|piece| self.game.owner(piece)) {
            None => Cell::Empty,
            Some(None) => Cell::Closed,
            Some(Some(owner)) if owner == self.mover => Cell::Friend,
            Some(Some(_)) => Cell::Enemy,
        }
    }
}
