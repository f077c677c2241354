//! The results of a competition, kept so that it can be stopped and carried on.

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::Event;
use crate::store::{self, Appender, Row};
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

/// A score, and the conditions that it was made under.
#[derive(Clone, Serialize, Deserialize)]
struct Line(Score, String);

impl Row for Line {
    const HEAD: &[&str] = &["name,utility,plies,seconds,note,matches,conditions"];
}

/// A CSV file with a row for each game. A game's later row replaces its earlier one.
pub struct Sheet {
    appender: Appender<Line>,
    conditions: String,
    earlier: BTreeMap<String, Line>,
}

impl Sheet {
    /// Opens or creates the file. It is refused if it holds results of other `conditions`.
    pub fn open(path: &Path, conditions: &str) -> Result<Self, Error> {
        let conditions = format!("v1 {conditions}");
        let appender = Appender::open(path.to_owned())?;
        let earlier = latest_lines(path)?;
        if let Some(Line(_, other)) = earlier.values().find(|line| line.1 != conditions) {
            let cause = format!("it holds results of `{other}`, not `{conditions}`: name another");
            return Err(Error::in_file(path, cause));
        }
        Ok(Self { appender, conditions, earlier })
    }

    /// The score that the file held when it was opened, unless the game was refused.
    pub fn earlier(&self, event: &Event) -> Option<Score> {
        let Line(score, _) = self.earlier.get(&event.name)?;
        score.utility.is_some().then(|| score.clone())
    }

    /// Adds a row at once.
    pub fn record(&self, score: &Score) -> Result<(), Error> {
        self.appender.append(Line(score.clone(), self.conditions.clone()))
    }

    /// Leaves one row for each game, sorted by name.
    pub fn close(self) -> Result<(), Error> {
        let path = self.appender.path();
        store::write(path, latest_lines(path)?.into_values())
    }
}

fn latest_lines(path: &Path) -> Result<BTreeMap<String, Line>, Error> {
    Ok(store::read::<Line>(path)?.into_iter().map(|line| (line.0.name.clone(), line)).collect())
}
