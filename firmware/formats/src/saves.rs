//! Games in progress, results, settings and the recent list, safe against a power cut at any moment.
//!
//! Each game is a log of its own, in sectors of its own, that is only ever appended to. No game is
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
mod progress;
mod record;
mod replay;
mod sector;

use embedded_storage::nor_flash::NorFlash;

use crate::pack::GameKey;
use directory::{Directory, Log};
pub use record::{Event, RECENT_GAMES, Settings, Setup};
#[doc(hidden)]
pub use record::{Notes, Progress, Slip, Style};
use record::{Preferences, Record, Subject};
use replay::{MAX_GAME_SECTORS, Records, Standing};
#[doc(hidden)]
pub use sector::is_saves_area;
use sector::{Cursor, Fill};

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
    style: Style,
    preferences_end: Option<Cursor>,
    current: Option<Current>,
    dropped: Option<GameKey>,
}

#[derive(Clone, Copy, Debug)]
struct Current {
    log: Log,
    end: Cursor,
    events: u32,
    notes: Notes,
}

impl Saves {
    /// Reads what the flash holds. Blank flash, or another program's data, holds no saves.
    pub fn open(flash: &mut impl NorFlash) -> Result<Self, SaveError> {
        let directory = Directory::read(flash)?;
        let (mut preferences, mut style, mut preferences_end) = Default::default();
        if let Some(log) = directory.find(Subject::Preferences) {
            let mut records = Records::new(&directory, log);
            while let Some(record) = records.next(flash)? {
                match record {
                    Record::Preferences(newer) => (preferences, style) = (newer, Style::default()),
                    Record::Styled(newer, styled) => (preferences, style) = (newer, styled),
                    _ => {}
                }
            }
            preferences_end = records.cursor;
        }
        Ok(Self { directory, preferences, style, preferences_end, current: None, dropped: None })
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
        self.set_preferences(
            flash,
            Preferences { settings, ..self.preferences.clone() },
            self.style,
        )
    }

    /// The owner's further settings.
    #[doc(hidden)]
    pub fn style(&self) -> Style {
        self.style
    }

    /// Saves those.
    #[doc(hidden)]
    pub fn set_style(&mut self, flash: &mut impl NorFlash, style: Style) -> Result<(), SaveError> {
        self.set_preferences(flash, self.preferences.clone(), style)
    }

    /// The games that were last started or resumed, the latest first. Some may have no save now.
    pub fn recent(&self) -> &[GameKey] {
        &self.preferences.recent
    }

    /// The games that have a save, the oldest first.
    pub fn keys(&self) -> impl Iterator<Item = GameKey> {
        self.games().filter_map(|log| log.subject.game())
    }

    /// Whether a game has a save.
    pub fn contains(&self, game: GameKey) -> bool {
        self.directory.find(Subject::Game(game)).is_some()
    }

    /// The game whose save would be dropped if `game` were started.
    #[doc(hidden)]
    pub fn displaced_by(&self, game: GameKey) -> Option<GameKey> {
        let is_full = !self.contains(game) && self.games().count() >= MAX_GAMES;
        self.least_missed(&self.recent_after(game), None).filter(|_| is_full)?.subject.game()
    }

    /// The game whose save was last dropped for want of room, once.
    #[doc(hidden)]
    pub fn take_dropped(&mut self) -> Option<GameKey> {
        self.dropped.take()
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
        let fill: Fill<'_, _> = &|flash, end| end.append(flash, &Record::Start(setup.clone()));
        let (log, end) = self.directory.create(flash, Subject::Game(setup.key), fill)?;
        self.current = Some(Current { log, end, events: 0, notes: Notes::default() });
        Ok(())
    }

    /// Makes a saved game current. If its `rules_hash` is not the pack's, some of its events may no
    /// longer be legal.
    pub fn resume(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<Setup, SaveError> {
        self.current = None;
        let log = self.directory.find(Subject::Game(game)).ok_or(SaveError::NoGame)?;
        let mut records = Records::new(&self.directory, log);
        let Some(Record::Start(mut setup)) = records.next(flash)? else {
            return Err(SaveError::Damaged);
        };
        let Standing { events, notes, .. } = Standing::read(flash, &mut records)?;
        let end = records.cursor.ok_or(SaveError::Damaged)?;
        self.current = Some(Current { log, end, events, notes });
        setup.level = notes.levels.map_or(setup.level, |(level, _)| level);
        self.make_recent(flash, game)?;
        Ok(setup)
    }

    /// Deletes a game's save, if it has one.
    pub fn remove(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<(), SaveError> {
        let Some(log) = self.directory.find(Subject::Game(game)) else { return Ok(()) };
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

    /// What belongs to the current game beside its events.
    #[doc(hidden)]
    pub fn notes(&self) -> Notes {
        self.current.map(|current| current.notes).unwrap_or_default()
    }

    /// Saves that.
    #[doc(hidden)]
    pub fn set_notes(&mut self, flash: &mut impl NorFlash, notes: Notes) -> Result<(), SaveError> {
        if notes == self.notes() {
            return Ok(());
        }
        self.write(flash, &Record::Notes(notes), self.event_count())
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
        let Current { log, mut end, notes, .. } = *current;
        // A full sector and a worn one have the same cure.
        if appended.is_err() {
            if self.directory.sectors(log).count() >= MAX_GAME_SECTORS {
                return appended;
            }
            self.free_a_sector(flash)?;
            end = self.directory.extend(flash, log, record)?;
        }
        let notes = if let Record::Notes(notes) = record { *notes } else { notes.lasting() };
        self.current = Some(Current { log, end, events, notes });
        Ok(())
    }

    fn make_recent(&mut self, flash: &mut impl NorFlash, game: GameKey) -> Result<(), SaveError> {
        let recent = self.recent_after(game);
        self.set_preferences(flash, Preferences { settings: self.settings(), recent }, self.style)
    }

    fn recent_after(&self, game: GameKey) -> heapless::Vec<GameKey, RECENT_GAMES> {
        let others = self.recent().iter().copied().filter(|&other| other != game);
        [game].into_iter().chain(others).take(RECENT_GAMES).collect()
    }

    fn set_preferences(
        &mut self,
        flash: &mut impl NorFlash,
        preferences: Preferences,
        style: Style,
    ) -> Result<(), SaveError> {
        if preferences == self.preferences && style == self.style {
            return Ok(());
        }
        let record = match style == Style::default() {
            true => Record::Preferences(preferences.clone()),
            false => Record::Styled(preferences.clone(), style),
        };
        if self.preferences_end.as_mut().is_none_or(|end| end.append(flash, &record).is_err()) {
            self.free_a_sector(flash)?;
            let fill: Fill<'_, _> = &|flash, end| end.append(flash, &record);
            self.preferences_end =
                Some(self.directory.create(flash, Subject::Preferences, fill)?.1);
        }
        (self.preferences, self.style) = (preferences, style);
        Ok(())
    }

    fn games(&self) -> impl Iterator<Item = Log> {
        self.directory.logs().filter(|log| log.subject.game().is_some())
    }

    fn free_a_sector(&mut self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        if self.directory.free().next().is_some() { Ok(()) } else { self.drop_a_game(flash) }
    }

    fn drop_a_game(&mut self, flash: &mut impl NorFlash) -> Result<(), SaveError> {
        let current = self.current.map(|current| current.log);
        let log = self.least_missed(self.recent(), current).ok_or(SaveError::Full)?;
        self.dropped = log.subject.game();
        self.directory.remove(flash, log)
    }

    /// The game that will be missed least, and never the `current` or the latest one.
    fn least_missed(&self, recent: &[GameKey], current: Option<Log>) -> Option<Log> {
        let age = |log: &Log| recent.iter().position(|&game| Subject::Game(game) == log.subject);
        let candidates = self.games().filter(|log| age(log) != Some(0) && Some(*log) != current);
        candidates.min_by_key(|log| age(log).map(core::cmp::Reverse))
    }
}
