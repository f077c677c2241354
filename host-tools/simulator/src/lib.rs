//! The handheld on a desktop. It runs the firmware library itself, on simulated hardware.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`Simulator`] has a clock of its own, so a [`Script`] gives the same screen on every machine.
//! [`Simulator::show`] runs it in a window, in real time, and [`Simulator::run_at`] by any other clock.
//!
//! ```
//! use pocketlud_builder::PackBytes;
//! use pocketlud_simulator::{Config, Simulator};
//!
//! let mut handheld = Simulator::new(PackBytes::new(&[]), Config::default());
//! assert_eq!(handheld.seen().title, "No games");
//! handheld.run(&"a".parse()?);
//! assert_eq!(handheld.seen().title, "Self-test");
//! # Ok::<(), pocketlud_simulator::ScriptError>(())
//! ```

mod board;
mod display;
mod film;
mod flash;
mod script;
mod simulator;
#[cfg(not(target_family = "wasm"))]
mod window;

pub use board::Seen;
pub use display::Picture;
pub use flash::{SaveFile, SaveFileError};
pub use script::{Script, ScriptError};
pub use simulator::{Config, Simulator};
#[cfg(not(target_family = "wasm"))]
pub use window::WindowError;
