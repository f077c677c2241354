//! Which moves to try first: the table's, then captures, killers, and the rest by their history.
//!
//! The rules do not say which moves capture. A move is taken for a capture if it lands on an
//! opponent's piece, or if it left fewer sites occupied when it was last played. Where pieces differ
//! in worth, the best trades come first: else a search of chess spends most of its time on bad ones.

use pocketlud_engine::{Engine, Move};

use super::frame::{Candidate, Frame, Node};
use super::score::MAX_PLY;
use crate::arena::{Arena, words_for};
use crate::trades::Trades;

const HINTED: u16 = u16::MAX;
/// Marks a capture, both in the history and in a move's promise.
const CAPTURE: u16 = 1 << 15;
const KILLER: u16 = 1 << 14;
const MAX_HISTORY: u16 = KILLER - 2;

/// After this many moves a cutoff is unlikely, and sorting costs more than it saves.
const SORTED_MOVES: usize = 10;

pub(super) struct Ordering<'a> {
    /// For each ply, the history slots of the last two moves that gave a cutoff.
    killers: &'a mut [[u16; 2]],
    history: &'a mut [u16],
}

impl<'a> Ordering<'a> {
    pub(super) fn words(history_len: usize) -> usize {
        words_for::<[u16; 2]>(MAX_PLY) + words_for::<u16>(history_len)
    }

    /// `history_len` is a power of two.
    pub(super) fn attach(history_len: usize, memory: &mut Arena<'a>) -> Self {
        Self { killers: memory.take(MAX_PLY), history: memory.take(history_len) }
    }

    /// Halves the history, so that what is learnt next counts for more.
    pub(super) fn age(&mut self) {
        self.history
            .iter_mut()
            .for_each(|entry| *entry = *entry & CAPTURE | (*entry & !CAPTURE) >> 1);
    }

    /// The listed moves that `frame` should search.
    #[inline]
    pub(super) fn rate(
        &self,
        engine: &Engine<'_>,
        frame: Frame,
        ply: usize,
        hint: Option<u16>,
        trades: Trades<'_>,
    ) -> impl Iterator<Item = Candidate> {
        let (position, moves) = (engine.position(), engine.moves());
        let (mover, killers) = (position.mover(), self.killers[ply]);
        let least = if frame.node() == Node::Captures && moves.len() > 1 { CAPTURE } else { 0 };
        let rated = moves.iter().zip(0..).map(move |(&action, index)| {
            let slot = self.slot(frame.mover, action);
            let mut promise = self.history[slot];
            if killers.contains(&(slot as u16)) {
                promise |= KILLER;
            }
            if let Some(victim) = action.to().and_then(|site| position.piece(site))
                && engine.game().owner(victim).is_some_and(|owner| owner != mover)
                && !engine.game().has_stacks()
            {
                let attacker = action.from().and_then(|site| position.piece(site));
                promise = CAPTURE | trades.rank(victim, attacker).unwrap_or(promise);
            }
            Candidate::new(action, index, if hint == Some(index) { HINTED } else { promise })
        });
        rated.filter(move |candidate| candidate.promise >= least)
    }

    /// Puts the most promising of the untried candidates at `next`, and gives the effort.
    #[inline]
    pub(super) fn bring_forward(candidates: &mut [Candidate], next: usize) -> usize {
        if next >= SORTED_MOVES {
            return 0;
        }
        let untried = &mut candidates[next..];
        let best = untried.iter().enumerate().max_by_key(|(_, candidate)| candidate.promise);
        untried.swap(0, best.map_or(0, |(index, _)| index));
        1 + untried.len() / 4
    }

    #[inline]
    pub(super) fn note_capture(&mut self, mover: u8, action: Move, has_captured: bool) {
        let entry = &mut self.history[self.slot(mover, action)];
        *entry = *entry & !CAPTURE | if has_captured { CAPTURE } else { 0 };
    }

    pub(super) fn note_cutoff(&mut self, ply: usize, frame: &Frame, action: Move) {
        let slot = self.slot(frame.mover, action);
        let killers = &mut self.killers[ply];
        if killers[0] != slot as u16 {
            *killers = [slot as u16, killers[0]];
        }
        let bonus = (frame.depth * frame.depth) as u16;
        if (self.history[slot] & !CAPTURE) + bonus > MAX_HISTORY {
            self.age();
        }
        self.history[slot] += bonus;
    }

    #[inline]
    fn slot(&self, mover: u8, action: Move) -> usize {
        let site = |site: Option<usize>| site.unwrap_or(usize::MAX) as u32;
        let sites = site(action.from()) << 18 ^ site(action.to()) << 5 ^ u32::from(mover);
        (sites.wrapping_mul(0x9E37_79B1) >> 18) as usize & (self.history.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_engine::Piece;

    use super::*;
    use crate::heuristic_data::PAWN;

    #[test]
    fn the_best_victim_comes_first_and_then_the_least_attacker() {
        let [pawn, queen] = [1, 2].map(|number| Piece::new(number).unwrap());
        let worth = [0, PAWN, u8::MAX];
        let trades = Trades::new(&worth, [pawn, queen].into_iter());
        let ranks = [(pawn, queen), (pawn, pawn), (queen, queen), (queen, pawn)]
            .map(|(victim, attacker)| trades.rank(victim, Some(attacker)).unwrap());
        assert!(ranks.is_sorted_by(|a, b| a < b) && CAPTURE | ranks[3] < HINTED, "{ranks:?}");
        assert_eq!(Trades::new(&worth, [pawn].into_iter()).rank(pawn, Some(pawn)), None);
    }
}
