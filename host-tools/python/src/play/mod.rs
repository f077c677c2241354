//! Games as learning programs want them: with numbered actions, and planes of numbers to look at.

mod actions;
mod batch;
mod planes;
mod rules;
mod state;
mod survey;

pub use batch::Batch;
pub use rules::Rules;
pub use state::{Due, Progress, State, max_outcomes};

/// Why a step failed.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the game is over")]
    Over,
    #[error("action {0} is not legal here")]
    Illegal(i64),
    #[error("action {action} is not legal in game {game} of the batch")]
    IllegalInBatch { game: usize, action: i64 },
    #[error("the game is over before anybody moves")]
    Stillborn,
    #[error(transparent)]
    Engine(#[from] pocketlud_engine::Error),
}
