//! The pocketlud handheld as a library, with no `std` and no allocator.
//!
//! A board, or the simulator, implements [`hardware::Hardware`] and hands it to an [`App`] with a
//! [`pack`] of games and a block of memory. Games in progress are kept by [`saves`].
//!
//! Inside, each layer uses only those below it:
//!
//! | Layer | Job |
//! | --- | --- |
//! | `screens` | What the player does: the library, menus, entering a move, waiting for the computer |
//! | `table` | The game in play: its engine, dice, latest moves and save |
//! | `stage` | The picture of a position, drawn from the [`scene`] in the game's image |
//! | `shell` | The hardware as screens need it: painting, presses, sleep |
//! | `graphics` | Shapes, icons and text |
//!
//! Screens are `async` functions, so that each reads from top to bottom and borrows memory only for
//! as long as it is open. There is one task and no executor: it pauses after each slice of work.

#![no_std]

#[macro_use]
mod log;
#[macro_use]
mod graphics;

mod app;
pub mod hardware;
mod memory;
mod screens;
mod shell;
mod stage;
mod status;
mod table;
mod test_card;

pub use app::App;
#[doc(hidden)]
pub use pocketlud_formats::scene;
pub use pocketlud_formats::{pack, saves};
pub use status::{Marks, Screen, Status};
#[doc(hidden)]
pub use table::replay;
