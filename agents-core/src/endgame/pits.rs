//! An endgame database for two rows of pits, whose seeds only ever leave for the stores.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::Position;

use crate::learnt::Tag;

/// The seeds in each pit, the mover's row first. Those past the two rows are 0.
pub type Counts = [u8; Rows::MAX_PITS];

/// `WAYS[pits][seeds]` is the number of ways to put fewer than `seeds` into `pits + 1` pits.
static WAYS: [[u32; Pits::MAX_SEEDS + 2]; Rows::MAX_PITS] = {
    let mut ways = [[0; Pits::MAX_SEEDS + 2]; Rows::MAX_PITS];
    let mut cell = 0;
    while cell < Rows::MAX_PITS * (Pits::MAX_SEEDS + 1) {
        let (pits, seeds) = (cell / (Pits::MAX_SEEDS + 1), cell % (Pits::MAX_SEEDS + 1) + 1);
        ways[pits][seeds] =
            ways[pits][seeds - 1] + if pits == 0 { 1 } else { ways[pits - 1][seeds] };
        cell += 1;
    }
    ways
};

/// Which sites are the pits and the stores.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Rows {
    /// The pits in one row.
    pub length: u8,
    /// The seeds of the whole game.
    pub total: u8,
    /// The store of each seat.
    pub stores: [u8; 2],
    /// The row of each seat, in orders that make the game the same for both.
    pub pits: [[u8; Rows::MAX_PITS / 2]; 2],
}

impl Rows {
    /// The most pits in both rows.
    pub const MAX_PITS: usize = 16;

    /// The sites of the pits, from the row of the seat with this index on.
    pub fn sites(&self, seat: usize) -> impl Iterator<Item = usize> {
        let row = |seat: usize| self.pits[seat % 2].iter().take(self.length.into());
        row(seat).chain(row(seat + 1)).map(|&site| site.into())
    }

    /// The pits as the mover sees them.
    pub fn counts(&self, position: &Position<'_>) -> Counts {
        let mut counts = Counts::default();
        for (count, site) in counts.iter_mut().zip(self.sites(position.mover().index())) {
            *count = position.count(site).min(u8::MAX.into()) as u8;
        }
        counts
    }

    /// The seeds in the mover's store, and in the other's.
    #[inline]
    pub fn stored(&self, position: &Position<'_>) -> [i32; 2] {
        let mover = position.mover().index();
        [mover, mover + 1].map(|seat| position.count(self.stores[seat % 2].into()) as i32)
    }

    /// The seeds that are in no store.
    #[inline]
    pub fn in_play(&self, position: &Position<'_>) -> i32 {
        let [own, other] = self.stored(position);
        i32::from(self.total) - own - other
    }

    /// The number of positions with fewer than `seeds`, which is at most one more than
    /// [`Pits::MAX_SEEDS`].
    pub fn positions_below(&self, seeds: usize) -> usize {
        self.ways().last().map_or(0, |ways| ways[seeds] as usize)
    }

    /// A minimal perfect hash, in which fewer seeds come first. It needs at most
    /// [`Pits::MAX_SEEDS`].
    pub fn index(&self, counts: &Counts) -> Option<usize> {
        let (mut seeds, mut index) = (0, 0);
        for (ways, &count) in self.ways().iter().zip(counts) {
            seeds += usize::from(count);
            index += *ways[..=Pits::MAX_SEEDS].get(seeds)? as usize;
        }
        Some(index)
    }

    /// The position with this [`index`](Self::index).
    pub fn position(&self, mut index: usize) -> Counts {
        let mut counts = Counts::default();
        for (pit, ways) in self.ways().iter().enumerate().rev() {
            let seeds = ways.partition_point(|&before| before as usize <= index) - 1;
            index -= ways[seeds] as usize;
            counts[pit] = seeds as u8;
        }
        for pit in (1..self.ways().len()).rev() {
            counts[pit] -= counts[pit - 1];
        }
        counts
    }

    fn ways(&self) -> &'static [[u32; Pits::MAX_SEEDS + 2]] {
        WAYS.get(..2 * usize::from(self.length)).unwrap_or(&WAYS)
    }
}

/// For each position, how many more of its seeds the mover wins than the other player.
///
/// It is stored as the [`Rows`], a byte for the most seeds, and five bits for each position.
#[derive(Clone, Copy, Debug)]
pub struct Pits<'a> {
    /// The board.
    pub rows: &'a Rows,
    /// The most seeds in a position of the table.
    pub seeds: u8,
    values: &'a [u8],
}

impl<'a> Pits<'a> {
    /// Its tag among what was learnt.
    pub const TAG: Tag = *b"PIT1";

    /// The most seeds in any table. A value is stored with this much added.
    pub const MAX_SEEDS: usize = 15;

    /// The size of a value.
    pub const BITS: usize = 5;

    /// Reads a table in place.
    pub fn open(bytes: &'a [u8]) -> Option<Self> {
        let (rows, rest) = bytes.split_at_checked(size_of::<Rows>())?;
        let (&seeds, values) = rest.split_first()?;
        let rows = bytemuck::try_from_bytes(rows).ok()?;
        (usize::from(seeds) <= Self::MAX_SEEDS).then_some(Self { rows, seeds, values })
    }

    /// The size of a table of up to `seeds`. A spare byte lets every value be read from two.
    pub fn bytes(rows: &Rows, seeds: usize) -> usize {
        size_of::<Rows>() + 2 + (rows.positions_below(seeds + 1) * Self::BITS).div_ceil(8)
    }

    /// The value of these pits, if they are in the table.
    pub fn value(&self, counts: &Counts) -> Option<i32> {
        let end = self.rows.positions_below(usize::from(self.seeds) + 1);
        let bit = self.rows.index(counts).filter(|&index| index < end)? * Self::BITS;
        let pair = u16::from_le_bytes(*self.values.get(bit / 8..)?.first_chunk()?);
        Some(i32::from(pair >> (bit % 8) & ((1 << Self::BITS) - 1)) - Self::MAX_SEEDS as i32)
    }

    /// By how many seeds the mover of an unfinished game ends ahead, if it is in the table.
    #[inline]
    pub fn margin(&self, position: &Position<'_>) -> Option<i32> {
        if self.rows.in_play(position) > self.seeds.into() {
            return None;
        }
        let [own, other] = self.rows.stored(position);
        Some(own - other + self.value(&self.rows.counts(position))?)
    }
}
