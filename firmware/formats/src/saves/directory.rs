//! Which sectors make up which log, and which sector is used next.

use embedded_storage::nor_flash::NorFlash;
use heapless::Vec;

use super::record::{Record, SectorHeader, Subject};
use super::sector::{Cursor, Fill, SECTOR_BYTES, Sector};
use super::{AREA_BYTES, SaveError};

const MAX_SECTORS: usize = AREA_BYTES / SECTOR_BYTES as usize;
/// The preferences and a game, and room to replace either.
const MIN_SECTORS: usize = 4;
/// How many worn sectors in a row are passed over.
const ATTEMPTS: usize = 3;

/// A log, by the header of its first sector. It exists for as long as that sector is in use.
pub type Log = SectorHeader;

/// The headers of the sectors that are in use.
#[derive(Debug)]
pub struct Directory {
    /// In the order of their serials.
    used: Vec<(Sector, SectorHeader), MAX_SECTORS>,
    sectors: u8,
    /// A bit for each sector of a later version, which is left alone.
    foreign: u64,
    newest: Sector,
    serial: u32,
}

impl Directory {
    pub fn read<F: NorFlash>(flash: &mut F) -> Result<Self, SaveError> {
        const {
            assert!(4 % F::READ_SIZE == 0 && 4 % F::WRITE_SIZE == 0, "saves are written in words");
            assert!(
                SECTOR_BYTES.is_multiple_of(F::ERASE_SIZE as u32),
                "saves are erased 4 KiB at a time"
            );
        }
        let sectors = (flash.capacity() / SECTOR_BYTES as usize).min(MAX_SECTORS);
        if sectors < MIN_SECTORS {
            return Err(SaveError::Full);
        }
        let mut used = Vec::<(Sector, SectorHeader), MAX_SECTORS>::new();
        let mut foreign = 0;
        for sector in (0..sectors as u8).map(Sector) {
            foreign |= u64::from(sector.is_of_later_version(flash)?) << sector.0;
            if let Some((header, _)) = sector.open(flash)? {
                let place = used.partition_point(|(_, other)| other.serial < header.serial);
                used.insert(place, (sector, header)).map_err(|_| SaveError::Full)?;
            }
        }
        let (newest, serial) = used
            .last()
            .map_or((Sector(sectors as u8 - 1), 0), |&(sector, header)| (sector, header.serial));
        let mut directory = Self { used, sectors: sectors as u8, foreign, newest, serial };
        directory.finish_replacing(flash)?;
        Ok(directory)
    }

    /// The logs, oldest first.
    pub fn logs(&self) -> impl DoubleEndedIterator<Item = Log> {
        self.used.iter().map(|&(_, header)| header).filter(|header| header.serial == header.log)
    }

    pub fn find(&self, subject: Subject) -> Option<Log> {
        self.logs().rfind(|log| log.subject == subject)
    }

    /// The sectors of a log, in order.
    pub fn sectors(&self, log: Log) -> impl Iterator<Item = Sector> {
        self.used.iter().filter(move |(_, header)| header.log == log.log).map(|&(sector, _)| sector)
    }

    /// Begins a log, in place of any other of the same subject.
    pub fn create<F: NorFlash>(
        &mut self,
        flash: &mut F,
        subject: Subject,
        fill: Fill<'_, F>,
    ) -> Result<(Log, Cursor), SaveError> {
        let created = self.add_sector(flash, None, subject, fill)?;
        self.finish_replacing(flash)?;
        Ok(created)
    }

    /// Adds a sector that begins with `first` to a log.
    pub fn extend(
        &mut self,
        flash: &mut impl NorFlash,
        log: Log,
        first: &Record,
    ) -> Result<Cursor, SaveError> {
        let fill: Fill<'_, _> = &|flash, end| end.append(flash, first);
        Ok(self.add_sector(flash, Some(log.log), log.subject, fill)?.1)
    }

    /// Ends a log, and frees its sectors.
    pub fn remove(&mut self, flash: &mut impl NorFlash, log: Log) -> Result<(), SaveError> {
        if let Some(first) = self.sectors(log).next() {
            first.bury(flash)?;
        }
        self.used.retain(|(_, header)| header.log != log.log);
        Ok(())
    }

    /// The free sectors, from the one after the newest round to it: taking the first spreads wear.
    pub fn free(&self) -> impl Iterator<Item = Sector> {
        let after = self.newest.0 + 1;
        let own = (after..self.sectors).chain(0..after).filter(|at| self.foreign >> at & 1 == 0);
        own.map(Sector).filter(|&sector| !self.is_live(sector))
    }

    fn is_live(&self, sector: Sector) -> bool {
        let header = self.used.iter().find(|&&(other, _)| other == sector);
        header.is_some_and(|(_, header)| self.logs().any(|log| log.log == header.log))
    }

    fn add_sector<F: NorFlash>(
        &mut self,
        flash: &mut F,
        log: Option<u32>,
        subject: Subject,
        fill: Fill<'_, F>,
    ) -> Result<(SectorHeader, Cursor), SaveError> {
        for _ in 0..ATTEMPTS {
            let sector = self.free().next().ok_or(SaveError::Full)?;
            self.used.retain(|&(other, _)| other != sector);
            self.newest = sector;
            self.serial = self.serial.checked_add(1).ok_or(SaveError::Full)?;
            let header =
                SectorHeader { serial: self.serial, log: log.unwrap_or(self.serial), subject };
            if let Ok(cursor) = sector.create(flash, &header, fill) {
                self.used.push((sector, header)).map_err(|_| SaveError::Full)?;
                return Ok((header, cursor));
            }
        }
        Err(SaveError::Flash)
    }

    /// Removes every log that a newer one replaces. The power may have failed before that was done.
    fn finish_replacing(&mut self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        loop {
            let replaced = self.logs().find(|&log| self.find(log.subject) != Some(log));
            let Some(log) = replaced else { return Ok(()) };
            self.remove(flash, log)?;
        }
    }
}
