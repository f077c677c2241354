//! The games that a pack does not get.

use pocketlud_builder::Refusal;
use pocketlud_catalog::{Error, Misfit};
use pocketlud_language::ErrorKind;
use serde::Serialize;

/// Why a game is not packed.
#[derive(Debug, thiserror::Error)]
pub enum Rejection {
    /// It cannot be found or compiled.
    #[error(transparent)]
    Catalog(#[from] Error),
    /// It does not fit the handheld's memory.
    #[error(transparent)]
    Memory(#[from] Misfit),
    /// It does not fit the pack.
    #[error(transparent)]
    Flash(#[from] Refusal),
    /// The earlier pack that it was to come from is damaged there.
    #[error("its source is damaged")]
    Damaged,
}

/// A game that was offered in vain.
#[derive(Serialize)]
pub struct LeftOut {
    /// Its name.
    pub game: String,
    /// The kind of reason.
    pub cause: Cause,
    /// The reason, on one line.
    pub reason: String,
}

/// A kind of [`Rejection`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "`words` says what each is")]
pub enum Cause {
    Unsupported,
    Invalid,
    TooLarge,
    Memory,
    Flash,
    Fault,
}

impl LeftOut {
    pub(crate) fn new(game: String, rejection: &Rejection) -> Self {
        let reason = rejection.to_string().lines().next().unwrap_or_default().to_owned();
        Self { game, cause: Cause::of(rejection), reason }
    }
}

impl Cause {
    fn of(rejection: &Rejection) -> Self {
        match rejection {
            Rejection::Catalog(Error::Refused(report)) => match report.kind() {
                ErrorKind::Unsupported => Self::Unsupported,
                ErrorKind::Invalid => Self::Invalid,
                ErrorKind::TooLarge => Self::TooLarge,
            },
            Rejection::Catalog(Error::Panicked(..)) => Self::Fault,
            Rejection::Catalog(_) | Rejection::Damaged => Self::Invalid,
            Rejection::Memory(_) => Self::Memory,
            Rejection::Flash(_) => Self::Flash,
        }
    }

    /// What a summary says of the games that have it.
    pub fn words(self) -> &'static str {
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
