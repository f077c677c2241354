//! The simulated flash for saves, in memory or in a file.

use std::cell::RefCell;
use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use pocketlud_firmware::hardware::MemoryFlash;
use pocketlud_firmware::saves::{AREA_BYTES, is_saves_area};

type Chip = MemoryFlash<Vec<u8>>;

/// Why a file cannot hold saves.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveFileError {
    /// It cannot be made, read or written.
    #[error("{path}: cannot keep saves there: {1}", path = .0.display())]
    Io(PathBuf, io::Error),
    /// It has other contents, which are left alone.
    #[error("{}: this is not a file of saves, so it is left alone; name another", .0.display())]
    Foreign(PathBuf),
    /// Another simulator has it open.
    #[error("{}: another simulator is using these saves; close it, or choose another file", .0.display())]
    InUse(PathBuf),
}

/// A handheld's area of flash for saves. Clones share it, so it outlives a power cut.
#[derive(Clone, Debug)]
pub struct SaveFile(Rc<RefCell<(Chip, Option<File>)>>);

impl Default for SaveFile {
    /// Blank flash that no file keeps.
    fn default() -> Self {
        Self::in_memory(vec![0xFF; AREA_BYTES])
    }
}

impl SaveFile {
    /// Flash with these contents, that no file keeps.
    pub fn in_memory(bytes: Vec<u8>) -> Self {
        Self(Rc::new(RefCell::new((MemoryFlash(bytes), None))))
    }

    /// Flash whose every change is written to `path`, which is made if need be.
    pub fn open(path: &Path) -> Result<Self, SaveFileError> {
        let failed = |error| SaveFileError::Io(path.into(), error);
        path.parent().map_or(Ok(()), fs::create_dir_all).map_err(failed)?;
        let mut file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)
            .map_err(failed)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(SaveFileError::InUse(path.into()));
        }
        let mut bytes = vec![0xFF; AREA_BYTES];
        // Not by its metadata, in which a disk has no length.
        match file.seek(SeekFrom::End(0)).map_err(failed)? {
            0 => file.write_all(&bytes).map_err(failed)?,
            len if len == AREA_BYTES as u64 => {
                file.rewind().and_then(|()| file.read_exact(&mut bytes)).map_err(failed)?;
            }
            _ => return Err(SaveFileError::Foreign(path.into())),
        }
        if !is_saves_area(&bytes) {
            return Err(SaveFileError::Foreign(path.into()));
        }
        Ok(Self(Rc::new(RefCell::new((MemoryFlash(bytes), Some(file))))))
    }

    /// What the flash holds.
    pub fn bytes(&self) -> Vec<u8> {
        self.0.borrow().0.0.clone()
    }

    fn change(
        &mut self,
        range: Range<usize>,
        act: impl FnOnce(&mut Chip) -> Result<(), NorFlashErrorKind>,
    ) -> Result<(), NorFlashErrorKind> {
        let (chip, file) = &mut *self.0.borrow_mut();
        act(chip)?;
        let Some(file) = file else { return Ok(()) };
        let written = file
            .seek(SeekFrom::Start(range.start as u64))
            .and_then(|_| file.write_all(&chip.0[range]));
        written.map_err(|_| NorFlashErrorKind::Other)
    }
}

impl ErrorType for SaveFile {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for SaveFile {
    const READ_SIZE: usize = Chip::READ_SIZE;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.0.borrow_mut().0.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.0.borrow().0.capacity()
    }
}

impl NorFlash for SaveFile {
    const WRITE_SIZE: usize = Chip::WRITE_SIZE;
    const ERASE_SIZE: usize = Chip::ERASE_SIZE;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        self.change(from as usize..to as usize, |chip| chip.erase(from, to))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        self.change(offset as usize..offset as usize + bytes.len(), |chip| {
            chip.write(offset, bytes)
        })
    }
}

#[cfg(test)]
mod tests {
    use pocketlud_firmware::saves::{Saves, Setup};

    use super::*;

    #[test]
    fn a_file_opens_only_if_it_is_blank_or_holds_saves() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("saves.bin");
        let opens = |bytes: &[u8]| {
            fs::write(&path, bytes).unwrap();
            let opened = SaveFile::open(&path).map(|saves| assert!(saves.bytes() == bytes));
            assert!(fs::read(&path).unwrap() == bytes);
            opened.is_ok()
        };
        let notes = b"my own notes 123".repeat(AREA_BYTES / 16);
        let mut mostly_blank = vec![0xFF; AREA_BYTES];
        assert!(opens(&mostly_blank));
        mostly_blank[..5].copy_from_slice(b"PLS\x02!");
        for foreign in [&notes, &notes[..100], &vec![0; AREA_BYTES], &mostly_blank] {
            assert!(!opens(foreign));
        }

        let handheld = &mut SaveFile::in_memory(notes);
        Saves::open(handheld).unwrap().start(handheld, &Setup::new("hex", 1, 1, 1, 1)).unwrap();
        assert!(opens(&handheld.bytes()));
        let mut cut_off = vec![0xFF; AREA_BYTES];
        cut_off[4..20].copy_from_slice(&handheld.bytes()[4..20]);
        assert!(opens(&cut_off));
    }
}
