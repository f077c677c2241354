//! Seeds that depend on what they are for, and not on the order in which they are drawn.

use pocketlud_engine::Move;
use rand::{Rng, RngExt, SeedableRng};
use rand_xoshiro::SplitMix64;

/// The host's generator of random numbers.
pub type Random = rand_xoshiro::Xoshiro128PlusPlus;

/// The seed of part number `part` of what has `seed`.
pub fn of_part(seed: u64, part: u64) -> u64 {
    let mix = |value| SplitMix64::seed_from_u64(value).next_u64();
    mix(mix(seed) ^ part)
}

/// The seed of the part that has this name.
pub fn of_name(seed: u64, name: &str) -> u64 {
    name.bytes().fold(seed, |seed, byte| of_part(seed, byte.into()))
}

/// The random numbers of part number `part` of what has `seed`.
pub fn stream(seed: u64, part: usize) -> Random {
    Random::seed_from_u64(Random::seed_from_u64(seed).next_u64() ^ part as u64)
}

/// Any of the moves of a seat's turn, which always has one.
pub fn pick(moves: &[Move], random: &mut Random) -> Move {
    moves[random.random_range(..moves.len())]
}
