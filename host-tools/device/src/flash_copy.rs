//! What was read out of a handheld, or kept by the simulator.

use pocketlud_builder::PackBytes;
use pocketlud_formats::pack::MAGIC;
use pocketlud_formats::saves::{AREA_BYTES, is_saves_area};

use crate::{Board, Uf2, Uf2Error};

/// The saves of a handheld, and its games if the copy has them.
pub struct FlashCopy {
    /// The area of the saves.
    pub saves: Vec<u8>,
    /// The flash from the start of the pack on.
    pub pack: Option<PackBytes>,
}

/// Why a file is not a [`FlashCopy`].
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum FlashCopyError {
    /// It has no area of saves.
    #[error(
        "it holds no saves: give a file of `sim --saves`, or a copy of a handheld's whole flash"
    )]
    NoSaves,
    /// It is a UF2 that cannot be read.
    #[error(transparent)]
    Uf2(Uf2Error),
}

impl FlashCopy {
    /// Reads the area of the saves alone, or all of a board's flash, bare or as a UF2.
    pub fn parse(file: &[u8]) -> Result<Self, FlashCopyError> {
        let flash = match Uf2::parse(file) {
            Ok(uf2) => &uf2.to_flash(),
            Err(Uf2Error::NotUf2) => file,
            Err(error) => return Err(FlashCopyError::Uf2(error)),
        };
        let mut layouts = Board::ALL.iter().map(|board| board.layout());
        let layout = layouts.find(|layout| layout.saves.end as usize == flash.len());
        if layout.is_none() && flash.len() != AREA_BYTES {
            return Err(FlashCopyError::NoSaves);
        }
        let (rest, saves) = flash.split_at(flash.len() - AREA_BYTES);
        let pack = layout.map(|it| it.find_pack(&rest[it.largest_pack().start as usize..]));
        let pack = pack.filter(|pack| pack.starts_with(&MAGIC)).map(PackBytes::new);
        // Until its first save, a handheld keeps there whatever an earlier program left.
        if pack.is_none() && !is_saves_area(saves) {
            return Err(FlashCopyError::NoSaves);
        }
        Ok(Self { saves: saves.to_vec(), pack })
    }
}
