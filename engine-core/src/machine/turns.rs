//! Whose turn it is, and who has finished.
//!
//! Ranks are stored doubled, since those who tie share the mean of their ranks.

use super::Machine;
use crate::format::{Verdict, slot};

impl Machine<'_> {
    #[inline]
    fn ranks(&self) -> &[u8] {
        &self.bytes()[slot::RANKS..][..self.game.players()]
    }

    fn ranks_mut(&mut self) -> &mut [u8] {
        let players = self.game.players();
        &mut self.bytes_mut()[slot::RANKS..][..players]
    }

    /// The first seat after `seat` that still plays.
    #[inline(always)]
    fn following(&self, seat: u8) -> u8 {
        let next = if seat >= self.game.header.players { 1 } else { seat + 1 };
        let plays = self.bytes().get(slot::RANKS - 1 + usize::from(next)) == Some(&0);
        if plays { next } else { self.following_among_fewer(seat) }
    }

    #[cold]
    fn following_among_fewer(&self, seat: u8) -> u8 {
        let ranks = self.ranks();
        let mut index = usize::from(seat);
        for _ in ranks {
            index = if index >= ranks.len() { 1 } else { index + 1 };
            if ranks[index - 1] == 0 {
                break;
            }
        }
        index as u8
    }

    pub(crate) fn begin_turn(&mut self, seat: u8) {
        self.forget_foreseen();
        let next = self.following(seat);
        self.bytes_mut()[slot::MOVER..=slot::PREVIOUS].copy_from_slice(&[seat, next, 0]);
    }

    #[inline]
    pub(super) fn record_move(&mut self, from: i32, to: i32, pass: bool) {
        let [mover, next, previous, passes] = self.position[0].to_le_bytes();
        let passes = if pass { passes.saturating_add((mover != previous).into()) } else { 0 };
        self.position[0] = u32::from_le_bytes([mover, next, previous, passes]);
        self.position[1] = u32::from(from as u16) | (to as u32) << 16;
    }

    /// Gives the new mover.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> u8 {
        let [mover, next, _, passes] = self.position[0].to_le_bytes();
        self.position[0] = u32::from_le_bytes([next, self.following(next), mover, passes]);
        self.bytes_mut()[slot::ROLLED] = 0;
        next
    }

    /// A `seat` past the last stands for everybody.
    #[inline(never)]
    pub(super) fn declare(&mut self, seat: i32, verdict: Verdict, ending: u8) {
        self.forget_foreseen();
        let players = self.game.header.players;
        let index = (seat as usize).wrapping_sub(1);
        let is_everybody = index == usize::from(players);
        // Most games have two seats, and end with their first result.
        if let (ranks @ [0, 0], 0 | 1) = (self.ranks_mut(), index) {
            let own = match verdict {
                Verdict::Win => 2,
                Verdict::Draw => 3,
                Verdict::Loss => 4,
            };
            (ranks[index], ranks[1 - index]) = (own, 6 - own);
            self.bytes_mut()[slot::ENDING] = ending.saturating_add(1);
            return;
        }
        if self.playing() == 0 || !is_everybody && self.ranks().get(index) != Some(&0) {
            return;
        }
        let best = self.best_rank_left();
        let worst = best + 2 * (self.playing() - 1);
        match verdict {
            Verdict::Win if is_everybody => self.rank_the_rest(2),
            Verdict::Win => self.ranks_mut()[index] = best,
            // A lone player who does not win comes second to the game.
            _ if players == 1 => self.rank_the_rest(4),
            Verdict::Loss if is_everybody => self.rank_the_rest(2 * players),
            Verdict::Loss => self.ranks_mut()[index] = worst,
            Verdict::Draw => self.rank_the_rest(best.midpoint(worst)),
        }
        if self.playing() <= 1 {
            self.rank_the_rest(self.best_rank_left());
            self.bytes_mut()[slot::ENDING] = ending.saturating_add(1);
        } else if verdict == Verdict::Loss && i32::from(self.bytes()[slot::NEXT]) == seat {
            self.bytes_mut()[slot::NEXT] = self.following(seat as u8);
        }
    }

    fn playing(&self) -> u8 {
        self.ranks().iter().filter(|&&rank| rank == 0).count() as u8
    }

    fn best_rank_left(&self) -> u8 {
        let mut ranks = (1..=self.game.header.players).map(|rank| 2 * rank);
        ranks.find(|rank| !self.ranks().contains(rank)).unwrap_or(2)
    }

    fn rank_the_rest(&mut self, rank: u8) {
        self.ranks_mut().iter_mut().filter(|own| **own == 0).for_each(|own| *own = rank);
    }
}
