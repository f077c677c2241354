//! Opponents for any compiled board game, without `std` or an allocator.
//!
//! An [`Agent`] searches in an arena that the caller supplies. No search recurses: each is a state
//! machine that is advanced a slice at a time, so a screen stays live and a move can be taken at
//! any moment.
//!
//! ```
//! use pocketlud_agents::{Agent, Error, Level, NoClock, Progress, SLICE};
//! use pocketlud_engine::Engine;
//!
//! fn reply(engine: &mut Engine<'_>, arena: &mut [u32], level: Level) -> Result<(), Error> {
//!     let mut agent = Agent::at_level(level, engine.game(), arena, 1)?;
//!     agent.start(engine, level.budget())?;
//!     while agent.advance(engine, SLICE, &NoClock) == Progress::Thinking {
//!         // Read the buttons, and draw `engine.position()`.
//!     }
//!     Ok(engine.play(agent.best_move())?)
//! }
//! ```
//!
//! Searches use integers alone. The same seed, [`Budget::Work`] and arena size give the same move
//! on every machine, however the work is sliced.

#![no_std]

mod agent;
mod alpha_beta;
mod arena;
mod budget;
mod context;
mod dice;
#[doc(hidden)]
pub mod endgame;
mod error;
#[doc(hidden)]
pub mod guide;
mod heuristic;
mod kind;
#[doc(hidden)]
pub mod learnt;
mod level;
mod mind;
mod monte_carlo;
mod search;
mod settings;
mod shares;
mod time;

pub use agent::{Agent, Progress};
pub use budget::{Budget, Clock, DEVICE_WORK_PER_MS, NoClock, Profile, SLICE};
pub use error::Error;
#[doc(hidden)]
pub use heuristic::Judge;
pub use kind::AgentKind;
pub use level::Level;
#[doc(hidden)]
pub use settings::Settings;
#[doc(hidden)]
pub use shares::Shares;
pub use time::TimeStrategy;
