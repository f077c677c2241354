//! Smooth shapes and text, in integers, on one band of the screen at a time.
//!
//! An [`Area`] and the place of a text are in pixels. Shapes are in *fine* units, [`PIXEL`] to the
//! pixel.

mod area;
mod canvas;
pub mod icons;
pub mod palette;
mod polygon;
mod rounded;
#[macro_use]
mod text;

pub use area::Area;
pub use canvas::{Canvas, OPAQUE};
pub use embedded_graphics::{pixelcolor::Rgb565 as Colour, prelude::Point};
pub use rounded::Rounded;
pub use text::{Font, Text};

/// The fine units in a pixel.
pub const PIXEL: i32 = 16;
