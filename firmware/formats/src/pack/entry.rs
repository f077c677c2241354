//! One game of a pack.

use serde::{Deserialize, Serialize};

use super::container::read_section;
use super::{Card, PackError, Section, checksum};
use crate::guide::Guide;

/// Stands for a game's name, in whichever pack and at whichever place the game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameKey(pub u32);

impl GameKey {
    /// The key of the game called `name`.
    pub fn of(name: &str) -> Self {
        Self(checksum(name.as_bytes()))
    }
}

/// The shelf of the library that a game stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Family {
    /// Make a line, a connection or a territory.
    Space,
    /// Capture the other side's pieces.
    War,
    /// Sow seeds round rows of pits.
    Sow,
    /// Be first to reach the goal.
    Race,
    /// Unequal sides: one traps, the other captures or escapes.
    Hunt,
    /// Everything else.
    Other,
}

impl Family {
    /// Every family.
    pub const ALL: [Self; 6] =
        [Self::Space, Self::War, Self::Sow, Self::Race, Self::Hunt, Self::Other];
}

/// What a list of games shows. It is small, so a whole pack's labels are read in a moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label<'a> {
    /// The name on the command line, such as `english-draughts`.
    pub name: &'a str,
    /// The name on the screen, such as `English Draughts`.
    pub title: &'a str,
    /// The game's family.
    pub family: Family,
    /// Whether it is on the starter shelf.
    pub starter: bool,
    /// Changes when the rules do, and not when the compiler does.
    pub rules_hash: u64,
}

/// What the help screen shows. Any of it may be empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct About<'a> {
    /// Which of the game's variants this is.
    pub variant: &'a str,
    /// Where and when it was played.
    pub origin: &'a str,
    /// The rules in words.
    pub rules: &'a str,
}

/// A game of a pack. Each method checks the section that it reads, so keep what it returns.
#[derive(Clone, Copy, Debug)]
pub struct Entry<'a> {
    pub(super) index: usize,
    pub(super) key: GameKey,
    pub(super) sections: &'a [u8],
}

impl<'a> Entry<'a> {
    /// The game's place in the pack.
    pub fn index(&self) -> usize {
        self.index
    }

    /// The key of the game's name.
    pub fn key(&self) -> GameKey {
        self.key
    }

    /// The game's name, title and shelves.
    pub fn label(&self) -> Result<Label<'a>, PackError> {
        self.listing().map(|(label, ..)| label)
    }

    /// Whether a ply of the game may keep the handheld busy for a noticeable time.
    pub fn is_slow(&self) -> bool {
        self.listing().is_ok_and(|(_, is_slow, _)| is_slow)
    }

    /// The label, whether the game is slow, and its card. Those follow the label, where readers that
    /// do not know of them pass over them.
    #[doc(hidden)]
    pub fn listing(&self) -> Result<(Label<'a>, bool, Card<'a>), PackError> {
        let section = self.section(Section::Label)?;
        let (label, rest) = postcard::take_from_bytes(section).map_err(|_| PackError::Damaged)?;
        let (is_slow, rest) = postcard::take_from_bytes(rest).unwrap_or_default();
        let card = postcard::from_bytes(rest).ok();
        Ok((
            label,
            is_slow,
            card.filter(|card: &Card<'_>| card.version == Card::VERSION).unwrap_or_default(),
        ))
    }

    /// The game's help.
    pub fn about(&self) -> Result<About<'a>, PackError> {
        self.help().map(|(about, _)| about)
    }

    /// What the screens teach of the game, which is nothing in an older pack.
    #[doc(hidden)]
    pub fn guide(&self) -> Guide<'a> {
        self.help().ok().and_then(|(_, rest)| Guide::read(rest)).unwrap_or_default()
    }

    fn help(&self) -> Result<(About<'a>, &'a [u8]), PackError> {
        postcard::take_from_bytes(self.section(Section::About)?).map_err(|_| PackError::Damaged)
    }

    /// The compiled game, a whole number of words from the start of the pack.
    pub fn image(&self) -> Result<&'a [u8], PackError> {
        self.section(Section::Image)
    }

    /// What was learnt about the game, aligned like the image.
    pub fn learnt(&self) -> Result<Option<&'a [u8]>, PackError> {
        self.section(Section::Learnt).map(|bytes| (!bytes.is_empty()).then_some(bytes))
    }

    /// The compressed description and its options, which only host tools read.
    pub fn source(&self) -> Result<&'a [u8], PackError> {
        self.section(Section::Source)
    }

    fn section(&self, section: Section) -> Result<&'a [u8], PackError> {
        read_section(self.sections, section).ok_or(PackError::Damaged)
    }
}
