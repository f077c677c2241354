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
    /// A throw of the dice, or a draw.
    Roll {
        /// The faces that came up, or the index of the draw's outcome.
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

/// What the owner has chosen since [`Settings`] was fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Style {
    /// Whether it makes no sound.
    pub is_muted: bool,
    /// Whether each side's pieces have a shape of their own.
    pub has_shapes: bool,
}

/// What belongs to a game in play beside its events.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Once the level has been changed: what it is now, and the lowest that it was.
    pub levels: Option<(u8, u8)>,
    /// Whether the board is turned from how it first faced.
    pub is_turned: bool,
    /// The number of the seat that resigned after the last event.
    pub resigned: Option<u8>,
    /// What a review of these very events found.
    pub slip: Option<Slip>,
}

impl Notes {
    /// What still holds once the events have changed.
    pub fn lasting(self) -> Self {
        Self { resigned: None, slip: None, ..self }
    }
}

/// The move with which a result slipped away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slip {
    /// How many events came before it.
    pub events: u32,
    /// What would have been better.
    pub better: Event,
}

/// What the owner has done in one game, over all the times that it was played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    /// Whether it is on the shelf of favourites.
    pub is_favourite: bool,
    /// The wins, draws and losses at each level.
    pub results: [[u16; 3]; 7],
    /// The level that those suggest, or 0.
    pub suggested: u8,
    /// Tells the game that was counted last from any other, so that none counts twice.
    pub counted: u32,
    /// Bit `n` is set if the puzzle of index `n` is solved.
    pub solved: u32,
}

impl Progress {
    /// Counts a game at `level`, which has the `number` that tells it from others, unless it is counted.
    /// A `utility` above 0 is a win.
    pub fn count(&mut self, number: u32, level: u8, utility: i32) {
        let Some(results) = self.results.get_mut(usize::from(level).wrapping_sub(1)) else {
            return;
        };
        if core::mem::replace(&mut self.counted, number | 1) == number | 1 {
            return;
        }
        let outcome = (1 - utility.signum()) as usize;
        results[outcome] = results[outcome].saturating_add(1);
        // One result moves the suggestion only if the others at that level bear it out.
        let lead = (i32::from(results[0]) - i32::from(results[2])).signum();
        let step = if lead == utility.signum() { lead } else { 0 };
        self.suggested = (i32::from(level) + step).clamp(1, self.results.len() as i32) as u8;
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
    /// What the log is of.
    pub subject: Subject,
}

/// What a log is of. Each has at most one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Subject {
    Preferences,
    Game(GameKey),
    /// The progress in the games whose keys fall into this bucket.
    Progress(u8),
}

impl Subject {
    pub fn game(self) -> Option<GameKey> {
        if let Self::Game(key) = self { Some(key) } else { None }
    }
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
    /// The same as `Preferences`, with a style that is not the usual one.
    Styled(Preferences, Style),
    /// Replaces a game's earlier notes.
    Notes(Notes),
    /// Replaces the earlier progress in this game.
    Progress(GameKey, Progress),
}
