//! Sets of sites, as bits.

use core::cell::Cell;

use super::bits::{equal_bytes, next_word, ones, third, window};
use super::frame::Set;
use super::{Machine, Step, Stop};
use crate::format::{Combine, Orders};

/// Whether the set that `words` start with has `site`, which must be on the board.
#[inline(always)]
pub(super) fn has(words: &[u32], site: usize) -> bool {
    words.get(site / 32).is_some_and(|word| word >> (site % 32) & 1 != 0)
}

#[inline(always)]
pub(super) fn is_member(set: Set, site: i32) -> bool {
    set.get(site as usize / 32).is_some_and(|word| word.get() >> (site & 31) & 1 != 0)
}

/// Visits the items that stand for the words of a set.
#[inline(always)]
fn each_word<T>(words: impl Iterator<Item = T>, mut visit: impl FnMut(T)) {
    for word in words {
        visit(word);
        next_word();
    }
}

#[inline(always)]
pub(super) fn has_any(set: Set) -> bool {
    let mut union = 0;
    each_word(set.iter(), |word| union |= word.get());
    union != 0
}

#[inline(always)]
pub(super) fn clear(set: Set) {
    each_word(set.iter(), |word| word.set(0));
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
    if how == Combine::Replace {
        each_word(words, |(word, other)| word.set(other));
    } else {
        // One formula serves the other ways, so that they cost no more branches or code.
        let flips = if how == Combine::Keep { 0 } else { u32::MAX };
        let gains = if how == Combine::Add { u32::MAX } else { 0 };
        each_word(words, |(word, other)| word.set(word.get() & (other ^ flips) | other & gains));
    }
    third(set.len())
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

/// The union of the pairs of `words` at which the items of `list` start, which it adds to `len`.
#[inline(always)]
fn union_of(words: &[u32], list: &[i16], len: &mut usize) -> [u32; 2] {
    let (mut low, mut high) = (0, 0);
    for &start in list {
        // The end of a list is far past any position.
        let Some(&[first, second, ..]) = words.get(start as usize..) else { break };
        (low, high) = (low | first, high | second);
        *len += 1;
    }
    [low, high]
}

impl Machine<'_> {
    /// Whether the set at `start` of `words` has `site`.
    #[inline(always)]
    pub(super) fn holds(&self, words: &[u32], start: usize, site: i32) -> bool {
        self.site(site).is_some_and(|site| {
            words.get(start + site / 32).is_some_and(|word| word >> (site % 32) & 1 != 0)
        })
    }

    /// Makes `set` the part of the set at `start` of `words` that one of the position has, or lacks,
    /// and gives the work.
    #[inline(always)]
    pub(super) fn select(
        &self,
        set: Set,
        (words, start): (&[u32], usize),
        stored: usize,
        wanted: bool,
    ) -> usize {
        match set_at(words, start, set).zip(set_at(self.position, stored, set)) {
            Some((own, stored)) => {
                each_word(set.iter().zip(own).zip(stored), |((word, own), &stored)| {
                    word.set(own & if wanted { stored } else { !stored });
                })
            }
            None => clear(set),
        }
        1 + third(set.len())
    }

    /// Makes `set` the sites of `from` that any of a list of the position's sets has, or that none
    /// has, and says whether there are any.
    #[inline(always)]
    pub(super) fn select_any(
        &mut self,
        [set, from]: [Set; 2],
        list: u16,
        wanted: bool,
    ) -> Step<bool> {
        let (list, mut any, mut work) = (self.list_at(list as i16), 0, 0);
        for (index, (words, from)) in set.chunks(2).zip(from.chunks(2)).enumerate() {
            // Other parts follow the sets, so a second word is there even if it is not needed.
            let words_here = self.position.get(2 * index..).unwrap_or_default();
            let union = union_of(words_here, list, &mut work);
            for ((word, from), union) in words.iter().zip(from).zip(union) {
                word.set(from.get() & if wanted { union } else { !union });
                any |= word.get();
            }
        }
        self.spend_checked(1 + work / 2).map(|()| any != 0)
    }

    /// Keeps the sites of `set` at which an array of bytes has `value`, or has not.
    #[inline(never)]
    pub(super) fn keep_equal(&mut self, set: Set, array: u16, value: i32, wanted: bool) {
        let bytes = self.bytes().get(array.into()..).unwrap_or_default();
        let mut work = 1;
        for (word, bytes) in set.iter().zip(bytes.chunks(32)).filter(|(word, _)| word.get() != 0) {
            let mut equal = 0;
            // Each four bytes give four bits, as far as the last site of the word.
            for (&four, place) in bytes.as_chunks().0.iter().zip((0..32).step_by(4)) {
                if word.get() >> place == 0 {
                    break;
                }
                equal |= equal_bytes(u32::from_le_bytes(four), value as u8) << place;
                work += 1;
            }
            let (rest, place) = (bytes.as_chunks::<4>().1, bytes.len() / 4 * 4);
            for (&byte, place) in rest.iter().zip(place..) {
                equal |= u32::from(byte == value as u8) << place;
            }
            let equal = if u8::try_from(value).is_ok() { equal } else { 0 };
            word.set(word.get() & if wanted { equal } else { !equal });
        }
        self.spend(1 + work / 2);
    }

    /// Keeps the sites of `set` at which an array of halves compares with `value` as `when` says.
    #[inline(never)]
    pub(super) fn keep_compared(&mut self, set: Set, array: u16, when: Orders, value: i32) {
        let (halves, mut visited) = (self.halves().get(array.into()..).unwrap_or_default(), 0);
        for (word, halves) in set.iter().zip(halves.chunks(32)) {
            let mut kept = 0;
            for bit in ones(word.get()) {
                let element = halves.get(bit).map_or(0, |&half| half as i16);
                kept |= u32::from(when.hold(element.into(), value)) << bit;
                visited += 1;
            }
            word.set(kept);
        }
        self.spend(1 + (set.len() + visited) / 2);
    }

    /// Keeps the sites of `set` that, with `offset` added, the position's set at `start` has, or lacks.
    #[inline(never)]
    pub(super) fn keep_offset(
        &mut self,
        set: Set,
        start: usize,
        offset: i16,
        wanted: bool,
    ) -> Step {
        let stored = self.position.get_mut(start..start + set.len()).ok_or(Stop::IMPOSSIBLE)?;
        let stored = Cell::from_mut(stored).as_slice_of_cells();
        for (index, word) in set.iter().enumerate() {
            let sites = window(stored, offset.wrapping_add((32 * index) as i16));
            word.set(word.get() & if wanted { sites } else { !sites });
        }
        self.spend_checked(1 + set.len() / 2)
    }

    #[inline(always)]
    pub(super) fn store_set(&mut self, set: Set, start: usize) -> Step {
        let stored = self.position.get_mut(start..start + set.len()).ok_or(Stop::IMPOSSIBLE)?;
        each_word(stored.iter_mut().zip(set), |(stored, word)| *stored = word.get());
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
        let mut count = 0;
        each_word(set.iter(), |word| count += word.get().count_ones());
        count as i32
    }

    #[inline(never)]
    pub(super) fn sum_counts(&mut self, set: Set) -> i32 {
        let (mut sum, mut sites) = (0, 0);
        for (index, word) in set.iter().enumerate() {
            for site in ones(word.get()).filter_map(|bit| self.site((index * 32 + bit) as i32)) {
                sum += i32::from(self.count_at(site));
                sites += 1;
            }
        }
        self.spend(1 + set.len() / 2 + sites / 2);
        sum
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
