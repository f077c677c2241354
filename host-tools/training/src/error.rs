//! What can go wrong in training.

use std::path::Path;

/// Why a stage of training failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A match failed, or a file of results.
    #[error(transparent)]
    Arena(#[from] pocketlud_arena::Error),
    /// The results do not allow a model to be fitted.
    #[error("cannot fit the selector: {0}")]
    Fit(String),
}

impl Error {
    pub(crate) fn in_file(path: &Path, cause: impl ToString) -> Self {
        pocketlud_arena::Error::in_file(path, cause).into()
    }
}

impl From<smartcore::error::Failed> for Error {
    fn from(failure: smartcore::error::Failed) -> Self {
        Self::Fit(failure.to_string())
    }
}
