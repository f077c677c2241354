//! Fills a pack of limited room with games, their variants and what was learnt about them.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`Packer`] takes games in order of importance, and notes each that is [`LeftOut`]. Then
//! [`Packer::prepare`] shares out what room remains among networks, puzzles and tables. It reads no
//! file: what is [`Known`] of a game comes from its caller, the command line or the web site.
//!
//! ```
//! use pocketlud_catalog::{Catalog, Variant};
//! use pocketlud_packer::Packer;
//!
//! let mut packer = Packer::new(100);
//! packer.offer("hex".into(), Catalog::default().load("hex", &Variant::default()));
//! assert!(packer.left_out[0].reason.contains("bytes of flash"));
//! ```

mod left_out;
mod order;
mod packer;
mod prepared;

pub use left_out::{Cause, LeftOut, Rejection};
pub use order::{Named, best_known_first};
pub use packer::Packer;
pub use prepared::{Known, Prepared, essential_bytes};
