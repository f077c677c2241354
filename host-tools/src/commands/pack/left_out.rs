//! The games that a pack does not get, and a summary that stays short for a whole library.

use std::collections::BTreeMap;
use std::fmt::Display;

use pocketlud_builder::Refusal;
use pocketlud_catalog::{Error, Misfit};
use pocketlud_language::ErrorKind;
use serde::Serialize;

/// So many games get a line each.
pub const FEW: usize = 10;
/// So many stand for the rest in a line of the summary.
const EXAMPLES: usize = 3;

#[derive(Serialize)]
pub struct LeftOut {
    pub game: String,
    cause: Cause,
    pub reason: String,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
enum Cause {
    Unsupported,
    Invalid,
    TooLarge,
    Memory,
    Flash,
    Fault,
}

impl LeftOut {
    pub fn new(game: String, error: &anyhow::Error) -> Self {
        let reason = error.to_string().lines().next().unwrap_or_default().to_owned();
        Self { game, cause: Cause::of(error), reason }
    }
}

impl Cause {
    fn of(error: &anyhow::Error) -> Self {
        match error.downcast_ref() {
            Some(Error::Refused(report)) => match report.kind() {
                ErrorKind::Unsupported => Self::Unsupported,
                ErrorKind::Invalid => Self::Invalid,
                ErrorKind::TooLarge => Self::TooLarge,
            },
            Some(Error::Panicked(..)) => Self::Fault,
            _ if error.is::<Misfit>() => Self::Memory,
            _ if error.is::<Refusal>() => Self::Flash,
            _ => Self::Invalid,
        }
    }

    fn words(self) -> &'static str {
        match self {
            Self::Unsupported => "left out for a rule that is not supported",
            Self::Invalid => "left out for a fault in the description",
            Self::TooLarge => "left out as too large to compile",
            Self::Memory => "left out as too large for the handheld's memory",
            Self::Flash => "left out as the pack is full",
            Self::Fault => "left out for a fault in pocketlud",
        }
    }
}

/// A line for each game if they are few, or if all are asked for, and otherwise for each cause.
pub fn summary(games: &[LeftOut], is_verbose: bool) -> String {
    if is_verbose || games.len() <= FEW {
        let line = |LeftOut { game, reason, .. }: &LeftOut| format!("left out {game}: {reason}\n");
        return games.iter().map(line).collect();
    }
    let mut by_cause = BTreeMap::<_, Vec<_>>::new();
    games.iter().for_each(|left| by_cause.entry(left.cause).or_default().push(&left.game));
    let lines = by_cause.iter().map(|(cause, games)| some_of(cause.words(), games, false));
    lines.chain(["      (--verbose gives the reason for each)\n".into()]).collect()
}

/// A line that counts `games` and names some, or nothing if there are none.
pub fn some_of(what: &str, games: &[impl Display], is_verbose: bool) -> String {
    let shown = if is_verbose { games.len() } else { EXAMPLES };
    let names = Vec::from_iter(games.iter().take(shown).map(ToString::to_string)).join(", ");
    match games.len() {
        0 => String::new(),
        count => format!("{count:5} {what}: {names}{}\n", if count > shown { ", ..." } else { "" }),
    }
}
