//! Checksummed records in one sector of flash.
//!
//! ```text
//! sector: signature | tombstone | header record | record | record | ... erased
//! record: CRC-32 | length byte | postcard | zeros up to a whole word
//! ```
//!
//! No word is written twice. The reader steps over anything that fails its checksum a word at a
//! time, so a torn record hides nothing that is written after it.

use embedded_storage::nor_flash::NorFlash;
use serde::{Serialize, de::DeserializeOwned};

use super::SaveError;
use super::record::{Record, SectorHeader};
use crate::checksum::checksum;

pub const SECTOR_BYTES: u32 = 4096;
/// No record is shorter.
pub const MIN_RECORD_BYTES: u32 = 8;

const WORD: u32 = 4;
const ERASED: [u8; 4] = [0xFF; 4];
/// Three letters, and the version of the format.
const SIGNATURE: [u8; 4] = *b"PLS\x01";
/// Lies between two things that must be intact, so that a torn erase cannot undo it alone.
const TOMBSTONE_AT: u32 = 4;
const HEADER_AT: u32 = 8;
const MAX_RECORD_BYTES: usize = 128;
const LENGTH_AT: usize = 4;
const PAYLOAD_AT: usize = 5;

/// Whether the area holds saves, or nothing but a first save that was cut off.
///
/// One signature is enough, since a handheld's other sectors may still hold an earlier program.
pub fn is_saves_area(area: &[u8]) -> bool {
    // A sector gets two records before its signature.
    let first_records = HEADER_AT as usize..HEADER_AT as usize + 2 * MAX_RECORD_BYTES;
    let is_unused = |sector: &[u8]| {
        sector.iter().enumerate().all(|(at, &byte)| byte == 0xFF || first_records.contains(&at))
    };
    let sectors = || area.chunks(SECTOR_BYTES as usize);
    sectors().any(|sector| sector.starts_with(&SIGNATURE)) || sectors().all(is_unused)
}

/// Writes the first records of a sector.
pub type Fill<'a, F> = &'a dyn Fn(&mut F, &mut Cursor) -> Result<(), SaveError>;

/// A sector, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sector(pub u8);

/// A place in a sector.
#[derive(Clone, Copy, Debug)]
pub struct Cursor {
    sector: Sector,
    offset: u32,
}

impl Sector {
    /// The header and the place after it, if the sector is in use.
    pub fn open(
        self,
        flash: &mut impl NorFlash,
    ) -> Result<Option<(SectorHeader, Cursor)>, SaveError> {
        if self.at(0).word(flash)? != SIGNATURE || self.at(TOMBSTONE_AT).word(flash)? != ERASED {
            return Ok(None);
        }
        let mut cursor = self.at(HEADER_AT);
        Ok(cursor.read(flash)?.map(|header| (header, cursor)))
    }

    /// Whether a later version of the format wrote it. Those have even numbers, which no torn write
    /// or erase can make of a 1.
    pub fn is_of_later_version(self, flash: &mut impl NorFlash) -> Result<bool, SaveError> {
        let [letters @ .., version] = self.at(0).word(flash)?;
        Ok(SIGNATURE.starts_with(&letters) && version > 0 && version % 2 == 0)
    }

    /// Erases the sector and has `fill` write its first records. It is not in use until all are there.
    pub fn create<F: NorFlash>(
        self,
        flash: &mut F,
        header: &SectorHeader,
        fill: Fill<'_, F>,
    ) -> Result<Cursor, SaveError> {
        // Even a sector that reads as blank is erased: a torn erase can leave it so, but weakly.
        let start = self.at(0).address();
        flash.erase(start, start + SECTOR_BYTES).map_err(|_| SaveError::Flash)?;
        let mut cursor = self.at(HEADER_AT);
        cursor.append(flash, header)?;
        fill(flash, &mut cursor)?;
        self.at(0).write(flash, &SIGNATURE)?;
        Ok(cursor)
    }

    /// Takes the sector out of use.
    pub fn bury(self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        self.at(TOMBSTONE_AT).write(flash, &[0; 4])
    }

    fn at(self, offset: u32) -> Cursor {
        Cursor { sector: self, offset }
    }
}

impl Cursor {
    /// Moves past the next sound record. If there is none, it stops where the next can be written.
    pub fn next(&mut self, flash: &mut impl NorFlash) -> Result<Option<Record>, SaveError> {
        let mut probe = *self;
        while probe.offset < SECTOR_BYTES {
            if let Some(record) = probe.read(flash)? {
                *self = probe;
                return Ok(Some(record));
            }
            if probe.word(flash)? != ERASED {
                self.offset = probe.offset + WORD;
            }
            probe.offset += WORD;
        }
        Ok(None)
    }

    /// Writes a record and moves past it. Fails with [`SaveError::Full`] if it does not fit.
    pub fn append(
        &mut self,
        flash: &mut impl NorFlash,
        record: &impl Serialize,
    ) -> Result<(), SaveError> {
        let mut buffer = [0; MAX_RECORD_BYTES];
        let payload = postcard::to_slice(record, &mut buffer[PAYLOAD_AT..]);
        let length = payload.map_err(|_| SaveError::Full)?.len();
        buffer[LENGTH_AT] = length as u8;
        let sum = checksum(&buffer[LENGTH_AT..PAYLOAD_AT + length]);
        buffer[..LENGTH_AT].copy_from_slice(&sum.to_le_bytes());
        let size = self.room_for(length).ok_or(SaveError::Full)?;
        let place = *self;
        // A write that fails has still used up its place.
        self.offset += size as u32;
        place.write(flash, &buffer[..size])
    }

    /// Moves past the record that starts just here, if one does.
    fn read<T: DeserializeOwned>(
        &mut self,
        flash: &mut impl NorFlash,
    ) -> Result<Option<T>, SaveError> {
        if self.offset + MIN_RECORD_BYTES > SECTOR_BYTES {
            return Ok(None);
        }
        let length = usize::from(self.sector.at(self.offset + WORD).word(flash)?[0]);
        let Some(size) = self.room_for(length) else { return Ok(None) };
        let mut buffer = [0; MAX_RECORD_BYTES];
        flash.read(self.address(), &mut buffer[..size]).map_err(|_| SaveError::Flash)?;
        let (sum, checked) = buffer[..PAYLOAD_AT + length].split_at(LENGTH_AT);
        if checksum(checked).to_le_bytes() != sum {
            return Ok(None);
        }
        let record = postcard::from_bytes(&checked[1..]).ok();
        if record.is_some() {
            self.offset += size as u32;
        }
        Ok(record)
    }

    /// The size of a record with `length` bytes of postcard, if it can be here.
    fn room_for(self, length: usize) -> Option<usize> {
        let size = (PAYLOAD_AT + length).next_multiple_of(WORD as usize);
        (size <= MAX_RECORD_BYTES && self.offset + size as u32 <= SECTOR_BYTES).then_some(size)
    }

    /// Writes, and reads back: worn flash fails without saying so.
    fn write(self, flash: &mut impl NorFlash, bytes: &[u8]) -> Result<(), SaveError> {
        let found = &mut [0; MAX_RECORD_BYTES][..bytes.len()];
        flash.write(self.address(), bytes).map_err(|_| SaveError::Flash)?;
        flash.read(self.address(), found).map_err(|_| SaveError::Flash)?;
        if found == bytes { Ok(()) } else { Err(SaveError::Flash) }
    }

    fn word(self, flash: &mut impl NorFlash) -> Result<[u8; 4], SaveError> {
        let mut word = [0; 4];
        flash.read(self.address(), &mut word).map_err(|_| SaveError::Flash)?;
        Ok(word)
    }

    fn address(self) -> u32 {
        u32::from(self.sector.0) * SECTOR_BYTES + self.offset
    }
}
