//! Seeds that depend on what they are for, and not on the order in which they are drawn.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

pub(crate) type Random = rand_xoshiro::Xoshiro128PlusPlus;

/// The seed of part number `part` of what has `seed`.
pub(crate) fn of_part(seed: u64, part: u64) -> u64 {
    let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
    mix(mix(seed) ^ part)
}

/// The seed of the part that has this name.
pub(crate) fn of_name(seed: u64, name: &str) -> u64 {
    name.bytes().fold(seed, |seed, byte| of_part(seed, byte.into()))
}

/// A number below `bound`.
pub(crate) fn below(random: &mut Random, bound: usize) -> usize {
    (random.next_u64() % bound as u64) as usize
}
