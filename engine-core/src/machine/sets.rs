//! Sets of sites, as bits.

use core::cell::Cell;

use super::frame::Set;
use super::{Machine, Step, Stop};
use crate::format::{Combine, END_OF_LIST};

/// Whether the set that `words` start with has `site`, which must be on the board.
#[inline(always)]
pub(super) fn has(words: &[u32], site: usize) -> bool {
    words.get(site / 32).is_some_and(|word| word >> (site % 32) & 1 != 0)
}

#[inline(always)]
pub(super) fn is_member(set: Set, site: i32) -> bool {
    set.get(site as usize / 32).is_some_and(|word| word.get() >> (site & 31) & 1 != 0)
}

#[inline(always)]
pub(super) fn has_any(set: Set) -> bool {
    set.iter().fold(0, |union, word| union | word.get()) != 0
}

#[inline(always)]
pub(super) fn clear(set: Set) {
    set.iter().for_each(|word| word.set(0));
}

#[inline(always)]
pub(super) fn next_member(set: Set, after: i32) -> Option<usize> {
    let first = after.wrapping_add(1) as usize;
    let mut index = first / 32;
    let mut word = set.get(index)?.get() & (!0 << (first % 32));
    while word == 0 {
        index += 1;
        word = set.get(index)?.get();
    }
    Some(index * 32 + word.trailing_zeros() as usize)
}

/// Combines `set` with the one whose words are `others`, and gives the work beyond an instruction's.
#[inline(always)]
pub(super) fn combine(set: Set, how: Combine, others: impl Iterator<Item = u32>) -> usize {
    let words = set.iter().zip(others);
    match how {
        Combine::Replace => words.for_each(|(word, other)| word.set(other)),
        Combine::Add => words.for_each(|(word, other)| word.set(word.get() | other)),
        Combine::Keep => words.for_each(|(word, other)| word.set(word.get() & other)),
        Combine::Drop => words.for_each(|(word, other)| word.set(word.get() & !other)),
    }
    set.len() / 3
}

/// The set at `start` of `words`, which is as long as `like`.
#[inline(always)]
pub(super) fn set_at<'a>(words: &'a [u32], start: usize, like: Set) -> Option<&'a [u32]> {
    words.get(start..start + like.len())
}

/// Combines `set` with the one at `start` of `words`, if there is one, and gives the work.
#[inline(always)]
pub(super) fn combine_from(set: Set, how: Combine, words: &[u32], start: usize) -> usize {
    set_at(words, start, set).map_or(0, |other| combine(set, how, other.iter().copied()))
}

impl Machine<'_> {
    /// Whether the set at `start` of `words` has `site`.
    #[inline(always)]
    pub(super) fn holds(&self, words: &[u32], start: usize, site: i32) -> bool {
        self.site(site).is_some_and(|site| {
            words.get(start + site / 32).is_some_and(|word| word >> (site % 32) & 1 != 0)
        })
    }

    /// Makes `set` the part of a set of the image that one of the position has, or lacks.
    #[inline(always)]
    pub(super) fn select(&mut self, set: Set, fixed: usize, stored: usize, wanted: bool) {
        let sources = set_at(self.game.sets, fixed, set).zip(set_at(self.position, stored, set));
        let Some((fixed, stored)) = sources else { return clear(set) };
        for ((word, fixed), &stored) in set.iter().zip(fixed).zip(stored) {
            word.set(fixed & if wanted { stored } else { !stored });
        }
        self.spend(1 + set.len() / 3);
    }

    /// Keeps the sites of `set` that any of a list of the position's sets has, or that none has.
    #[inline(always)]
    pub(super) fn keep_any(&mut self, set: Set, list: u16, wanted: bool) -> Step {
        let mut work = 0;
        for (index, words) in set.chunks(2).enumerate() {
            let mut union = [0; 2];
            for &start in
                self.list_at(list as i16).iter().take_while(|&&start| start != END_OF_LIST)
            {
                let start = usize::from(start as u16) + 2 * index;
                let others = set_at(self.position, start, words).ok_or(Stop::IMPOSSIBLE)?;
                union.iter_mut().zip(others).for_each(|(union, other)| *union |= other);
                work += 1;
            }
            combine(words, if wanted { Combine::Keep } else { Combine::Drop }, union.into_iter());
        }
        self.spend_checked(work)
    }

    /// Keeps the sites of `set` at which an array of bytes has `value`, or has not.
    #[inline(never)]
    pub(super) fn keep_equal(&mut self, set: Set, array: u16, value: i32, wanted: bool) {
        let bytes = self.bytes().get(array.into()..).unwrap_or_default();
        let mut work = 0;
        for (word, bytes) in set.iter().zip(bytes.chunks(32)).filter(|(word, _)| word.get() != 0) {
            let push = |equal, &byte| equal << 1 | u32::from(i32::from(byte) == value);
            let equal = bytes.iter().rfold(0, push);
            word.set(word.get() & if wanted { equal } else { !equal });
            work += 8;
        }
        self.spend(work);
    }

    #[inline(always)]
    pub(super) fn store_set(&mut self, set: Set, start: usize) -> Step {
        let stored = self.position.get_mut(start..start + set.len()).ok_or(Stop::IMPOSSIBLE)?;
        stored.iter_mut().zip(set).for_each(|(stored, word)| *stored = word.get());
        Ok(())
    }

    #[inline(always)]
    pub(super) fn include(&self, set: Set, site: i32, member: bool) {
        if let Some(word) = self.site(site).and_then(|site| set.get(site / 32)) {
            word.set(word.get() & !(1 << (site & 31)) | u32::from(member) << (site & 31));
        }
    }

    #[inline(always)]
    pub(super) fn count_members(&mut self, set: Set) -> i32 {
        self.spend(set.len() / 2);
        set.iter().map(Cell::get).map(u32::count_ones).sum::<u32>() as i32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_combine_in_four_ways() {
        let combined = |how| {
            let set = [Cell::new(0b1100)];
            combine(&set, how, [0b1010].into_iter());
            set[0].get()
        };
        let ways = [Combine::Replace, Combine::Add, Combine::Keep, Combine::Drop];
        assert_eq!(ways.map(combined), [0b1010, 0b1110, 0b1000, 0b0100]);
    }
}
