//! Hashes of earlier positions, for repetition rules.
//!
//! They lie in a ring beside the position, which holds only the range that matters to it. So
//! going back to an earlier position pops the later ones for nothing.

use core::ops::Range;

use super::{Machine, Step};
use crate::Capacity;

/// Mixes with 32-bit operations alone, which is all that a Cortex-M0+ has.
#[inline]
pub(crate) fn hash_words(seed: u32, words: &[u32]) -> u32 {
    let mix = |hash: u32, &word: &u32| {
        let product = (hash ^ word).wrapping_mul(0x9E37_79B1);
        (product ^ product >> 15).wrapping_mul(0x85EB_CA6B).rotate_left(13)
    };
    words.iter().fold(mix(0x2545_F491, &seed), mix)
}

impl Machine<'_> {
    fn history_range(&self) -> Range<u32> {
        match usize::from(self.layout().history) {
            0 => 0..0,
            at => self.position[at]..self.position[at + 1],
        }
    }

    fn set_history_range(&mut self, range: Range<u32>) {
        if let at @ 1.. = usize::from(self.layout().history) {
            self.position[at..at + 2].copy_from_slice(&[range.start, range.end]);
        }
    }

    pub(crate) fn past(&self) -> impl Iterator<Item = u32> {
        let range = self.history_range();
        let start = (range.start as usize).checked_rem(self.history.len()).unwrap_or(0);
        let (wrapped, first) = self.history.split_at(start);
        first.iter().chain(wrapped).take(range.len()).copied()
    }

    pub(crate) fn replace_past(&mut self, hashes: impl IntoIterator<Item = u32>) -> Step {
        self.history_floor = 0;
        self.set_history_range(0..0);
        hashes.into_iter().try_for_each(|hash| self.push_history(hash))
    }

    /// Frees the part of the ring that only positions before this one needed.
    pub(super) fn raise_history_floor(&mut self) {
        self.history_floor = self.history_range().start;
    }

    pub(super) fn push_history(&mut self, hash: u32) -> Step {
        let Range { start, end } = self.history_range();
        if end.wrapping_sub(self.history_floor) as usize >= self.history.len() {
            return Err(Capacity::History.into());
        }
        self.history[end as usize % self.history.len()] = hash;
        self.set_history_range(start..end.wrapping_add(1));
        Ok(())
    }

    pub(super) fn cut_history(&mut self) {
        let end = self.history_range().end;
        self.set_history_range(end..end);
    }

    pub(super) fn count_history(&mut self, hash: u32) -> i32 {
        self.spend(2 + self.history_range().len().min(self.history.len()) / 4);
        self.past().filter(|&earlier| earlier == hash).count() as i32
    }
}
