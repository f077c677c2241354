//! Choosing a move without seeing all of the position.
//!
//! The agent imagines *worlds*: positions that its seat could be facing. Each is searched as if it
//! lay open. The first ones vote for a move, and the rest say what the most popular are worth.
//!
//! Only `imagination` touches the real game, and it takes nothing from there but the seat's views
//! and its own moves. Even the work that it counts is that of the imagined game.

mod ballots;
mod fit;
mod imagination;
mod poll;

pub use imagination::Imagination;
pub(crate) use poll::Poll;
