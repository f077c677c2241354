//! The host's side of the handheld: from a pack and a program to a device that runs them.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`Checkout`] builds the firmware. A [`Uf2`] places that, a pack or both in a [`Board`]'s
//! flash, and is copied to the bootloader's [`Drive`]. A [`FlashCopy`] comes the other way.

mod board;
mod checkout;
mod chip;
mod drive;
mod flash_copy;
mod uf2;

pub use board::Board;
pub use checkout::{BuildError, Checkout, Program};
pub use chip::Chip;
pub use drive::{Delivery, Drive, DriveError};
pub use flash_copy::{FlashCopy, FlashCopyError};
pub use uf2::{Uf2, Uf2Error};
