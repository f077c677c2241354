//! The pocketlud handheld as a library, with no `std` and no allocator.
//!
//! A board, or the simulator, implements [`hardware::Hardware`] and hands it to an [`App`] with a
//! [`pack`] of games and a block of memory. Games in progress are kept by [`saves`].
//!
//! Inside, each layer uses only those below it:
//!
//! | Layer | Job |
//! | --- | --- |
//! | `screens` | What the player does: the library, menus, entering a move, help, reviews and puzzles |
//! | `session` | The game in play: its engine, dice, latest moves and save |
//! | `stage` | The picture of a position, drawn from the [`scene`] in the game's image |
//! | `shell` | The hardware as screens need it: painting, presses, sound, sleep |
//! | `graphics` | Shapes, icons and text |
//!
//! Screens are `async` functions, so that each reads from top to bottom and borrows memory only for
//! as long as it is open. There is one task and no executor: it pauses after each slice of work.
//!
//! A board's whole program is its `Hardware` and these lines. `pocketlud_simulator` has an example
//! that runs, with a window's display and buttons from a script.
//!
//! ```
//! use pocketlud_firmware::App;
//! use pocketlud_firmware::hardware::Hardware;
//!
//! fn start(board: impl Hardware, pack: &'static [u8], memory: &'static mut [u32]) -> ! {
//!     App::new(board, pack, memory).run()
//! }
//! ```

#![no_std]

#[macro_use]
mod log;
#[macro_use]
mod graphics;

mod app;
pub mod hardware;
mod memory;
mod screens;
mod session;
mod shell;
mod stage;
mod status;

pub use app::App;
#[doc(hidden)]
pub use pocketlud_formats::{guide, puzzles, scene};
pub use pocketlud_formats::{pack, saves};
#[doc(hidden)]
pub use session::{Step, replay, transcribe};
#[doc(hidden)]
pub use stage::portrait;
pub use status::{Marks, Screen, Status};
