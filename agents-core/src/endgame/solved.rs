//! The result of every position of a small game.

use pocketlud_engine::{Position, Seat};

use crate::learnt::Tag;
use crate::random::scramble;

/// Entries in order: each a position's [`name`](Solved::name), and its value as an `i8`.
#[derive(Clone, Copy, Debug)]
pub struct Solved<'a>(&'a [[u8; 7]]);

impl<'a> Solved<'a> {
    /// Its tag among what was learnt.
    pub const TAG: Tag = *b"SOL1";

    /// The value of a game that the mover has won. Each ply before that is 1 less, a loss is the
    /// negative, and a draw is 0.
    pub const WON: i8 = i8::MAX;

    /// Reads a table in place.
    pub fn open(bytes: &'a [u8]) -> Self {
        Self(bytes.as_chunks().0)
    }

    /// A hash of the pieces and the mover. Unlike a key, it leaves out counters, and it is the same
    /// whichever compiler made the image. Where the rules are logic, every fact counts.
    pub fn name(position: &Position<'_>) -> [u8; 6] {
        let mut lanes = [1, 2];
        let mut mix = |word: u32| {
            lanes =
                [scramble(lanes[0] ^ word), scramble(lanes[1].rotate_left(9).wrapping_add(word))];
        };
        mix(position.mover().number() as u32);
        mix(position.score(Seat::FIRST) as u32);
        mix(Seat::new(2).map_or(0, |second| position.score(second)) as u32);
        position.fact_words().iter().for_each(|&word| mix(word));
        for site in position.occupied() {
            for placed in position.contents(site) {
                let piece = placed.piece.map_or(0, |piece| piece.number() as u32);
                mix((site as u32) << 16 | piece << 8 | u32::from(placed.state));
                mix(u32::from(placed.count) << 16 | u32::from(placed.value as u16));
            }
        }
        let [[a, b, c, d], [e, f, ..]] = lanes.map(u32::to_le_bytes);
        [a, b, c, d, e, f]
    }

    /// What an unfinished position is worth to its mover, if a game can reach it.
    pub fn value(&self, position: &Position<'_>) -> Option<i8> {
        let name = Self::name(position);
        let index = self.0.binary_search_by(|entry| entry[..name.len()].cmp(&name)).ok()?;
        Some(self.0[index][name.len()] as i8)
    }
}
