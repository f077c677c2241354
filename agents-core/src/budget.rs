//! How long an agent may think, and with how much memory.

use core::fmt;
use core::str::FromStr;

use crate::Error;

/// The work that the two cores of an RP2040 do in a millisecond at 200 MHz, from emulated cycle
/// counts with their waits for flash.
pub const DEVICE_WORK_PER_MS: u32 = 4_100;

/// The cores that share that work.
pub const DEVICE_CORES: u8 = 2;

/// A slice of work that leaves a screen live: 10 ms on the device.
pub const SLICE: u32 = 10 * DEVICE_WORK_PER_MS;

/// The most that one search may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// The engine's [`work`](pocketlud_engine::Engine::work) plus the agent's own, in the same
    /// unit. It gives the same move on every machine.
    Work(u64),
    /// Milliseconds of a [`Clock`], from the first slice.
    Millis(u32),
}

/// Tells the time, for a [`Budget::Millis`].
pub trait Clock {
    /// Milliseconds since any fixed moment. The count may wrap.
    fn now_ms(&self) -> u32;
}

impl<F: Fn() -> u32> Clock for F {
    fn now_ms(&self) -> u32 {
        self()
    }
}

/// A clock that stands still, for a [`Budget::Work`].
#[derive(Clone, Copy, Debug)]
pub struct NoClock;

impl Clock for NoClock {
    fn now_ms(&self) -> u32 {
        0
    }
}

/// The machine whose memory and speed an agent has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Profile {
    /// This machine.
    #[default]
    Host,
    /// The handheld, wherever the search really runs.
    Device,
}

impl Profile {
    /// The size of an agent's arena: 16 MB, or the 128 KB that the firmware leaves at least to search.
    pub const fn arena_words(self) -> usize {
        match self {
            Self::Host => 4 << 20,
            Self::Device => 32 << 10,
        }
    }

    /// What that machine gets through in `ms` milliseconds.
    pub const fn budget(self, ms: u32) -> Budget {
        match self {
            Self::Host => Budget::Millis(ms),
            Self::Device => Budget::Work(ms as u64 * DEVICE_WORK_PER_MS as u64),
        }
    }

    const fn name(self) -> &'static str {
        match self {
            Self::Host => "host",
            Self::Device => "device",
        }
    }
}

impl fmt::Display for Profile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Profile {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let mut profiles = [Self::Host, Self::Device].into_iter();
        profiles.find(|profile| profile.name() == name).ok_or(Error::UnknownProfile)
    }
}
