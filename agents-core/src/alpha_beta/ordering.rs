//! Which moves to try first: the table's, then captures, killers, and the rest by their history.
//!
//! A capture whose victim the rules do not name, such as a custodial one, is known by having left fewer
//! sites occupied when it was last played. Where pieces differ in worth, the best trades come first:
//! else a search of chess spends most of its time on bad ones.

use pocketlud_engine::Move;

use super::frame::Frame;
use super::score::MAX_PLY;
use super::stack::Candidate;
use super::victims::{Victims, Wanted};
use crate::arena::{Arena, words_for};

/// Marks a capture, both in the history and in a move's promise.
const CAPTURE: u16 = 1 << 15;
const KILLER: u16 = 1 << 14;
pub(super) const MAX_HISTORY: u16 = KILLER - 1;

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

    /// Gives each of `candidates` its promise.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn rate(
        &mut self,
        candidates: &mut [Candidate],
        victims: &Victims<'_>,
        mover: u8,
        ply: usize,
    ) {
        // Marked in the history for this while, the killers cost no comparison.
        let killers = self.killers[ply].map(usize::from);
        killers.iter().for_each(|&slot| self.history[slot] |= KILLER);
        for candidate in candidates {
            candidate.promise(self.promise(&candidate.action, victims, mover));
        }
        killers.iter().for_each(|&slot| self.history[slot] &= !KILLER);
    }

    /// Fills `room`, which holds all of `moves`, with those that take what is `wanted`, and gives their number.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn pick_captures(
        &self,
        moves: &[Move],
        room: &mut [Candidate],
        (victims, wanted): (&Victims<'_>, Wanted),
        mover: u8,
    ) -> usize {
        let mut len = 0;
        for (index, action) in moves.iter().enumerate() {
            let promise = self.promise(action, victims, mover);
            if promise >= CAPTURE && victims.satisfies(action, wanted) {
                room[len] = Candidate::new(*action, index);
                room[len].promise(promise);
                len += 1;
            }
        }
        len
    }

    #[inline(always)]
    fn promise(&self, action: &Move, victims: &Victims<'_>, mover: u8) -> u16 {
        let known = self.history[self.slot(mover, action)];
        victims.rank(action, known).map_or(known, |rank| CAPTURE | rank)
    }

    /// Puts the best ranked of the untried candidates at `next`, and gives the effort.
    #[inline(always)]
    pub(super) fn bring_forward(candidates: &mut [Candidate], next: usize) -> usize {
        let Some([first, rest @ ..]) = candidates.get_mut(next..).filter(|_| next < SORTED_MOVES)
        else {
            return 0;
        };
        let (mut best, mut rank, effort) = (None, first.rank, rest.len() / 6);
        for candidate in rest {
            if candidate.rank > rank {
                (rank, best) = (candidate.rank, Some(candidate));
            }
        }
        if let Some(best) = best {
            (*first, *best) = (*best, *first);
        }
        effort
    }

    #[inline]
    pub(super) fn note_capture(&mut self, mover: u8, action: &Move, has_captured: bool) {
        let entry = &mut self.history[self.slot(mover, action)];
        *entry = *entry & !CAPTURE | if has_captured { CAPTURE } else { 0 };
    }

    /// Credits the last of the `tried` with a cutoff, at the cost of the first. Gives the effort.
    pub(super) fn note_cutoff(&mut self, ply: usize, frame: &Frame, tried: &[Candidate]) -> usize {
        let Some((best, failed)) = tried.split_last() else { return 0 };
        let (slot, bonus) =
            (self.slot(frame.mover, &best.action), (frame.depth * frame.depth) as u16);
        let killers = &mut self.killers[ply];
        if killers[0] != slot as u16 && self.history[slot] & CAPTURE == 0 {
            *killers = [slot as u16, killers[0]];
        }
        if (self.history[slot] & !CAPTURE) + bonus > MAX_HISTORY {
            self.age();
        }
        self.history[slot] += bonus;
        let failed = &failed[..failed.len().min(SORTED_MOVES)];
        for candidate in failed {
            let entry = &mut self.history[self.slot(frame.mover, &candidate.action)];
            *entry -= (*entry & !CAPTURE).div_ceil(16);
        }
        failed.len() / 2
    }

    #[inline(always)]
    fn slot(&self, mover: u8, action: &Move) -> usize {
        // A move starts with its rule and its two ends, of 16 bits each.
        let [start, end, _]: [u32; 3] = bytemuck::cast(*action);
        let sites = (start >> 16 << 18) ^ (end << 16 >> 11) ^ u32::from(mover);
        (sites.wrapping_mul(0x9E37_79B1) >> 18) as usize & (self.history.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_engine::Piece;

    use super::*;
    use crate::heuristic_data::PAWN;
    use crate::trades::Trades;

    #[test]
    fn the_best_victim_comes_first_and_then_the_least_attacker() {
        let [pawn, queen] = [1, 2].map(|number| Piece::new(number).unwrap());
        let worth = [0, PAWN, u8::MAX];
        let trades = Trades::new(&worth, [pawn, queen].into_iter());
        let ranks = [(pawn, queen), (pawn, pawn), (queen, queen), (queen, pawn)]
            .map(|(victim, attacker)| trades.rank(victim, Some(attacker)).unwrap());
        assert!(ranks.is_sorted_by(|a, b| a < b) && ranks[3] < CAPTURE, "{ranks:?}");
        assert_eq!(Trades::new(&worth, [pawn].into_iter()).rank(pawn, Some(pawn)), None);
    }
}
