//! The results of a competition, kept so that it can be stopped and carried on.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use pocketlud_page::text::to_cell;
use serde::{Deserialize, Serialize};

use super::Event;
use crate::store::Cells;
use crate::store::{Appender, Locked, Row};
use crate::{Error, Played};

/// How the challenger did in one game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Score {
    /// The game's name.
    pub name: String,
    /// The mean of its matches, unless the game was refused.
    pub utility: Option<f64>,
    /// The mean length of a match.
    pub plies: f64,
    /// The most of its clock that the challenger used in a match.
    pub seconds: f64,
    /// Why the game was refused, or why the challenger played it at random.
    pub note: String,
    /// The number of matches.
    pub matches: usize,
}

impl Score {
    /// Before any match.
    pub fn new(event: &Event) -> Self {
        Self { name: event.name.clone(), ..Self::default() }
    }

    /// Takes in one more match.
    pub fn add(&mut self, played: &Played) {
        let earlier = self.matches as f64;
        let mean = |mean: f64, sample: f64| (mean * earlier + sample) / (earlier + 1.0);
        self.utility = Some(mean(self.utility.unwrap_or(0.0), played.utilities[0]));
        self.plies = mean(self.plies, played.moves.len() as f64);
        self.seconds = self.seconds.max(played.thinking[0].as_millis() as f64 / 1000.0);
        self.matches += 1;
    }
}

/// More plies or seconds than any match has.
const LONGEST: f64 = 1e9;

/// A score, and the conditions that it was made under.
struct Line(Score, String);

impl Row for Line {
    const TITLE: Option<&str> = None;
    const COLUMNS: &[&str] =
        &["name", "utility", "plies", "seconds", "note", "matches", "conditions"];

    fn cells(&self) -> Vec<String> {
        let Self(Score { name, utility, plies, seconds, note, matches }, conditions) = self;
        vec![
            to_cell(name),
            utility.map(|utility| format!("{utility:?}")).unwrap_or_default(),
            format!("{plies:?}"),
            format!("{seconds:?}"),
            to_cell(note),
            matches.to_string(),
            to_cell(conditions),
        ]
    }

    fn read(cells: Cells<'_>) -> Result<Self, String> {
        let matches = cells.count("matches", cells.has("utility").into())? as usize;
        let score = Score {
            name: cells.name("name")?,
            utility: (matches > 0).then(|| cells.number("utility", -1.0..=1.0)).transpose()?,
            plies: cells.number("plies", 0.0..=LONGEST)?,
            seconds: cells.number("seconds", 0.0..=LONGEST)?,
            note: cells.text("note"),
            matches,
        };
        Ok(Self(score, cells.name("conditions")?))
    }

    fn is_cut(conditions: &str) -> bool {
        !conditions.contains(" seed ")
    }
}

/// A CSV file with a row for each game. A game's later row replaces its earlier one.
pub struct Sheet {
    appender: Appender<Line>,
    conditions: String,
    latest: Mutex<BTreeMap<String, Score>>,
}

impl Sheet {
    /// Opens or creates the file. It is refused if it holds results of other `conditions`, which
    /// end with the seed.
    pub fn open(path: &Path, conditions: &str) -> Result<Self, Error> {
        let conditions = format!("v1 {conditions}");
        let file = Locked::<Line>::open(path.to_owned())?;
        if let Some(Line(_, other)) = file.rows().iter().find(|line| line.1 != conditions) {
            let cause = format!("it holds results of `{other}`, not `{conditions}`: name another");
            return Err(Error::in_file(path, cause));
        }
        let scores = file.rows().iter().map(|Line(score, _)| (score.name.clone(), score.clone()));
        let latest = Mutex::new(scores.collect());
        Ok(Self { appender: file.into_appender()?, conditions, latest })
    }

    /// The score that the file holds, unless the game was refused.
    pub fn earlier(&self, event: &Event) -> Option<Score> {
        let latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        latest.get(&event.name).filter(|score| score.utility.is_some()).cloned()
    }

    /// Adds a row at once. A refusal does not replace matches that were played.
    pub fn record(&self, score: &Score) -> Result<(), Error> {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.get(&score.name).is_some_and(|earlier| earlier.matches > score.matches) {
            return Ok(());
        }
        latest.insert(score.name.clone(), score.clone());
        self.appender.append(Line(score.clone(), self.conditions.clone()))
    }

    /// Leaves one row for each game, sorted by name.
    pub fn close(self) -> Result<(), Error> {
        let scores = self.latest.into_inner().unwrap_or_else(PoisonError::into_inner).into_values();
        self.appender.replace(scores.map(|score| Line(score, self.conditions.clone())))
    }
}
