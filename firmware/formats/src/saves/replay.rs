//! Reads a game back from its log.

use embedded_storage::nor_flash::NorFlash;
use heapless::Vec;

use super::SaveError;
use super::directory::{Directory, Log};
use super::record::{Event, Notes, Record};
use super::sector::{Cursor, MIN_RECORD_BYTES, SECTOR_BYTES, Sector};

/// The most sectors of one game.
pub const MAX_GAME_SECTORS: usize = 32;
const MAX_RECORDS: usize = MAX_GAME_SECTORS * (SECTOR_BYTES / MIN_RECORD_BYTES) as usize;

/// The records of a log, in order.
#[derive(Clone)]
pub struct Records {
    sectors: Vec<Sector, MAX_GAME_SECTORS>,
    opened: usize,
    /// After the last record, this is where the next is written.
    pub cursor: Option<Cursor>,
}

impl Records {
    pub fn new(directory: &Directory, log: Log) -> Self {
        let sectors = directory.sectors(log).take(MAX_GAME_SECTORS).collect();
        Self { sectors, opened: 0, cursor: None }
    }

    pub fn next(&mut self, flash: &mut impl NorFlash) -> Result<Option<Record>, SaveError> {
        loop {
            if let Some(cursor) = &mut self.cursor
                && let Some(record) = cursor.next(flash)?
            {
                return Ok(Some(record));
            }
            let Some(sector) = self.sectors.get(self.opened) else { return Ok(None) };
            self.opened += 1;
            self.cursor = sector.open(flash)?.map(|(_, cursor)| cursor);
        }
    }
}

/// Which records of a log are events that were not taken back: a stack, kept as one bit a record.
pub struct Standing {
    bits: [u32; MAX_RECORDS / 32],
    /// No record from this one on stands.
    top: usize,
    pub events: u32,
    pub notes: Notes,
}

impl Standing {
    /// Reads `records` to their end.
    pub fn read(flash: &mut impl NorFlash, records: &mut Records) -> Result<Self, SaveError> {
        let mut standing =
            Self { bits: [0; MAX_RECORDS / 32], top: 0, events: 0, notes: Notes::default() };
        for number in 0..MAX_RECORDS {
            match records.next(flash)? {
                // An event beyond the end follows one that was damaged, and cannot be played.
                Some(Record::Event { index, .. }) if index <= standing.events => {
                    standing.truncate(index);
                    standing.push(number);
                }
                Some(Record::Truncate { length }) => standing.truncate(length),
                Some(Record::Notes(notes)) => standing.notes = notes,
                Some(_) => {}
                None => break,
            }
        }
        Ok(standing)
    }

    fn contains(&self, number: usize) -> bool {
        self.bits[number / 32] & 1 << (number % 32) != 0
    }

    fn push(&mut self, number: usize) {
        self.bits[number / 32] |= 1 << (number % 32);
        self.top = number + 1;
        self.events += 1;
    }

    fn truncate(&mut self, length: u32) {
        self.notes = self.notes.lasting();
        while self.events > length {
            self.top -= 1;
            self.events -= u32::from(self.contains(self.top));
            self.bits[self.top / 32] &= !(1 << (self.top % 32));
        }
    }
}

/// The events of a log that were not taken back.
pub fn events<F: NorFlash>(
    flash: &mut F,
    directory: &Directory,
    log: Log,
) -> Result<impl Iterator<Item = Result<Event, SaveError>>, SaveError> {
    let standing = Standing::read(flash, &mut Records::new(directory, log))?;
    let mut records = Records::new(directory, log);
    Ok((0..standing.top).filter_map(move |number| match records.next(flash) {
        Ok(Some(Record::Event { event, .. })) if standing.contains(number) => Some(Ok(event)),
        Ok(_) => None,
        Err(error) => Some(Err(error)),
    }))
}
