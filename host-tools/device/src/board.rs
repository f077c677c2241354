//! The boards that the firmware runs on.

use std::{fmt, str::FromStr};

use pocketlud_formats::FlashLayout;

/// A supported handheld.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Board {
    /// The Pimoroni PicoSystem.
    PicoSystem,
    /// A Raspberry Pi Pico under a Waveshare Pico-LCD-1.3.
    PicoLcd13,
}

impl Board {
    /// Every board.
    pub const ALL: &[Self] = &[Self::PicoSystem, Self::PicoLcd13];

    /// The name on the command line, and of the board's program.
    pub fn name(self) -> &'static str {
        match self {
            Self::PicoSystem => "picosystem",
            Self::PicoLcd13 => "pico-lcd13",
        }
    }

    /// Where things lie in its flash.
    pub fn layout(self) -> FlashLayout {
        FlashLayout::new(match self {
            Self::PicoSystem => 16,
            Self::PicoLcd13 => 2,
        })
    }

    /// What its owner does to make the bootloader's drive appear.
    pub fn how_to_enter_bootloader(self) -> &'static str {
        match self {
            Self::PicoSystem => "plug it in, switch it off, and hold X while switching it on",
            Self::PicoLcd13 => "hold the Pico's BOOTSEL button while plugging it in",
        }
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
