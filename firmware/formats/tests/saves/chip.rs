//! A NOR flash that can lose its power, and wear out.

use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use pocketlud_formats::MemoryFlash;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

pub const SECTOR: usize = 4096;
/// An erase takes as long as writing this many bytes.
const ERASE_STEPS: usize = 8;

/// What an operation has done when the power fails some way through it.
#[derive(Clone, Copy, Debug)]
pub enum Tear {
    Start,
    End,
    ScatteredBits,
    /// It all reads as done. An erase has not lasted long enough to be written on.
    Weak,
}

impl Tear {
    pub const ALL: [Self; 4] = [Self::Start, Self::End, Self::ScatteredBits, Self::Weak];
}

#[derive(Clone, Copy, Debug)]
pub struct Cut {
    /// How many more bytes are written.
    pub steps: usize,
    /// Steps are counted only from the next erase.
    pub from_erase: bool,
    pub tear: Tear,
}

#[derive(Clone)]
pub struct Chip {
    pub memory: MemoryFlash<Vec<u8>>,
    pub cut: Option<Cut>,
    pub is_off: bool,
    pub erases: Vec<u32>,
    pub torn_erases: u32,
    /// A sector whose bits no longer clear.
    pub worn: Option<usize>,
    weak: Vec<bool>,
    random: Xoshiro256PlusPlus,
}

impl Chip {
    pub fn blank(sectors: usize) -> Self {
        Self {
            memory: MemoryFlash(vec![0xFF; sectors * SECTOR]),
            cut: None,
            is_off: false,
            erases: vec![0; sectors],
            torn_erases: 0,
            worn: None,
            weak: vec![false; sectors],
            random: Xoshiro256PlusPlus::seed_from_u64(0),
        }
    }

    pub fn power_on(&mut self, cut: Option<Cut>) {
        (self.is_off, self.cut) = (false, cut);
    }

    /// Brings the bytes at `offset` to `after`, which takes `steps`, or as far as the power lasts.
    fn change(
        &mut self,
        offset: usize,
        after: &[u8],
        steps: usize,
    ) -> Result<(), NorFlashErrorKind> {
        let cells = &mut self.memory.0[offset..][..after.len()];
        let cut = self.cut.as_mut().filter(|cut| !cut.from_erase);
        let Some(cut) = cut.filter(|cut| cut.steps < steps) else {
            self.cut.iter_mut().filter(|cut| !cut.from_erase).for_each(|cut| cut.steps -= steps);
            cells.copy_from_slice(after);
            return Ok(());
        };
        // An erase is most harmful when it stops inside the sector's header.
        let done = if after.len() == steps { cut.steps } else { cut.steps.pow(3) / 2 + cut.steps };
        for (index, (cell, new)) in cells.iter_mut().zip(after).enumerate() {
            let changed = match cut.tear {
                Tear::Start => 0xFF * u8::from(index < done),
                Tear::End => 0xFF * u8::from(index > done),
                Tear::ScatteredBits => (0..8)
                    .map(|bit| {
                        u8::from(self.random.next_u32() as usize % steps <= cut.steps) << bit
                    })
                    .sum(),
                Tear::Weak => 0xFF,
            };
            *cell = *cell & !changed | new & changed;
        }
        self.is_off = true;
        Err(NorFlashErrorKind::Other)
    }

    fn check_power(&self) -> Result<(), NorFlashErrorKind> {
        if self.is_off { Err(NorFlashErrorKind::Other) } else { Ok(()) }
    }
}

impl ErrorType for Chip {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Chip {
    const READ_SIZE: usize = 4;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        assert_eq!((offset % 4, bytes.len() % 4), (0, 0));
        self.check_power()?;
        self.memory.read(offset, bytes)
    }

    fn capacity(&self) -> usize {
        self.memory.capacity()
    }
}

impl NorFlash for Chip {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = SECTOR;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        assert_eq!((from as usize % SECTOR, (to - from) as usize), (0, SECTOR));
        self.check_power()?;
        self.cut.iter_mut().for_each(|cut| cut.from_erase = false);
        let result = self.change(from as usize, &[0xFF; SECTOR], ERASE_STEPS);
        let sector = from as usize / SECTOR;
        self.erases[sector] += 1;
        self.torn_erases += u32::from(result.is_err());
        self.weak[sector] = result.is_err();
        result
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        let mut before = vec![0; bytes.len()];
        self.read(offset, &mut before)?;
        let sector = offset as usize / SECTOR;
        assert!(before.iter().all(|&byte| byte == 0xFF), "a word is written twice");
        assert!(!self.weak[sector], "a half-erased sector is written");
        if self.worn == Some(sector) {
            return Ok(());
        }
        self.change(offset as usize, bytes, bytes.len())
    }
}
