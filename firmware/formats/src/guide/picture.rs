//! A small picture of a board, in sixteen colours.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::Size;
use serde::{Deserialize, Serialize};

/// A picture of at most [`Picture::MOST`] pixels.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Picture<'a> {
    /// Its width.
    pub width: u8,
    /// Its height.
    pub height: u8,
    /// Up to sixteen colours in RGB565, little-endian.
    pub palette: &'a [u8],
    /// Row by row, two to a byte, the first in the low half.
    pub pixels: &'a [u8],
}

impl Picture<'_> {
    /// The room that a list of games has for it.
    pub const MOST: Size = Size::new(40, 34);

    /// The colour of a pixel, unless the picture is cut short.
    #[inline]
    pub fn at(&self, x: usize, y: usize) -> Option<Rgb565> {
        let index = y * usize::from(self.width) + x;
        let colour = usize::from(self.pixels.get(index / 2)? >> (index % 2 * 4) & 15);
        let bytes = self.palette.get(2 * colour..)?.first_chunk()?;
        Some(RawU16::new(u16::from_le_bytes(*bytes)).into())
    }
}
