//! Random numbers and hashing, as cheap as a Cortex-M0+ can have them.

use rand_core::Rng;
use rand_xoshiro::Xoshiro128PlusPlus;

pub(crate) type Random = Xoshiro128PlusPlus;

/// A number below `bound`, each as likely as another to within `bound` parts in four billion.
#[inline]
pub(crate) fn below(random: &mut Random, bound: usize) -> usize {
    (random.next_u32() % bound as u32) as usize
}

/// Spreads `value` over all 32 bits.
#[inline]
pub(crate) fn scramble(value: u32) -> u32 {
    let product = value.wrapping_mul(0x9E37_79B1);
    let product = (product ^ product >> 15).wrapping_mul(0x85EB_CA6B);
    product ^ product >> 16
}
