//! What can go wrong in a match, or with its results.

use std::path::{Path, PathBuf};

use crate::baselines::BASELINES;

/// Why a match failed, or its results cannot be kept.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The name is not that of a contestant.
    #[error(
        "{}; there are also level-1 to level-7, {}",
        pocketlud_agents::Error::UnknownAgent,
        Vec::from_iter(BASELINES.iter().map(|baseline| baseline.0)).join(", ")
    )]
    UnknownContestant,
    /// The text does not name a shard.
    #[error("a shard is I/N, with I from 1 to N")]
    UnknownShard,
    /// The game's engine alone needs more memory than the device profile has.
    #[error("the game does not fit the handheld's memory")]
    TooLarge,
    /// An agent cannot play the game.
    #[error(transparent)]
    Agent(#[from] pocketlud_agents::Error),
    /// The engine failed on a move of the real game.
    #[error(transparent)]
    Engine(#[from] pocketlud_engine::Error),
    /// The code for one game panicked.
    #[error(transparent)]
    Panic(#[from] crate::Panic),
    /// A file cannot be read or written, or does not hold what it should.
    #[error("{}: {cause}", path.display())]
    File {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
}

impl Error {
    /// What is wrong with a file.
    pub fn in_file(path: &Path, cause: impl ToString) -> Self {
        Self::File { path: path.to_owned(), cause: cause.to_string() }
    }
}
