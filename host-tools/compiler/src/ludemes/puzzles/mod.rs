//! Deduction puzzles. Their rules are read as a list of constraints, from which both the code of
//! the game and the solver's table are made.

mod checks;
pub(crate) mod play;
mod reading;
pub(crate) mod statements;
