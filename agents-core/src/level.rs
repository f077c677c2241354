//! The handheld's strengths.

use crate::{Budget, Profile};

/// A strength, from 1, which a child beats, to 7.
///
/// ```
/// use pocketlud_agents::Level;
///
/// assert_eq!(Level::new(3).map(Level::number), Some(3));
/// assert_eq!(Level::new(0), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

/// The most milliseconds for a move at each level.
const THINKING_MS: [u32; 7] = [50, 50, 100, 600, 4_000, 12_000, 30_000];

impl Level {
    /// The levels that answer within four seconds, from the weakest. [`Level::all`] has the rest too.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The strongest.
    pub const MAX: Self = Self(THINKING_MS.len() as u8);

    /// Every level, from the weakest.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=Self::MAX.0).map(Self)
    }

    /// The level of this number, from 1 to 7.
    pub const fn new(number: u8) -> Option<Self> {
        if number >= 1 && number <= Self::MAX.0 { Some(Self(number)) } else { None }
    }

    /// Its number, from 1 to 7.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The work that it may spend on a move.
    pub const fn budget(self) -> Budget {
        Profile::Device.budget(THINKING_MS[self.0 as usize - 1])
    }
}
