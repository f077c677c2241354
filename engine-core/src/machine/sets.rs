//! Sets of sites, as bits.

use super::{Machine, Step, Stop};
use crate::format::{Combine, SetSlot};

/// The sites of a set, in order.
#[inline]
pub(crate) fn members(set: &[u32]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| {
        let mut rest = word;
        core::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros() as usize)?;
            rest &= rest - 1;
            Some(index * 32 + bit)
        })
    })
}

#[inline(always)]
fn combined(own: u32, how: Combine, other: u32) -> u32 {
    match how {
        Combine::Replace => other,
        Combine::Add => own | other,
        Combine::Keep => own & other,
        Combine::Drop => own & !other,
    }
}

#[inline(always)]
fn combine(set: &mut [u32], how: Combine, source: &[u32], start: usize) {
    // Most boards take a word or two, for which a general loop costs more than its work.
    match (set, source.get(start..).unwrap_or_default()) {
        ([word], [other, ..]) => *word = combined(*word, how, *other),
        ([low, high], [other_low, other_high, ..]) => {
            (*low, *high) = (combined(*low, how, *other_low), combined(*high, how, *other_high));
        }
        (set, source) => {
            set.iter_mut()
                .zip(source)
                .for_each(|(word, other)| *word = combined(*word, how, *other));
        }
    }
}

impl Machine<'_> {
    /// Where one of a row of sets starts.
    #[inline(always)]
    pub(super) fn row(&self, sets: u16, row: i32) -> usize {
        usize::from(sets) + usize::from(row as u16) * self.set_words
    }

    #[inline(always)]
    pub(super) fn set_start(&self, set: SetSlot) -> usize {
        self.set_base + usize::from(set.0) * self.set_words
    }

    #[inline(always)]
    pub(super) fn set(&self, set: SetSlot) -> &[u32] {
        &self.sets[self.set_start(set)..][..self.set_words]
    }

    #[inline(always)]
    pub(super) fn set_mut(&mut self, set: SetSlot) -> &mut [u32] {
        let start = self.set_start(set);
        &mut self.sets[start..][..self.set_words]
    }

    /// Whether the set at `start` of `words` has `site`.
    #[inline(always)]
    pub(super) fn holds(&self, words: &[u32], start: usize, site: i32) -> bool {
        self.site(site).is_some_and(|site| {
            words.get(start + site / 32).is_some_and(|word| word >> (site % 32) & 1 != 0)
        })
    }

    #[inline]
    pub(super) fn combine_fixed(&mut self, set: SetSlot, how: Combine, start: usize) {
        let fixed = self.game.sets;
        combine(self.set_mut(set), how, fixed, start);
        self.spend(self.set_words);
    }

    #[inline]
    pub(super) fn combine_stored(&mut self, set: SetSlot, how: Combine, start: usize) {
        let own = self.set_start(set);
        combine(&mut self.sets[own..][..self.set_words], how, self.position, start);
        self.spend(self.set_words);
    }

    #[inline]
    pub(super) fn combine_sets(&mut self, set: SetSlot, how: Combine, other: SetSlot) {
        let ranges =
            [set, other].map(|set| self.set_start(set)..self.set_start(set) + self.set_words);
        match self.sets.get_disjoint_mut(ranges) {
            Ok([own, other]) => combine(own, how, other, 0),
            Err(_) if how == Combine::Drop => self.set_mut(set).fill(0),
            Err(_) => {}
        }
        self.spend(self.set_words);
    }

    pub(super) fn store_set(&mut self, set: SetSlot, start: usize) -> Step {
        let own = self.set_start(set);
        let stored = self.position.get_mut(start..start + self.set_words);
        stored.ok_or(Stop::IMPOSSIBLE)?.copy_from_slice(&self.sets[own..][..self.set_words]);
        Ok(())
    }

    #[inline]
    pub(super) fn include(&mut self, set: SetSlot, site: i32, member: bool) {
        if let Some(site) = self.site(site) {
            let word = &mut self.sets[self.set_start(set) + site / 32];
            *word = *word & !(1 << (site % 32)) | u32::from(member) << (site % 32);
        }
    }

    #[inline(always)]
    pub(super) fn next_member(&self, set: SetSlot, after: i32) -> Option<usize> {
        let (set, first) = (self.set(set), after.wrapping_add(1) as usize);
        let mut index = first / 32;
        let mut word = set.get(index)? & (!0 << (first % 32));
        while word == 0 {
            index += 1;
            word = *set.get(index)?;
        }
        Some(index * 32 + word.trailing_zeros() as usize)
    }

    #[inline]
    pub(super) fn count_members(&mut self, set: SetSlot) -> i32 {
        self.spend(self.set_words);
        self.set(set).iter().map(|word| word.count_ones() as i32).sum()
    }

    #[inline(always)]
    pub(super) fn has_any(&self, set: SetSlot) -> bool {
        self.set(set).iter().any(|&word| word != 0)
    }

    #[inline]
    pub(super) fn nth_member(&self, set: SetSlot, mut place: usize) -> Option<usize> {
        for (index, &word) in self.set(set).iter().enumerate() {
            let count = word.count_ones() as usize;
            if place < count {
                let rest = (0..place).fold(word, |rest, _| rest & (rest - 1));
                return Some(index * 32 + rest.trailing_zeros() as usize);
            }
            place -= count;
        }
        None
    }

    /// Runs `visit` for each site of `set` in order.
    #[inline(always)]
    pub(super) fn for_members(
        &mut self,
        set: SetSlot,
        mut visit: impl FnMut(&mut Self, usize) -> Step,
    ) -> Step {
        for index in 0..self.set_words {
            let mut rest = self.sets[self.set_start(set) + index];
            while rest != 0 {
                visit(self, index * 32 + rest.trailing_zeros() as usize)?;
                rest &= rest - 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sets_combine_in_four_ways() {
        let ways = [Combine::Replace, Combine::Add, Combine::Keep, Combine::Drop];
        assert_eq!(ways.map(|how| combined(0b1100, how, 0b1010)), [0b1010, 0b1110, 0b1000, 0b0100]);
    }

    #[test]
    fn members_come_in_order_across_words() {
        assert!(members(&[1 << 31 | 2, 0, 1]).eq([1, 31, 64]));
    }
}
