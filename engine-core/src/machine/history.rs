//! Hashes of earlier positions, for repetition rules.
//!
//! They lie in a ring beside the position, which holds only the range that matters to it. So
//! going back to an earlier position pops the later ones for nothing.

use core::ops::Range;

use super::{Machine, Step, hash_words};
use crate::Capacity;

impl Machine<'_> {
    pub(super) fn history_range(&self) -> Range<u32> {
        match usize::from(self.layout().history) {
            0 => 0..0,
            at => self.position[at]..self.position[at + 1],
        }
    }

    pub(crate) fn set_history_range(&mut self, range: Range<u32>) {
        if let at @ 1.. = usize::from(self.layout().history) {
            self.position[at..at + 2].copy_from_slice(&[range.start, range.end]);
        }
    }

    /// Few games go round the ring, and a Cortex-M0+ is slow to divide.
    #[inline(always)]
    fn place_in_ring(&self, count: u32) -> usize {
        #[cold]
        #[inline(never)]
        fn wrapped(count: usize, len: usize) -> usize {
            count.checked_rem(len).unwrap_or(0)
        }
        let (count, len) = (count as usize, self.history.len());
        if count < len { count } else { wrapped(count, len) }
    }

    /// The hashes up to the end of the ring, and those that wrap round.
    fn past_parts(&self) -> [&[u32]; 2] {
        let range = self.history_range();
        let (wrapped, first) = self.history.split_at(self.place_in_ring(range.start));
        let first = &first[..range.len().min(first.len())];
        [first, &wrapped[..(range.len() - first.len()).min(wrapped.len())]]
    }

    pub(crate) fn past(&self) -> impl Iterator<Item = u32> {
        self.past_parts().into_iter().flatten().copied()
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

    /// The places of the ring that are taken.
    pub(super) fn history_len(&self) -> usize {
        self.history_range().end.wrapping_sub(self.history_floor) as usize
    }

    #[inline(never)]
    pub(super) fn push_history(&mut self, hash: u32) -> Step {
        let Range { start, end } = self.history_range();
        if self.history_len() >= self.history.len() {
            return Err(Capacity::History.into());
        }
        if end >= self.sealed_history {
            self.history[self.place_in_ring(end)] = hash;
        }
        self.set_history_range(start..end.wrapping_add(1));
        Ok(())
    }

    pub(super) fn cut_history(&mut self) {
        let end = self.history_range().end;
        self.set_history_range(end..end);
    }

    /// Hashes the position's words from `start` on.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn hash(&mut self, seed: i32, start: u16) -> u32 {
        let len = self.hash_end(start.into()).saturating_sub(start.into());
        self.hash_part(seed, start, len)
    }

    #[inline(never)]
    pub(super) fn hash_part(&mut self, seed: i32, start: u16, len: usize) -> u32 {
        self.spend(1 + len / 4);
        let words = self.position.get(start.into()..usize::from(start) + len);
        hash_words(seed as u32, words.unwrap_or_default())
    }

    #[inline(never)]
    pub(crate) fn count_history(&mut self, seed: i32, start: u16) -> i32 {
        if self.history_range().is_empty() {
            return 0;
        }
        let hash = self.hash(seed, start);
        self.count_hash(hash)
    }

    #[inline(never)]
    pub(super) fn count_hash(&mut self, hash: u32) -> i32 {
        let (mut count, parts) = (0, self.past_parts());
        for part in parts {
            count += part.iter().filter(|&&earlier| earlier == hash).count();
        }
        self.spend(2 + 3 * (parts[0].len() + parts[1].len()) / 32);
        count as i32
    }
}
