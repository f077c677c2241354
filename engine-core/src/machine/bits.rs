//! Arithmetic on words, with 32-bit operations alone, which is all that a Cortex-M0+ has.

use core::cell::Cell;

/// Whether the processor loses more by a branch that it did not foresee than by needless arithmetic.
/// It changes how moves are found, but neither the moves nor the work.
pub(super) const PREDICTS_BRANCHES: bool =
    cfg!(any(target_pointer_width = "64", target_family = "wasm"));

/// The places of the bits that are set, in order.
#[inline(always)]
pub(crate) fn ones(mut word: u32) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let place = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(place)
    })
}

/// Ends a round of a loop over a set's words. Those are so few that the calls, the unrolling and the
/// vectors that an optimiser would make of the loop cost more than they save, and this stops it.
#[inline(always)]
pub(super) fn next_word() {
    core::hint::black_box(());
}

/// About a third of a small count. A Cortex-M0+ would call a routine to divide.
#[inline(always)]
pub(super) fn third(count: usize) -> usize {
    count * 11 / 32
}

/// The sites of a set, in order.
#[inline]
pub(crate) fn members(set: &[u32]) -> impl Iterator<Item = usize> {
    set.iter().enumerate().flat_map(|(index, &word)| ones(word).map(move |bit| index * 32 + bit))
}

/// The place of the bit that is set and has `rank` such bits below it, without a branch.
#[inline]
pub(super) fn nth_one(word: u32, mut rank: u32) -> u32 {
    let pairs = word - (word >> 1 & 0x5555_5555);
    let nibbles = (pairs & 0x3333_3333) + (pairs >> 2 & 0x3333_3333);
    let bytes = (nibbles + (nibbles >> 4)) & 0x0F0F_0F0F;
    let halves = (bytes + (bytes >> 8)) & 0x00FF_00FF;
    let mut place = 0;
    for (width, counts) in [(16, halves), (8, bytes), (4, nibbles), (2, pairs), (1, word)] {
        let lower = counts >> place & ((1 << width) - 1);
        let is_higher = (lower.wrapping_sub(rank + 1) as i32 >> 31) as u32;
        rank -= lower & is_higher;
        place += width & is_higher;
    }
    place
}

/// The 32 sites of `set` from `first` on. Those before its start or past its end are arbitrary.
#[inline(always)]
pub(super) fn window(set: &[Cell<u32>], first: i16) -> u32 {
    let pair = |low: u32, high: u32| u64::from(high) << 32 | u64::from(low);
    if let [low, high] = set {
        return pair(low.get(), high.get()).rotate_right(first as u32) as u32;
    }
    let word = |index: i32| set.get(index as usize).map_or(0, Cell::get);
    let index = i32::from(first) >> 5;
    (pair(word(index), word(index + 1)) >> (first & 31)) as u32
}

/// A bit for each of the four bytes of `word`, which is set if that byte is `value`.
#[inline(always)]
pub(super) fn equal_bytes(word: u32, value: u8) -> u32 {
    let differences = word ^ (u32::from(value) * 0x0101_0101);
    let is_equal = !(((differences & 0x7F7F_7F7F) + 0x7F7F_7F7F) | differences) & 0x8080_8080;
    is_equal.wrapping_mul(0x0020_4081) >> 28
}

/// MurmurHash3, of whole words.
#[inline]
pub(crate) fn hash_words(seed: u32, words: &[u32]) -> u32 {
    let mix = |hash: u32, word: &u32| {
        let spread = word.wrapping_mul(0xCC9E_2D51).rotate_left(15).wrapping_mul(0x1B87_3593);
        (hash ^ spread).rotate_left(13).wrapping_mul(5).wrapping_add(0xE654_6B64)
    };
    let hash = words.iter().fold(mix(0, &seed), mix);
    let hash = (hash ^ hash >> 16).wrapping_mul(0x85EB_CA6B);
    let hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
    hash ^ hash >> 16
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn members_come_in_order_across_words() {
        assert!(members(&[1 << 31 | 2, 0, 1]).eq([1, 31, 64]));
    }

    #[test]
    fn the_nth_one_is_the_nth_of_the_ones() {
        for word in (0..500).map(|seed| hash_words(seed, &[])).chain([1, 1 << 31, u32::MAX]) {
            assert!(ones(word).eq((0..word.count_ones()).map(|rank| nth_one(word, rank) as usize)));
        }
    }

    #[test]
    fn equal_bytes_are_found_in_every_place() {
        for places in 0..16 {
            for (value, other) in [(0, 1), (0, 0x80), (0xFF, 0x7F), (5, 4)] {
                let bytes =
                    [0, 1, 2, 3].map(|at| if places >> at & 1 == 1 { value } else { other });
                assert_eq!(equal_bytes(u32::from_le_bytes(bytes), value), places);
            }
        }
    }

    #[test]
    fn a_window_crosses_words_and_ends() {
        let set = [0x8000_0001, 0x0000_0003, 0].map(Cell::new);
        for set in [&set[..2], &set] {
            assert_eq!([-1, 0, 31, 33].map(|first| window(set, first) & 0xFF), [2, 1, 7, 1]);
        }
    }
}
