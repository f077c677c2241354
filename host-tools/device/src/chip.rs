//! The microcontrollers that the boards are built on.

use std::fmt;

/// A microcontroller. A program, a UF2 and a bootloader's drive each belong to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Chip {
    /// The Pico's.
    Rp2040,
    /// The Pico 2's, with its Arm cores.
    Rp2350,
}

impl Chip {
    pub(crate) const ALL: [Self; 2] = [Self::Rp2040, Self::Rp2350];

    /// The name of its bootloader's drive, which is also the `Board-ID` there.
    pub fn drive_name(self) -> &'static str {
        match self {
            Self::Rp2040 => "RPI-RP2",
            Self::Rp2350 => "RP2350",
        }
    }

    /// The UF2 families that its bootloader writes to flash. The first is that of our files.
    pub(crate) fn families(self) -> &'static [u32] {
        match self {
            Self::Rp2040 => &[0xE48B_FF56],
            // A secure Arm program, absolute addresses, data, and a RISC-V program.
            Self::Rp2350 => &[0xE48B_FF59, 0xE48B_FF57, 0xE48B_FF58, 0xE48B_FF5A],
        }
    }

    /// What Rust calls it.
    pub fn target(self) -> &'static str {
        match self {
            Self::Rp2040 => "thumbv6m-none-eabi",
            Self::Rp2350 => "thumbv8m.main-none-eabihf",
        }
    }

    /// The crate of its boards' programs, from the top of a checkout.
    pub(crate) fn folder(self) -> &'static str {
        match self {
            Self::Rp2040 => "firmware/rp2040",
            Self::Rp2350 => "firmware/rp2350",
        }
    }
}

impl fmt::Display for Chip {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Rp2040 => "RP2040",
            Self::Rp2350 => "RP2350",
        })
    }
}
