//! Finds board games by name or path, and holds those that come with pocketlud.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`Catalog`] turns what the user typed into an [`Entry`]: the full image, and what the game
//! says of itself.
//!
//! ```
//! use pocketlud_catalog::{Catalog, Family, Variant};
//!
//! let entry = Catalog::default().load("tic-tac-toe", &Variant::default())?;
//! assert_eq!(entry.info.family, Family::Space);
//! assert_eq!(entry.compiled.game().board_sites(), 9);
//! # Ok::<(), pocketlud_catalog::Error>(())
//! ```

mod bundled;
mod catalog;
mod info;
pub mod joint;
mod origin;
mod packing;
mod perft;
mod prose;
mod renown;
mod variants;

pub use catalog::{Catalog, Entry, Error};
pub use info::Info;
pub use perft::{PerftError, PerftUnit, perft};
pub use pocketlud_builder::{Footprint, Misfit};
pub use pocketlud_formats::pack::Family;
pub use pocketlud_language::{Source, Variant};
pub use renown::renown;
pub use variants::Kinship;
