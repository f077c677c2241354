//! Games in progress, settings and the recent list, safe against a power cut at any moment.
//!
//! Each game is a log of its own, in sectors of its own, that is only ever appended to. Nothing is
//! copied or compacted, so there is no moment at which a move exists only in RAM, and damage to one
//! game cannot reach another. Sectors are taken in rotation, which levels their wear.
//!
//! Once a method has returned `Ok`, what it did survives. If the power fails before that, it has
//! happened wholly or not at all. Pass the same flash to every method.
//!
//! ```
//! use pocketlud_formats::MemoryFlash;
//! use pocketlud_formats::saves::{AREA_BYTES, Event, Saves, Setup};
//!
//! let flash = &mut MemoryFlash(vec![0xFF; AREA_BYTES]);
//! let step = Event::Move { from: 12, to: 28, kind: 0, tag: 0 };
//! let mut saves = Saves::open(flash)?;
//! saves.start(flash, &Setup::new("chess", 0xC0FFEE, 0b01, 3, 7))?;
//! saves.append(flash, step)?;
//!
//! let mut saves = Saves::open(flash)?;
//! let setup = saves.resume(flash, saves.recent()[0])?;
//! assert_eq!(setup.name, "chess");
//! assert!(saves.events(flash)?.eq([Ok(step)]));
//! # Ok::<(), pocketlud_formats::saves::SaveError>(())
//! ```

mod directory;
mod record;
mod replay;
mod sector;

use embedded_storage::nor_flash::NorFlash;

use crate::pack::GameKey;
use directory::{Directory, Log};
pub use record::{Event, RECENT_GAMES, Settings, Setup};
use record::{Preferences, Record};
use replay::{MAX_GAME_SECTORS, Records, Standing};
use sector::Cursor;
#[doc(hidden)]
pub use sector::is_saves_area;

/// The most flash that saves use. They make do with as little as 16 KiB.
pub const AREA_BYTES: usize = 256 * 1024;

/// The most games that are kept. One more drops the oldest that is not in the recent list.
pub const MAX_GAMES: usize = 32;

/// The earlier name of [`MAX_GAMES`].
#[deprecated = "use `MAX_GAMES`"]
pub const MOST_GAMES: usize = MAX_GAMES;

/// Why something was not saved or read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// The flash reported an error, or did not keep what was written.
    #[error("the flash memory failed")]
    Flash,
    /// The game is too long, or the flash too small.
    #[error("there is no room to save")]
    Full,
    /// The game has no save, or none was started or resumed.
    #[error("there is no saved game")]
    NoGame,
    /// The record of how the game began cannot be read.
    #[error("the saved game is damaged")]
    Damaged,
}

/// The saves on a flash. The game that was last started or resumed is the *current* one.
#[derive(Debug)]
pub struct Saves {
    directory: Directory,
    preferences: Preferences,
    preferences_end: Option<Cursor>,
    current: Option<Current>,
}

#[derive(Clone, Copy, Debug)]
struct Current {
    log: Log,
    end: Cursor,
    events: u32,
}

impl Saves {
    /// Reads what the flash holds. Blank flash, or another program's data, holds no saves.
    pub fn open(flash: &mut impl NorFlash) -> Result<Self, SaveError> {
        let directory = Directory::read(flash)?;
        let (mut preferences, mut preferences_end) = (Preferences::default(), None);
        if let Some(log) = directory.find(None) {
            let mut records = Records::new(&directory, log);
            while let Some(record) = records.next(flash)? {
                if let Record::Preferences(newer) = record {
                    preferences = newer;
                }
            }
            preferences_end = records.cursor;
        }
        Ok(Self { directory, preferences, preferences_end, current: None })
    }

    /// The owner's settings.
    pub fn settings(&self) -> Settings {
        self.preferences.settings
    }

    /// Saves the owner's settings.
    pub fn set_settings(
        &mut self,
        flash: &mut impl NorFlash,
        settings: Settings,
    ) -> Result<(), SaveError> {
        self.set_preferences(flash, Preferences { settings, ..self.preferences.clone() })
    }

    /// The games that were last started or resumed, the latest first. Some may have no save now.
    pub fn recent(&self) -> &[GameKey] {
        &self.preferences.recent
    }

    /// The games that have a save, the oldest first.
    pub fn keys(&self) -> impl Iterator<Item = GameKey> {
        self.games().filter_map(|log| log.game)
    }

    /// Whether a game has a save.
    pub fn contains(&self, game: GameKey) -> bool {
        self.directory.find(Some(game)).is_some()
    }

    /// Starts a game, in place of any save that it had, and makes it current.
    pub fn start(&mut self, flash: &mut impl NorFlash, setup: &Setup) -> Result<(), SaveError> {
        self.current = None;
        self.make_recent(flash, setup.key)?;
        if !self.contains(setup.key) && self.games().count() >= MAX_GAMES {
            self.drop_a_game(flash)?;
        }
        // On a small flash, the only room may be what the game's earlier save takes.
        self.free_a_sector(flash).or_else(|_| self.remove(flash, setup.key))?;
        let (log, end) =
            self.directory.create(flash, Some(setup.key), &Record::Start(setup.clone()))?;
        self.current = Some(Current { log, end, events: 0 });
        Ok(())
    }

    /// Makes a saved game current. If its `rules_hash` is not the pack's, some of its events may no
    /// longer be legal.
    pub fn resume(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<Setup, SaveError> {
        self.current = None;
        let log = self.directory.find(Some(game)).ok_or(SaveError::NoGame)?;
        let mut records = Records::new(&self.directory, log);
        let Some(Record::Start(setup)) = records.next(flash)? else {
            return Err(SaveError::Damaged);
        };
        let events = Standing::read(flash, &mut records)?.events;
        self.current =
            Some(Current { log, end: records.cursor.ok_or(SaveError::Damaged)?, events });
        self.make_recent(flash, game)?;
        Ok(setup)
    }

    /// Deletes a game's save, if it has one.
    pub fn remove(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<(), SaveError> {
        let Some(log) = self.directory.find(Some(game)) else { return Ok(()) };
        self.current.take_if(|current| current.log == log);
        self.directory.remove(flash, log)
    }

    /// The number of events in the current game.
    pub fn event_count(&self) -> u32 {
        self.current.map_or(0, |current| current.events)
    }

    /// The events of the current game, from its start. The iterator takes 2 KB of stack.
    pub fn events<F: NorFlash>(
        &self,
        flash: &mut F,
    ) -> Result<impl Iterator<Item = Result<Event, SaveError>>, SaveError> {
        replay::events(flash, &self.directory, self.current.ok_or(SaveError::NoGame)?.log)
    }

    /// Adds an event to the current game.
    pub fn append(&mut self, flash: &mut impl NorFlash, event: Event) -> Result<(), SaveError> {
        let index = self.event_count();
        self.write(flash, &Record::Event { index, event }, index + 1)
    }

    /// Takes back all but the first `length` events of the current game.
    pub fn truncate(&mut self, flash: &mut impl NorFlash, length: u32) -> Result<(), SaveError> {
        if length >= self.event_count() {
            return Ok(());
        }
        self.write(flash, &Record::Truncate { length }, length)
    }

    /// Appends a record to the current game, which then has `events` events.
    fn write(
        &mut self,
        flash: &mut impl NorFlash,
        record: &Record,
        events: u32,
    ) -> Result<(), SaveError> {
        let current = self.current.as_mut().ok_or(SaveError::NoGame)?;
        let appended = current.end.append(flash, record);
        let Current { log, mut end, .. } = *current;
        // A full sector and a worn one have the same cure.
        if appended.is_err() {
            if self.directory.sectors(log).count() >= MAX_GAME_SECTORS {
                return appended;
            }
            self.free_a_sector(flash)?;
            end = self.directory.extend(flash, log, record)?;
        }
        self.current = Some(Current { log, end, events });
        Ok(())
    }

    fn make_recent(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<(), SaveError> {
        let others = self.recent().iter().copied().filter(|&other| other != game);
        let recent = [game].into_iter().chain(others).take(RECENT_GAMES).collect();
        self.set_preferences(flash, Preferences { settings: self.settings(), recent })
    }

    fn set_preferences(
        &mut self,
        flash: &mut impl NorFlash,
        preferences: Preferences,
    ) -> Result<(), SaveError> {
        if preferences == self.preferences {
            return Ok(());
        }
        let record = Record::Preferences(preferences.clone());
        if self.preferences_end.as_mut().is_none_or(|end| end.append(flash, &record).is_err()) {
            self.free_a_sector(flash)?;
            self.preferences_end = Some(self.directory.create(flash, None, &record)?.1);
        }
        self.preferences = preferences;
        Ok(())
    }

    fn games(&self) -> impl Iterator<Item = Log> {
        self.directory.logs().filter(|log| log.game.is_some())
    }

    fn free_a_sector(&mut self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        if self.directory.free().next().is_some() { Ok(()) } else { self.drop_a_game(flash) }
    }

    /// Drops the game that will be missed least, and never the current or the latest one.
    fn drop_a_game(&mut self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        let age = |log: &Log| self.recent().iter().position(|&game| Some(game) == log.game);
        let current = self.current.map(|current| current.log);
        let candidates = self.games().filter(|log| age(log) != Some(0) && Some(*log) != current);
        let oldest = candidates.min_by_key(|log| age(log).map(core::cmp::Reverse));
        self.directory.remove(flash, oldest.ok_or(SaveError::Full)?)
    }
}
