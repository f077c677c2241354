//! What is saved. These types are the stored format: add variants at the end, and change no field.

use serde::{Deserialize, Serialize};

use crate::pack::GameKey;

/// The most bytes of a game's name that a save keeps.
const NAME_BYTES: usize = 64;

/// The length of the list of recent games.
pub const RECENT_GAMES: usize = 8;

/// How a game was started.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Setup {
    /// Which game it is.
    pub key: GameKey,
    /// The start of its name, for a message when the pack no longer has it.
    pub name: heapless::String<NAME_BYTES>,
    /// Its [`rules_hash`](crate::pack::Label::rules_hash). Under another, some moves may be illegal.
    pub rules_hash: u64,
    /// Bit `n` is set if a person plays seat `n`, counted from 0.
    pub people: u16,
    /// The computer's level.
    pub level: u8,
    /// The seed of the dice.
    pub dice_seed: u64,
}

impl Setup {
    /// The setup of the game called `name`.
    pub fn new(name: &str, rules_hash: u64, people: u16, level: u8, dice_seed: u64) -> Self {
        let mut start = heapless::String::new();
        let _too_long = name.chars().try_for_each(|letter| start.push(letter));
        Self { key: GameKey::of(name), name: start, rules_hash, people, level, dice_seed }
    }
}

/// One step of a game, told by what it does, so that it outlives the compiler that it was made with.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A player's move.
    Move {
        /// The site that it starts on.
        from: u16,
        /// The site that it ends on.
        to: u16,
        /// What sort of move it is.
        kind: u8,
        /// Tells apart moves that agree in all the above.
        tag: u16,
    },
    /// A throw of the dice.
    Roll {
        /// The faces that came up.
        outcome: u32,
    },
}

/// What the owner has chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The backlight, from 0 to 100.
    pub brightness: u8,
    /// The level that a new game offers first, from 1.
    pub level: u8,
    /// Whether moves are animated.
    pub animate: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { brightness: 80, level: 2, animate: true }
    }
}

/// All that belongs to no one game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Preferences {
    pub settings: Settings,
    pub recent: heapless::Vec<GameKey, RECENT_GAMES>,
}

/// The first record of a sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SectorHeader {
    /// Greater than that of every sector that was in use when this one was opened.
    pub serial: u32,
    /// The serial of the first sector of the same log.
    pub log: u32,
    /// The game that the log is of, or none for the preferences.
    pub game: Option<GameKey>,
}

/// A record after the header.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Record {
    /// Replaces all earlier preferences.
    Preferences(Preferences),
    /// Begins a game's log.
    Start(Setup),
    /// The event that follows the first `index` events, in place of any that did before.
    Event { index: u32, event: Event },
    /// Takes back all but the first `length` events.
    Truncate { length: u32 },
}
