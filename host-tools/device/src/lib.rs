//! The host's side of the handheld: from compiled games to a device that runs them.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`PackWriter`] makes a pack and a [`Checkout`] builds the firmware. A [`Uf2`] places either or
//! both in a [`Board`]'s flash, and is copied to the bootloader's [`Drive`].

mod board;
mod checkout;
mod drive;
mod flash_copy;
mod pack;
mod source;
mod uf2;

pub use board::Board;
pub use checkout::{BuildError, Checkout, Program};
pub use drive::{Delivery, Drive, DriveError};
pub use flash_copy::{FlashCopy, FlashCopyError};
pub use pack::{PackBytes, PackGame, PackWriter, Refusal};
pub use source::Source;
pub use uf2::{Uf2, Uf2Error};
