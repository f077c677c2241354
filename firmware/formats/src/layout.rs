//! How the RP2040 and RP2350 boards share out their flash. Host tools write to the same places.

use core::ops::Range;

use crate::saves::AREA_BYTES;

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

    /// The last sector of the firmware's area. The program leaves it for the self-test to write.
    pub const fn spare_sector(&self) -> Range<u32> {
        self.firmware.end - 4096..self.firmware.end
    }
}
