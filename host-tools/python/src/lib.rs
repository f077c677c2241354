//! The native part of the Python package. `docs/python.md` describes the package.
//!
//! `play` knows nothing of Python, and `classes` only converts arguments, results and errors.

mod classes;
mod play;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    #[pymodule_export]
    use crate::classes::{Agent, Batch, Game, GameError, State, compile, games};
}
