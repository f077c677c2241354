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
    // Masks in place of a branch, which would be taken at random.
    const KEEPS: [[u32; 3]; 4] = [[0, !0, !0], [!0, !0, !0], [0, !0, 0], [!0, 0, 0]];
    let [only_own, both, only_other] = KEEPS[how as usize];
    own & !other & only_own | own & other & both | !own & other & only_other
}

#[inline(always)]
fn combine(set: &mut [u32], how: Combine, source: &[u32], start: usize) {
    for (index, word) in set.iter_mut().enumerate() {
        *word = combined(*word, how, source.get(start + index).copied().unwrap_or(0));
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
        let (own, other) = (self.set_start(set), self.set_start(other));
        for index in 0..self.set_words {
            self.sets[own + index] =
                combined(self.sets[own + index], how, self.sets[other + index]);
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

    pub(super) fn flood(&mut self, set: SetSlot, within: SetSlot, frontier: SetSlot, table: usize) {
        self.combine_sets(frontier, Combine::Replace, set);
        self.combine_sets(within, Combine::Drop, set);
        let [reached, open, waiting] = [set, within, frontier].map(|set| self.set_start(set));
        while let Some(site) = self.next_member(frontier, -1).filter(|_| self.fuel >= 0) {
            self.sets[waiting + site / 32] &= !(1 << (site % 32));
            let first = usize::from(self.table_entry(table + site) as u16);
            let mut cursor = first;
            while let Some(neighbour) = self.site(self.table_entry(cursor).into()) {
                let index = neighbour / 32;
                let bit = self.sets[open + index] & 1 << (neighbour % 32);
                self.sets[open + index] ^= bit;
                self.sets[reached + index] |= bit;
                self.sets[waiting + index] |= bit;
                cursor += 1;
            }
            self.spend(2 + cursor - first);
        }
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
