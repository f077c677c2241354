//! Prepares pocketlud's agents for one game, on the host, so that the handheld need only read.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Part | Does |
//! | --- | --- |
//! | [`learn`] | Learns a network, weights and patterns from self-play, and gives the best a book |
//! | [`learn_until`] | The same against a clock |
//! | [`solve`] | Solves a small game whole, or builds the endgame database of a sowing game |
//! | [`Learnt`] | Holds what was prepared, and gives the bytes of a file or of a pack |
//! | [`retrograde`] | The one solver of graphs of positions |
//! | [`awale`] | Trains and compares the players of a survey of Awale programs |
//!
//! ```
//! use pocketlud_catalog::{Catalog, Variant};
//! use pocketlud_learning::{Findings, Request, solve};
//!
//! let entry = Catalog::default().load("tic-tac-toe", &Variant::default())?;
//! let solution = solve(entry.compiled.game(), &Request { games: 2, ..Request::default() }, &|_| {})?;
//! assert!(matches!(solution.findings, Findings::Whole { result: 0, .. }));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(not(target_arch = "wasm32"))]
pub mod awale;
mod book;
mod budget;
mod contest;
mod entries;
mod error;
mod learn;
mod learnt;
mod network;
mod patterns;
mod pits;
pub mod puzzles;
mod request;
pub mod retrograde;
mod self_play;
mod solve;
mod study;
mod timed;
mod weights;
mod whole;

use pocketlud_agents::AgentKind;
use pocketlud_arena::Entrant;
use pocketlud_engine::Game;

pub use error::Error;
pub use learn::{Lesson, Notebook, Trial, learn};
pub use learnt::Learnt;
pub use patterns::{Pattern, strongest_patterns};
pub use request::{Findings, Request};
pub use solve::{Solution, solve};
pub use study::Study;
pub use timed::learn_until;
pub use weights::piece_values;

/// Is told each further share of a long job that is done. The shares add up to 1.
pub type Progress<'a> = &'a (dyn Fn(f64) + Sync);

/// Memory for an engine, with room for long games.
fn engine_memory(game: &Game<'_>) -> Vec<u32> {
    vec![0; 4 * game.engine_words()]
}

/// The portfolio with what `game` has learnt, and with so much `work` for a move.
fn portfolio<'a>(work: u64, game: &Game<'a>) -> Entrant<'a> {
    Entrant::with_work(AgentKind::Portfolio, work, game).prepared_as(game)
}
