//! Trained tables that pick a search and a heuristic for a game that they have never seen.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! `pocketlud tables` writes `generated.rs` from the results of matches. The rest of the crate
//! looks things up in it: [`configuration_for`] walks a decision tree over a game's [`Feature`]s, and
//! [`terms_for`] gives the [`Term`]s that improve the heuristic in games with its [`Goal`].
//!
//! ```
//! use pocketlud_engine::Game;
//! use pocketlud_tables::Goal;
//!
//! # let image: &[u8] = include!(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/doc/tic_tac_toe.rs"));
//! let game = Game::open(image)?; // tic-tac-toe
//! assert_eq!(Goal::of(game.concepts()), Goal::Line);
//! # Ok::<(), pocketlud_engine::ImageError>(())
//! ```

#![no_std]

mod configuration;
mod feature;
#[rustfmt::skip]
mod generated;
mod selector;
mod terms;

pub use configuration::{Configuration, Search};
pub use feature::{Feature, Outlook};
pub use selector::configuration_for;
pub use terms::{Goal, Term, terms_for};
