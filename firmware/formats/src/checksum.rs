//! The one checksum of packs and saves.

use crc::{CRC_32_ISO_HDLC, Crc};

static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// The CRC-32 that zlib uses.
pub fn checksum(bytes: &[u8]) -> u32 {
    CRC.checksum(bytes)
}
