//! UF2, the file format that the chips' bootloaders take.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use pocketlud_builder::PackBytes;
use pocketlud_formats::FlashLayout;
use pocketlud_formats::pack::{self, Container, Entry, PackError};

use crate::{Board, Chip};

const BLOCK: usize = 512;
const PAYLOAD_AT: usize = 32;
const PAGE: usize = 256;
const SECTOR: usize = 4096;
const START_MAGIC: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
const END_MAGIC: u32 = 0x0AB1_6F30;
const NOT_MAIN_FLASH: u32 = 0x1;
const HAS_FAMILY: u32 = 0x2000;
/// picotool starts a file for the RP2350 with a block here that is not written (erratum RP2350-E10).
const PICOTOOL_MARK: (u32, u32) = (0xE48B_FF57, 0x10FF_FF00);
/// The most flash that either chip can address.
const FLASH_BYTES: u32 = 16 << 20;

/// Why a UF2 cannot be made, read or used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Uf2Error {
    /// The file does not begin with a block.
    #[error("this is not a UF2 file")]
    NotUf2,
    /// A block is malformed, or blocks are missing.
    #[error("the UF2 file is damaged or cut short")]
    Damaged,
    /// The file is for something else.
    #[error("the UF2 file is not for the flash of an RP2040 or an RP2350")]
    OtherChip,
    /// The file is for the other boards' chip. The bootloader would ignore it without a word.
    #[error(
        "the UF2 file is for an {found}, but {board} has an {}\nhelp: make it again with --board {board}, or flash it with --board {}",
        board.chip(), Board::names_with(*found)
    )]
    WrongChip {
        /// The file's chip.
        found: Chip,
        /// The board that was asked for.
        board: Board,
    },
    /// The pack's index cannot be read.
    #[error(transparent)]
    Pack(#[from] PackError),
    /// A section of this game fails its checksum.
    #[error("the pack is damaged in {0}; pack or copy it again")]
    DamagedGame(String),
    /// Something is larger than its area.
    #[error("the {what} takes {size} bytes, and {board} has room for {room}")]
    TooLarge {
        /// `firmware`, `pack` or `UF2`.
        what: &'static str,
        /// Its size.
        size: usize,
        /// The board.
        board: Board,
        /// The size of the area.
        room: usize,
    },
}

/// Contents for some sectors of flash.
///
/// Sectors are always written whole: the bootloader can fail to erase one that a file fills only in
/// part (erratum RP2040-E14).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uf2 {
    /// `None` while it is empty.
    chip: Option<Chip>,
    sectors: BTreeMap<usize, Box<[u8; SECTOR]>>,
}

impl Uf2 {
    /// Adds a program's flash image.
    pub fn with_firmware(self, board: Board, image: &[u8]) -> Result<Self, Uf2Error> {
        self.with(board, "firmware", 0..board.layout().spare_sector().start, image)
    }

    /// Adds a pack.
    pub fn with_pack(self, board: Board, pack: &[u8]) -> Result<Self, Uf2Error> {
        self.with(board, "pack", board.layout().area_for_pack(pack.len()), pack)
    }

    /// Reads a file.
    pub fn parse(file: &[u8]) -> Result<Self, Uf2Error> {
        if !file.starts_with(&START_MAGIC[0].to_le_bytes()) {
            return Err(Uf2Error::NotUf2);
        }
        let (blocks, []) = file.as_chunks::<BLOCK>() else { return Err(Uf2Error::Damaged) };
        let (mut uf2, mut numbers) = (Self::default(), BTreeMap::<u32, BTreeSet<u32>>::new());
        for block in blocks {
            let word = |index: usize| u32::from_le_bytes(block.as_chunks().0[index]);
            let [first, second, flags, address, size, number, total, family] =
                std::array::from_fn(word);
            if [first, second] != START_MAGIC || word(BLOCK / 4 - 1) != END_MAGIC {
                return Err(Uf2Error::Damaged);
            }
            if (family, address) == PICOTOOL_MARK && (number, total) == (0, 2) {
                continue;
            }
            numbers.entry(total).or_default().insert(number);
            if flags & NOT_MAIN_FLASH != 0 {
                continue;
            }
            let offset = address.wrapping_sub(FlashLayout::BASE);
            let chip = Chip::ALL.into_iter().find(|chip| chip.families().contains(&family));
            let is_ours = chip.is_some_and(|chip| *uf2.chip.get_or_insert(chip) == chip);
            if flags & HAS_FAMILY == 0 || !is_ours || offset >= FLASH_BYTES {
                return Err(Uf2Error::OtherChip);
            }
            let is_page = size as usize == PAGE && (offset as usize).is_multiple_of(PAGE);
            if !is_page {
                return Err(Uf2Error::Damaged);
            }
            uf2.write(offset as usize, &block[PAYLOAD_AT..][..PAGE]);
        }
        // The bootloader waits for every block that the file announces.
        let is_whole = numbers.into_iter().all(|(total, seen)| seen.into_iter().eq(0..total));
        if is_whole && !uf2.sectors.is_empty() { Ok(uf2) } else { Err(Uf2Error::Damaged) }
    }

    /// The file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(family) = self.chip.map(|chip| chip.families()[0]) else { return Vec::new() };
        let total = self.sectors.len() * (SECTOR / PAGE);
        let pages = self
            .sectors
            .iter()
            .flat_map(|(&start, sector)| (start..).step_by(PAGE).zip(sector.chunks(PAGE)));
        let mut file = Vec::with_capacity(total * BLOCK);
        for (number, (offset, page)) in pages.enumerate() {
            let address = FlashLayout::BASE + offset as u32;
            let fields = [HAS_FAMILY, address, PAGE as u32, number as u32, total as u32, family];
            file.extend(START_MAGIC.into_iter().chain(fields).flat_map(u32::to_le_bytes));
            file.extend(page);
            file.resize((number + 1) * BLOCK - 4, 0);
            file.extend(END_MAGIC.to_le_bytes());
        }
        file
    }

    /// The flash up to the last sector of the file. The others are erased.
    pub(crate) fn to_flash(&self) -> Vec<u8> {
        let mut flash = Vec::new();
        for (&start, sector) in &self.sectors {
            flash.resize(start, 0xFF);
            flash.extend(**sector);
        }
        flash
    }

    /// The flash from the start of the pack on, if there is one. It is found by its magic, so that
    /// it may be of a version that kept it elsewhere.
    pub fn pack(&self) -> Option<PackBytes> {
        let (&start, _) =
            self.sectors.iter().rfind(|(_, sector)| sector.starts_with(&pack::MAGIC))?;
        let sectors = (start..).step_by(SECTOR).map_while(|offset| self.sectors.get(&offset));
        Some(PackBytes::new(&sectors.flat_map(|sector| **sector).collect::<Vec<_>>()))
    }

    /// Checks that this is for the chip of `board`, and leaves its saves alone.
    pub fn check_fits(&self, board: Board) -> Result<(), Uf2Error> {
        self.check_chip(board)?;
        let size = self.sectors.last_key_value().map_or(0, |(start, _)| start + SECTOR);
        let room = board.layout().saves.start as usize;
        if size > room {
            Err(Uf2Error::TooLarge { what: "UF2", size, board, room })
        } else {
            Ok(())
        }
    }

    /// Checks every section of the pack, if there is one.
    pub fn check_pack(&self, board: Board) -> Result<(), Uf2Error> {
        let Some(bytes) = self.pack() else {
            // A large program may reach into the area, but only a pack starts there.
            let has = |at: u32| self.sectors.contains_key(&(at as usize));
            let starts = [board.layout().pack.start, board.layout().largest_pack().start];
            let starts_there = starts.into_iter().any(|at| has(at) && !has(at - SECTOR as u32));
            return if starts_there { Err(PackError::Damaged.into()) } else { Ok(()) };
        };
        let container = Container::open(&bytes)?;
        let is_sound = |entry: &Entry| {
            let reads = entry.label().is_ok() && entry.about().is_ok();
            let plays = entry.image().is_ok() && entry.learnt().is_ok();
            entry.source().is_ok()
                && (container.header().version != pack::VERSION || reads && plays)
        };
        if let Some(entry) = container.entries().find(|entry| !is_sound(entry)) {
            let place = format!("game {}", entry.index() + 1);
            let name = entry.label().map_or(place, |label| format!("`{}`", label.name));
            return Err(Uf2Error::DamagedGame(name));
        }
        // The stamp also covers the sections of a version that is not known here.
        let header = container.header();
        let entries =
            pack::Header::front_bytes(header.entries as usize)..header.length as usize - 4;
        let is_stamped = bytes.get(entries).map(pack::Header::stamp_of) == Some(header.stamp);
        if is_stamped { Ok(()) } else { Err(PackError::Damaged.into()) }
    }

    fn check_chip(&self, board: Board) -> Result<(), Uf2Error> {
        match self.chip {
            Some(found) if found != board.chip() => Err(Uf2Error::WrongChip { found, board }),
            _ => Ok(()),
        }
    }

    fn with(
        mut self,
        board: Board,
        what: &'static str,
        area: Range<u32>,
        bytes: &[u8],
    ) -> Result<Self, Uf2Error> {
        self.check_chip(board)?;
        self.chip = Some(board.chip());
        if bytes.len() > area.len() {
            return Err(Uf2Error::TooLarge { what, size: bytes.len(), board, room: area.len() });
        }
        for (offset, page) in area.step_by(PAGE).zip(bytes.chunks(PAGE)) {
            self.write(offset as usize, page);
        }
        Ok(self)
    }

    fn write(&mut self, offset: usize, page: &[u8]) {
        let within = offset % SECTOR;
        let sector =
            self.sectors.entry(offset - within).or_insert_with(|| Box::new([0xFF; SECTOR]));
        sector[within..][..page.len()].copy_from_slice(page);
    }
}
