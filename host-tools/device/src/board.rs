//! The boards that the firmware runs on.

use std::{fmt, str::FromStr};

use pocketlud_formats::FlashLayout;

use crate::Chip::{self, Rp2040, Rp2350};

const HOLD_X: &str = "plug it in, switch it off, and hold X while switching it on";
const HOLD_BOOTSEL: &str = "hold the Pico's BOOTSEL button while plugging it in";

/// A supported handheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    name: &'static str,
    title: &'static str,
    chip: Chip,
    flash_mebibytes: u32,
    bootloader: &'static str,
}

impl Board {
    /// Every board: its two names, its chip, the MiB of its flash, and how to enter its bootloader.
    pub const ALL: &[Self] = &[
        Self::new("picosystem", "PicoSystem", Rp2040, 16, HOLD_X),
        Self::new("pico-lcd13", "Pico with Pico-LCD-1.3", Rp2040, 2, HOLD_BOOTSEL),
        Self::new("pico2-lcd13", "Pico 2 with Pico-LCD-1.3", Rp2350, 4, HOLD_BOOTSEL),
    ];

    const fn new(
        name: &'static str,
        title: &'static str,
        chip: Chip,
        flash_mebibytes: u32,
        bootloader: &'static str,
    ) -> Self {
        Self { name, title, chip, flash_mebibytes, bootloader }
    }

    /// The names of the boards that are built on `chip`, for a message.
    pub fn names_with(chip: Chip) -> String {
        let boards = Self::ALL.iter().filter(|board| board.chip == chip);
        boards.map(|board| board.name).collect::<Vec<_>>().join(" or ")
    }

    /// The name on the command line, and of the board's program.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What it is sold as.
    pub fn title(self) -> &'static str {
        self.title
    }

    /// Its microcontroller.
    pub fn chip(self) -> Chip {
        self.chip
    }

    /// Where things lie in its flash.
    pub fn layout(self) -> FlashLayout {
        FlashLayout::new(self.flash_mebibytes)
    }

    /// The bytes of its flash that a pack may fill.
    pub fn pack_room(self) -> usize {
        self.layout().largest_pack().len()
    }

    /// What its owner does to make the bootloader's drive appear.
    pub fn how_to_enter_bootloader(self) -> &'static str {
        self.bootloader
    }
}

impl fmt::Display for Board {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

impl FromStr for Board {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        Self::ALL.iter().copied().find(|board| board.name().eq_ignore_ascii_case(name)).ok_or_else(
            || {
                let names: Vec<_> = Self::ALL.iter().map(|board| board.name()).collect();
                format!("there is no board `{name}`; the boards are {}", names.join(", "))
            },
        )
    }
}
