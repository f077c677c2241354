//! The handheld's five strengths.

use crate::{Budget, Profile};

/// A strength, from 1, which a child beats, to 5.
///
/// ```
/// use pocketlud_agents::Level;
///
/// assert_eq!(Level::new(3).map(Level::number), Some(3));
/// assert_eq!(Level::new(6), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Every level, from the weakest.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];

    /// The level of this number, from 1 to 5.
    pub const fn new(number: u8) -> Option<Self> {
        if matches!(number, 1..=5) { Some(Self(number)) } else { None }
    }

    /// Its number, from 1 to 5.
    pub const fn number(self) -> u8 {
        self.0
    }

    /// The work that it may spend on a move.
    pub const fn budget(self) -> Budget {
        Profile::Device.budget([50, 50, 100, 600, 4_000][self.0 as usize - 1])
    }
}
