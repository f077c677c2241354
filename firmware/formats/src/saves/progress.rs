//! Results, favourites and solved puzzles, for hundreds of games.
//!
//! Games are dealt into buckets by their keys. A bucket is a log of one sector. When that is full,
//! the latest record of each game goes to a new sector, which replaces the old one once it is whole.

use embedded_storage::nor_flash::NorFlash;
use heapless::Vec;

use super::directory::Log;
use super::record::{Progress, Record, Subject};
use super::replay::Records;
use super::sector::{Cursor, Fill};
use super::{SaveError, Saves};
use crate::pack::GameKey;

const BUCKETS: u8 = 8;

/// More records than a sector holds.
const MAX_RECORDS: usize = 128;

/// So many games leave a sector room for the records that follow.
const GAMES_IN_BUCKET: usize = 80;

#[doc(hidden)]
impl Saves {
    /// What the owner has done in `game`.
    pub fn progress(
        &self,
        flash: &mut impl NorFlash,
        game: GameKey,
    ) -> Result<Progress, SaveError> {
        let mut latest = Progress::default();
        self.read_bucket(flash, bucket(game), &mut |key, progress| {
            latest = if key == game { *progress } else { latest };
        })?;
        Ok(latest)
    }

    /// Shows `visit` every record of progress. A later one replaces those of the same game.
    pub fn each_progress(
        &self,
        flash: &mut impl NorFlash,
        visit: &mut dyn FnMut(GameKey, &Progress),
    ) -> Result<(), SaveError> {
        let mut buckets = (0..BUCKETS).map(Subject::Progress);
        buckets.try_for_each(|bucket| self.read_bucket(flash, bucket, visit).map(drop))
    }

    /// Saves what the owner has done in `game`. No saved game is dropped to make room for it.
    pub fn set_progress<F: NorFlash>(
        &mut self,
        flash: &mut F,
        game: GameKey,
        progress: &Progress,
    ) -> Result<(), SaveError> {
        let (subject, record) = (bucket(game), Record::Progress(game, *progress));
        let mut keys = Vec::<GameKey, MAX_RECORDS>::new();
        let end = self.read_bucket(flash, subject, &mut |key, _| _ = keys.push(key))?;
        let is_latest =
            |place: usize| keys[place] != game && !keys[place + 1..].contains(&keys[place]);
        if (0..keys.len()).filter(|&place| is_latest(place)).count() >= GAMES_IN_BUCKET {
            return Err(SaveError::Full);
        }
        let Some((log, mut end)) = end else {
            let fill: Fill<'_, F> = &|flash, end| end.append(flash, &record);
            return self.directory.create(flash, subject, fill).map(drop);
        };
        if end.append(flash, &record).is_ok() {
            return Ok(());
        }
        let old = Records::new(&self.directory, log);
        let fill: Fill<'_, F> = &|flash, end| {
            let (mut old, mut place) = (old.clone(), 0);
            while let Some(kept) = old.next(flash)?.filter(|_| place < keys.len()) {
                if matches!(kept, Record::Progress(..)) {
                    if is_latest(place) {
                        end.append(flash, &kept)?;
                    }
                    place += 1;
                }
            }
            end.append(flash, &record)
        };
        self.directory.create(flash, subject, fill).map(drop)
    }

    /// Gives the bucket's log and its end, if there is one.
    fn read_bucket(
        &self,
        flash: &mut impl NorFlash,
        bucket: Subject,
        visit: &mut dyn FnMut(GameKey, &Progress),
    ) -> Result<Option<(Log, Cursor)>, SaveError> {
        let Some(log) = self.directory.find(bucket) else { return Ok(None) };
        let mut records = Records::new(&self.directory, log);
        while let Some(record) = records.next(flash)? {
            if let Record::Progress(key, progress) = &record {
                visit(*key, progress);
            }
        }
        Ok(records.cursor.map(|end| (log, end)))
    }
}

fn bucket(game: GameKey) -> Subject {
    Subject::Progress(game.0 as u8 % BUCKETS)
}
