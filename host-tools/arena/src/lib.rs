//! Plays random games, and matches between pocketlud's agents. No other host crate has a game loop.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Part | Does |
//! | --- | --- |
//! | [`Player`] | Chooses moves. An [`Entrant`] makes one for each match. |
//! | [`Match`] | Plays one game between entrants |
//! | [`Series`] | Plays many, with the seats swapped, and estimates who is stronger |
//! | [`Playouts`] | Plays seeded random games |
//! | [`Thinkers`] | Answers questions about single positions, which a [`Snapshot`] keeps |
//! | [`Observer`] | Watches the plies of a match or of playouts |
//! | [`kilothon`] | A match under the competition's rules |
//! | [`parallel`], [`sort`] | Share work among the cores, and sort by a real number |
//! | [`store`] | Files of results that survive a kill |
//!
//! Each match has seeds of its own and players of its own. With budgets of work, its moves depend
//! on nothing else: not on the matches before it, nor on the number of threads.
//!
//! ```
//! use pocketlud_agents::Level;
//! use pocketlud_arena::{Entrant, Series};
//! use pocketlud_catalog::{Catalog, Variant};
//!
//! let entry = Catalog::default().load("connect-four", &Variant::default())?;
//! let game = entry.compiled.game();
//! let (first, second) = (Entrant::level(Level::ALL[2], &game), Entrant::random(&game));
//! let lead = Series::new(game, first, second, 1).lead(10, &|_| {})?;
//! assert!(lead.interval()[0] > 0.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod baselines;
mod contestant;
mod entrant;
mod error;
mod estimate;
mod growing;
mod guard;
mod handheld;
pub mod kilothon;
mod observer;
pub mod parallel;
mod player;
mod playouts;
mod referee;
mod searcher;
pub mod seed;
mod series;
mod shard;
mod snapshot;
pub mod sort;
mod speed;
mod stand_in;
pub mod store;
mod thinkers;
mod threads;

pub use contestant::Contestant;
pub use entrant::Entrant;
pub use error::Error;
pub use estimate::{Estimate, mean};
pub use growing::{EngineMemory, GrowingEngine};
pub use guard::{Panic, guard};
pub use observer::Observer;
pub use player::{Finding, Pace, Player};
pub use playouts::{Picker, Playouts, playout};
pub use referee::{Match, Played, Seeds, max_plies, utilities};
pub use series::Series;
pub use shard::Shard;
pub use snapshot::Snapshot;
pub use speed::Speed;
pub use thinkers::{Thinkers, Thought};
