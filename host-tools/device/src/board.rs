//! The boards that the firmware runs on.

use std::{fmt, str::FromStr};

use pocketlud_formats::FlashLayout;

/// A supported handheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    name: &'static str,
    flash_mebibytes: u32,
    bootloader: &'static str,
}

impl Board {
    /// Every board: its name, the MiB of its flash, and how to enter its bootloader.
    pub const ALL: &[Self] = &[
        Self::new("picosystem", 16, "plug it in, switch it off, and hold X while switching it on"),
        Self::new("pico-lcd13", 2, "hold the Pico's BOOTSEL button while plugging it in"),
    ];

    const fn new(name: &'static str, flash_mebibytes: u32, bootloader: &'static str) -> Self {
        Self { name, flash_mebibytes, bootloader }
    }

    /// The name on the command line, and of the board's program.
    pub fn name(self) -> &'static str {
        self.name
    }

    /// Where things lie in its flash.
    pub fn layout(self) -> FlashLayout {
        FlashLayout::new(self.flash_mebibytes)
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
