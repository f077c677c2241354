//! What Python sees. `pocketlud/_native.pyi` documents each member.

mod agent;
mod batch;
mod game;
mod state;

pub use agent::Agent;
pub use batch::Batch;
pub use game::{Game, compile, games};
use pyo3::exceptions::{PyException, PyValueError};
use pyo3::prelude::*;
pub use state::State;

use crate::play::Error;

pyo3::create_exception!(pocketlud, GameError, PyException, "A game cannot be loaded or played.");

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        match error {
            Error::Engine(_) | Error::Stillborn => game_error(error),
            _ => PyValueError::new_err(error.to_string()),
        }
    }
}

fn game_error(error: impl ToString) -> PyErr {
    GameError::new_err(error.to_string())
}

fn positive(name: &str, number: i64) -> PyResult<usize> {
    let valid = usize::try_from(number).ok().filter(|&number| number > 0);
    valid.ok_or_else(|| PyValueError::new_err(format!("{name} must be 1 or more, not {number}")))
}
