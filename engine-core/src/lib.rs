//! Runs compiled board games without `std` or an allocator.
//!
//! `pocketlud compile` turns a game's description into an *image* of a few kilobytes. A [`Game`] is
//! a validated view of an image, used in place from flash. An [`Engine`] plays it in memory that the
//! caller supplies, and holds one [`Position`] at a time. The engine knows no game by name, and no
//! agent.
//!
//! ```
//! use pocketlud_engine::{Engine, Game, Seat, Turn, WIN};
//!
//! # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
//! let game = Game::open(image)?; // tic-tac-toe
//! let mut memory = [0; 1024]; // at least `game.engine_words()`
//! let mut engine = Engine::new(game, &mut memory)?;
//! while let Turn::Seat(_) = engine.turn()? {
//!     engine.play(engine.moves()[0])?;
//! }
//! assert_eq!(engine.position().utility(Seat::FIRST), Some(WIN));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Turns
//!
//! [`Engine::turn`] says what happens next: a [`Seat`] chooses among the legal [`Move`]s, the dice
//! are rolled, or the game is over. One move is a *ply*. A seat's turn may have several, such as a
//! chain of jumps, so a search must ask whose move it is and never assume that seats alternate.
//! After a swap, [`Position::agent`] tells which player holds a seat.
//!
//! # Writing a search
//!
//! The engine moves in place. A search keeps the [`words`](Position::words) of a position, tries a
//! move with [`Engine::explore`], and comes back with [`Engine::restore`]. This one solves a small
//! game for two:
//!
//! ```
//! use pocketlud_engine::{Engine, Error, Game, Seat, Turn};
//!
//! /// What the position is worth to the first seat.
//! fn minimax(engine: &mut Engine<'_>, mut window: (i32, i32)) -> Result<i32, Error> {
//!     let Turn::Seat(seat) = engine.turn()? else {
//!         return Ok(engine.position().utility(Seat::FIRST).unwrap_or(0));
//!     };
//!     let (words, moves) = (engine.position().words().to_vec(), engine.moves().to_vec());
//!     for action in moves {
//!         engine.explore(action)?;
//!         let value = minimax(engine, window)?;
//!         engine.restore(&words)?;
//!         match seat {
//!             Seat::FIRST => window.0 = window.0.max(value),
//!             _ => window.1 = window.1.min(value),
//!         }
//!         if window.0 >= window.1 {
//!             break;
//!         }
//!     }
//!     Ok(if seat == Seat::FIRST { window.0 } else { window.1 })
//! }
//!
//! # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
//! let mut memory = [0; 1024];
//! let mut engine = Engine::new(Game::open(image)?, &mut memory)?;
//! assert_eq!(minimax(&mut engine, (i32::MIN, i32::MAX))?, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | A search that wants | Uses |
//! | --- | --- |
//! | Costly legality checks only for the moves that it plays | [`Engine::pseudo_legal_turn`], [`Engine::explore_pseudo_legal`] |
//! | Each outcome of the dice | [`Game::dice`], [`Engine::explore_roll`] |
//! | Each outcome of other chance | [`Engine::outcomes`], [`Engine::draw`] |
//! | Random playouts, which list no moves | [`Engine::play_at_random`], [`Engine::playout`] |
//! | Playouts with a policy | [`Engine::play_favoured`] |
//! | A transposition table | [`Position::key`] |
//! | An evaluation that is kept up from move to move | [`Position::for_changed_sites`] |
//! | A budget that is the same on every machine | [`Engine::work`] |
//!
//! # Safety and limits
//!
//! The rules in an image are code for a small register machine. No image can make it panic or run
//! for ever: every access is checked, loops burn fuel, and look-ahead has a depth limit. Play that
//! outgrows what the image asks for goes on in an engine with more [`Room`].

#![no_std]
// The one exception, on a microcontroller, is to name the section of the hottest functions.
#![cfg_attr(not(target_os = "none"), forbid(unsafe_code))]

#[cfg(target_endian = "big")]
compile_error!("images are little-endian and are used in place");

mod concept;
mod engine;
mod error;
#[doc(hidden)]
pub mod format;
mod game;
mod imagining;
mod logic;
mod machine;
mod move_rules;
mod moves;
mod piece;
mod position;
mod room;
mod seat;
mod secrets;

pub use concept::{Concept, Concepts};
pub use engine::{Engine, Turn};
pub use error::{Capacity, Error, ImageError};
pub use format::VERSION as IMAGE_VERSION;
pub use game::Game;
pub use machine::PseudoLegalMoves;
#[doc(hidden)]
pub use move_rules::VictimPlace;
pub use moves::{Move, MoveKind};
pub use piece::{Piece, Placed};
pub use position::{Ending, Position, WIN};
pub use room::Room;
pub use seat::{MAX_PLAYERS, Seat};
#[doc(hidden)]
pub use secrets::Viewers;
