//! Runs compiled board games without `std` or an allocator.
//!
//! A [`Game`] is a validated view of an image, used in place. An [`Engine`] plays it in memory
//! that the caller supplies, and holds one [`Position`] at a time. A search keeps earlier
//! positions as plain words, and goes back to them with [`Engine::restore`].
//!
//! ```
//! use pocketlud_engine::{Engine, Error, Game, Turn};
//!
//! fn play_first_moves(game: Game<'_>, memory: &mut [u32]) -> Result<(), Error> {
//!     let mut engine = Engine::new(game, memory)?;
//!     while let Turn::Seat(_) = engine.turn()? {
//!         engine.play(engine.moves()[0])?;
//!     }
//!     Ok(())
//! }
//! ```
//!
//! The rules in an image are code for a small register machine. No image can make it panic or
//! run for ever: every access is checked, loops burn fuel, and look-ahead has a depth limit.
//! Play that outgrows what the image asks for goes on in an engine with more [`Room`].

#![no_std]

#[cfg(target_endian = "big")]
compile_error!("images are little-endian and are used in place");

mod concept;
mod engine;
mod error;
#[doc(hidden)]
pub mod format;
mod game;
mod machine;
mod moves;
mod piece;
mod position;
mod room;
mod seat;

pub use concept::{Concept, Concepts};
pub use engine::{Engine, Turn};
pub use error::{Capacity, Error, ImageError};
pub use format::VERSION as IMAGE_VERSION;
pub use game::Game;
#[doc(hidden)]
pub use machine::Offers;
pub use moves::{Move, MoveKind};
pub use piece::{Piece, Placed};
pub use position::{Ending, Position, WIN};
pub use room::Room;
pub use seat::{MAX_PLAYERS, Seat};
