//! How the RP2040 and RP2350 boards share out their flash. Host tools write to the same places.

use core::ops::Range;

use crate::pack::MAGIC;
use crate::saves::AREA_BYTES;

/// Where a pack starts that is too large for its usual area. No program reaches so far.
const EARLY_PACK: u32 = 448 * 1024;

/// The three areas of a flash chip, as offsets from its start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FlashLayout {
    /// The program.
    pub firmware: Range<u32>,
    /// The games.
    pub pack: Range<u32>,
    /// The saves. They are last, so that the other two can change without moving them.
    pub saves: Range<u32>,
}

impl FlashLayout {
    /// The address at which both chips map their flash.
    pub const BASE: u32 = 0x1000_0000;

    /// The layout of a chip of `mebibytes`.
    pub const fn new(mebibytes: u32) -> Self {
        let end = mebibytes << 20;
        let pack = 640 * 1024;
        let saves = end - AREA_BYTES as u32;
        Self { firmware: 0..pack, pack: pack..saves, saves: saves..end }
    }

    /// The sector before the [largest pack](Self::largest_pack). The program leaves it for the
    /// self-test to write.
    pub const fn spare_sector(&self) -> Range<u32> {
        EARLY_PACK - 4096..EARLY_PACK
    }

    /// Where a pack lies that does not fit [`pack`](Self::pack): it starts in the firmware's area.
    pub const fn largest_pack(&self) -> Range<u32> {
        EARLY_PACK..self.pack.end
    }

    /// Where a pack of so many bytes is written.
    pub fn area_for_pack(&self, bytes: usize) -> Range<u32> {
        if bytes <= self.pack.len() { self.pack.clone() } else { self.largest_pack() }
    }

    /// The pack that was written last, within the bytes of the [largest](Self::largest_pack).
    ///
    /// A large pack covers the start of a usual one, but not the other way round.
    pub fn find_pack<'a>(&self, largest: &'a [u8]) -> &'a [u8] {
        let usual = largest.get(self.pack.start.wrapping_sub(EARLY_PACK) as usize..);
        usual.filter(|usual| usual.starts_with(&MAGIC)).unwrap_or(largest)
    }
}
