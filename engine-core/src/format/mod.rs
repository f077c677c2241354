//! The image format, shared with the compiler. A change takes a new [`VERSION`], and images of
//! the older ones must still open.
//!
//! An image is little-endian and aligned to four bytes:
//!
//! | Bytes | Content |
//! | --- | --- |
//! | 4 | [`MAGIC`] |
//! | 4 | [`VERSION`] |
//! | 4 | [`checksum`] of all that follows |
//! | | the [`Header`], and from version 2 on the [`Pool`], in postcard |
//! | | each [`Section`] in turn, at a multiple of four bytes |

mod header;
pub mod hidden;
mod instruction;
mod operand;
pub mod propnet;
mod tables;

pub use header::{Header, Layout, MoveRule, Needs, Pool, Section, slot};
pub use instruction::{Instruction, register};
pub use operand::{Combine, Field, Orders, Register, SetSlot, Target, Verdict};
pub use tables::{Attack, AttackHead, Leap, Shift};

/// How an image starts.
pub const MAGIC: [u8; 4] = *b"PLUD";

/// The latest version of the format and of the instruction set. Every earlier one runs too.
pub const VERSION: u32 = 2;

/// The bytes before the header.
pub const PREAMBLE: usize = 12;

/// Ends a list in the table section.
pub const END_OF_LIST: i16 = i16::MIN;

/// The words of a deferred action.
pub const ACTION_WORDS: usize = 5;

/// The words of a set of up to 64 sites, which a frame keeps in registers.
pub const NARROW_WORDS: usize = 2;

/// The most words in the sets of a board that has tables of slides.
pub const SLIDE_WORDS: usize = 4;

/// The words in a set of so many sites.
pub fn set_words(sites: usize) -> usize {
    sites.div_ceil(32).max(NARROW_WORDS)
}

/// The checksum that guards an image.
pub fn checksum(bytes: &[u8]) -> u32 {
    static CRC: crc::Crc<u32> = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC);
    CRC.checksum(bytes)
}
