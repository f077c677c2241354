//! The pocketlud handheld as a library, with no `std` and no allocator.
//!
//! A board, or the simulator, implements [`hardware::Hardware`] and hands it to an [`App`] with a
//! [`pack`] of games and a block of memory. Games in progress are kept by [`saves`].

#![no_std]

#[macro_use]
mod log;

mod app;
mod checksum;
pub mod hardware;
pub mod pack;
pub mod saves;
mod test_card;

pub use app::App;
