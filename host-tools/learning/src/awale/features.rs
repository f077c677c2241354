//! What a linear evaluation sees of two rows of pits.

use pocketlud_agents::endgame::{Counts, Rows};

/// What is counted of each side.
pub const FEATURES: [&str; 7] = [
    "seeds in the store",
    "seeds in the row",
    "empty pits",
    "pits that reach the other row",
    "pits that go all the way round",
    "pits that make a two",
    "pits that make a three",
];

/// A number for each feature of the mover, and then for each of the other side.
pub type Weights = [i32; 2 * FEATURES.len()];

/// A stored seed.
pub(super) const SEED: i32 = 100;

/// The stores, and nothing else.
pub(super) const MATERIAL: Weights = [SEED, 0, 0, 0, 0, 0, 0, -SEED, 0, 0, 0, 0, 0, 0];

/// `counts` must be in the order of sowing.
pub(super) fn features(rows: &Rows, counts: &Counts, stored: [i32; 2]) -> Weights {
    let (length, mut found) = (usize::from(rows.length), Weights::default());
    for (side, found) in found.chunks_mut(FEATURES.len()).enumerate() {
        let (own, other) =
            (&counts[side * length..][..length], &counts[(1 - side) * length..][..length]);
        found[0] = stored[side];
        for (pit, &count) in own.iter().enumerate() {
            let seeds = usize::from(count);
            let beyond = (pit + seeds).checked_sub(length);
            let target = beyond.and_then(|pit| other.get(pit));
            found[1] += i32::from(count);
            found[2] += i32::from(count == 0);
            found[3] += i32::from(beyond.is_some());
            found[4] += i32::from(seeds >= 2 * length);
            found[5] += i32::from(target == Some(&1));
            found[6] += i32::from(target == Some(&2));
        }
    }
    found
}

pub(super) fn dot(one: &Weights, other: &Weights) -> i32 {
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_side_is_counted_from_its_own_row() {
        let rows = Rows { length: 6, ..bytemuck::Zeroable::zeroed() };
        let counts = [0, 12, 0, 3, 3, 1, 1, 2, 0, 0, 0, 6, 0, 0, 0, 0];
        assert_eq!(features(&rows, &counts, [9, 11]), [9, 19, 2, 4, 1, 2, 1, 11, 9, 3, 1, 0, 1, 0]);
    }
}
