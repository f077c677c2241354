//! Seeded random numbers.

use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

pub(crate) struct Random(pub Xoshiro128PlusPlus);

impl Random {
    /// The stream of part number `part` of what has `seed`.
    pub fn new(seed: u64, part: usize) -> Self {
        let mixed = Xoshiro128PlusPlus::seed_from_u64(seed).next_u64();
        Self(Xoshiro128PlusPlus::seed_from_u64(mixed ^ part as u64))
    }

    pub fn seed(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub fn below(&mut self, bound: usize) -> usize {
        (self.0.next_u64() % bound as u64) as usize
    }

    /// A number from 0 up to 1.
    pub fn fraction(&mut self) -> f32 {
        (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// A number from `-most` to `most`.
    pub fn around(&mut self, most: i32) -> i32 {
        self.below(2 * most as usize + 1) as i32 - most
    }
}
