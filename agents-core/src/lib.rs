//! Opponents for any compiled board game, without `std` or an allocator.
//!
//! An [`Agent`] searches in an arena that the caller supplies. No search recurses: each is a state
//! machine that is advanced a slice at a time, so a screen stays live and a move can be taken at
//! any moment.
//!
//! ```
//! use pocketlud_agents::{Agent, Level, NoClock, Progress, SLICE};
//! use pocketlud_engine::{Engine, Game, Seat, Turn};
//!
//! # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
//! let game = Game::open(image)?; // tic-tac-toe
//! let (mut memory, mut arena) = ([0; 1024], [0; 8192]);
//! let mut engine = Engine::new(game, &mut memory)?;
//! let level = Level::ALL[4];
//! let mut agent = Agent::at_level(level, &game, &mut arena[..], 1)?;
//! while let Turn::Seat(_) = engine.turn()? {
//!     agent.start(&mut engine, level.budget())?;
//!     while agent.advance(&mut engine, SLICE, &NoClock) == Progress::Thinking {
//!         // Read the buttons, and draw `engine.position()`.
//!     }
//!     engine.play(agent.best_move())?;
//! }
//! assert_eq!(engine.position().utility(Seat::FIRST), Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Which search
//!
//! There are two families: alpha-beta, which needs a static evaluation, and Monte-Carlo tree search,
//! which needs only random playouts. [`AgentKind`] names each. The *portfolio* picks one for the game:
//! by what was learnt about that very game, or else by a decision tree that was trained on others. A
//! [`Level`] is the handheld's opponent at one of five strengths.
//!
//! The static evaluation is a sum of terms such as material, mobility and distance to a goal. The
//! host works out their tables and stores them in the image, so nothing here knows a game by name.
//!
//! # Budgets
//!
//! A [`Budget`] is milliseconds, or *work*: a count of effort that takes the place of a clock.
//! Searches use integers alone. So the same seed, work and arena size give the same move on every
//! machine, however the work is sliced, and a desktop can play the handheld's very moves. A
//! [`Level`] divides its work between two workers, which [`Agent::advance`] runs in turn and the
//! handheld side by side, with the same result.
//!
//! # Inside
//!
//! | Module | Job |
//! | --- | --- |
//! | `agent`, `state`, `search` | The public type, all of it but its arena, and the dispatch to a search |
//! | `split`, `worker`, `layout` | Dividing a search and its arena among cores |
//! | `alpha_beta`, `monte_carlo` | The searches |
//! | `secrets` | Imagining what a seat does not see, and a vote among such worlds |
//! | `solver` | The searches for puzzles |
//! | `self_harm` | The moves that no search considers |
//! | `context` | What a search has at hand in a slice: the engine, the evaluation, the tally of work |
//! | `heuristic`, `heuristic_data` | The static evaluation, and its tables from the image |
//! | `learnt`, `endgame` | Networks, weights, patterns, books and tables that were prepared for one game |
//!
//! A search of your own needs nothing from here: `pocketlud_engine` shows how to write one.

#![no_std]
// The one exception, on a microcontroller, is to name the section of the hottest functions.
#![cfg_attr(not(target_os = "none"), forbid(unsafe_code))]

mod agent;
mod alpha_beta;
mod arena;
mod budget;
mod context;
mod dice;
#[doc(hidden)]
pub mod endgame;
mod error;
mod heuristic;
#[doc(hidden)]
pub mod heuristic_data;
mod kind;
mod layout;
#[doc(hidden)]
pub mod learnt;
mod level;
mod monte_carlo;
mod random;
mod search;
mod secrets;
mod self_harm;
mod settings;
mod shares;
#[doc(hidden)]
pub mod solver;
mod split;
mod state;
mod time;
mod trades;
mod worker;

pub use agent::{Agent, Progress};
#[doc(hidden)]
pub use alpha_beta::Selectivity;
#[doc(hidden)]
pub use budget::DEVICE_CORES;
pub use budget::{Budget, Clock, DEVICE_WORK_PER_MS, NoClock, Profile, SLICE};
pub use error::Error;
#[doc(hidden)]
pub use heuristic::StaticEvaluator;
pub use kind::AgentKind;
pub use level::Level;
#[doc(hidden)]
pub use secrets::Imagination;
#[doc(hidden)]
pub use settings::Settings;
#[doc(hidden)]
pub use shares::Shares;
#[doc(hidden)]
pub use split::{Cores, MAX_WORKERS, OneCore};
pub use time::TimeStrategy;
#[doc(hidden)]
pub use worker::Job;
