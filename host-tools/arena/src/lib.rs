//! Plays matches between pocketlud's agents, and trains the portfolio on their results.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! [`play`] referees one match between [`Entrant`]s. A [`Series`] is many with the seats swapped,
//! and [`kilothon`] is a match under the competition's rules. [`training`] turns matches into the
//! tables that the portfolio reads.
//!
//! Each match has seeds of its own and agents of its own. With budgets of work, its moves depend
//! on nothing else: not on the matches before it, nor on the number of threads.

mod contestant;
mod entrant;
mod error;
mod estimate;
mod growing;
mod guard;
mod handheld;
pub mod kilothon;
mod referee;
mod seed;
mod series;
mod shard;
mod stand_in;
mod store;
mod table;
pub mod training;

pub use contestant::Contestant;
pub use entrant::{Entrant, Pace, Player};
pub use error::Error;
pub use estimate::Estimate;
pub use growing::{EngineMemory, GrowingEngine};
pub use guard::{Panic, guard};
pub use referee::{Played, Seeds, play};
pub use series::Series;
pub use shard::Shard;
