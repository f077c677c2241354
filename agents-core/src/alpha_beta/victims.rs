//! The captures that the rules show before they are played: a move that lands on an opponent's piece,
//! hops over one, or names one to remove.

use pocketlud_engine::{Game, Move, Piece, Seat, VictimPlace};

use crate::context::Context;
use crate::trades::Trades;

/// The victims that are worth a search: those of at least this worth, and on any such site.
#[derive(Clone, Copy, Default)]
pub(super) struct Wanted {
    pub(super) worth: u8,
    pub(super) site: Option<usize>,
}

/// A position, as far as it tells what a move would take.
pub(super) struct Victims<'a> {
    /// Empty among stacks, where landing on a piece does not take it.
    pieces: &'a [u8],
    /// By move rule.
    places: &'a [VictimPlace],
    game: &'a Game<'a>,
    mover: Seat,
    trades: Trades<'a>,
}

impl<'a> Victims<'a> {
    #[inline(always)]
    pub(super) fn new(context: &'a Context<'_, '_>, places: &'a [VictimPlace]) -> Self {
        let (game, position) = (context.engine.game(), context.engine.position());
        let pieces = if game.has_stacks() { &[] } else { position.piece_numbers() };
        Self { pieces, places, game, mover: position.mover(), trades: context.trades }
    }

    /// If `action` captures, the rank of the trade, or `otherwise` where all pieces are alike.
    #[inline(always)]
    pub(super) fn rank(&self, action: &Move, otherwise: u16) -> Option<u16> {
        self.rank_of_taking(action, self.piece(self.site(action))?, otherwise)
    }

    /// Whether what `action` takes is `wanted`.
    #[inline(always)]
    pub(super) fn satisfies(&self, action: &Move, wanted: Wanted) -> bool {
        let site = self.site(action);
        wanted.site.is_none_or(|only| only == site) && self.reaches(site, wanted.worth)
    }

    /// Whether `site` holds a piece of at least this `worth`. Where it holds none, that is unknown.
    #[inline]
    pub(super) fn reaches(&self, site: usize, worth: u8) -> bool {
        self.piece(site).and_then(|piece| self.trades.worth(piece)).is_none_or(|it| it >= worth)
    }

    #[inline(always)]
    fn site(&self, action: &Move) -> usize {
        self.places.get(action.rule()).unwrap_or(&VictimPlace::END).site(action)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn rank_of_taking(&self, action: &Move, victim: Piece, otherwise: u16) -> Option<u16> {
        self.game.owner(victim).filter(|&owner| owner != self.mover)?;
        let attacker = action.from().and_then(|site| self.piece(site));
        Some(self.trades.rank(victim, attacker).unwrap_or(otherwise))
    }

    #[inline(always)]
    fn piece(&self, site: usize) -> Option<Piece> {
        Piece::new((*self.pieces.get(site)?).into())
    }
}
