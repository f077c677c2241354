//! How the RP2040 boards share out their flash. Host tools write to the same places.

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
    /// The address at which the RP2040 maps its flash.
    pub const BASE: u32 = 0x1000_0000;

    /// The layout of a chip of `mebibytes`.
    pub const fn new(mebibytes: u32) -> Self {
        let end = mebibytes << 20;
        let pack = 640 * 1024;
        let saves = end - AREA_BYTES as u32;
        Self { firmware: 0..pack, pack: pack..saves, saves: saves..end }
    }
}
