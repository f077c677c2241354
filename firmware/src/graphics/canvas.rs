//! A band of the screen whose pixels can be blended.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::{Area, Colour};

/// The greatest opacity.
pub const OPAQUE: i32 = 32;

/// Drawn on in screen coordinates. Whatever falls outside its clip is dropped.
pub struct Canvas<'a> {
    pixels: &'a mut [Colour],
    band: Area,
    clip: Area,
}

impl<'a> Canvas<'a> {
    /// `pixels` holds the rows of `band`.
    pub fn new(pixels: &'a mut [Colour], band: Area) -> Self {
        Self { pixels, band, clip: band }
    }

    pub fn clip(&self) -> Area {
        self.clip
    }

    /// Whether drawing in `area` would show.
    #[inline]
    pub fn shows(&self, area: Area) -> bool {
        self.clip.meets(area)
    }

    /// Draws inside `area` alone, and not at all if none of it shows.
    pub fn inside(&mut self, area: Area, draw: impl FnOnce(&mut Canvas<'_>)) {
        if self.shows(area) {
            draw(&mut Canvas {
                pixels: self.pixels,
                band: self.band,
                clip: self.clip.within(area),
            });
        }
    }

    /// Draws everywhere but in `hole`.
    pub fn outside(&mut self, hole: Area, draw: &dyn Fn(&mut Canvas<'_>)) {
        let all = self.clip;
        for part in [
            Area { bottom: hole.top, ..all },
            Area { left: all.left, right: hole.left, ..hole },
            Area { left: hole.right, right: all.right, ..hole },
            Area { top: hole.bottom, ..all },
        ] {
            if !part.is_empty() {
                self.inside(part, draw);
            }
        }
    }

    pub fn fill(&mut self, area: Area, colour: Colour) {
        self.wash(area, colour, OPAQUE);
    }

    /// Lays `colour` thinly over what is there.
    pub fn wash(&mut self, area: Area, colour: Colour, opacity: i32) {
        let area = area.within(self.clip);
        if area.is_empty() {
            return;
        }
        for y in area.top..area.bottom {
            cover(self.row(y, area.left, area.right), colour, opacity);
        }
    }

    /// Part of a row, which must lie inside the clip.
    #[inline]
    pub(super) fn row(&mut self, y: i32, left: i32, right: i32) -> &mut [Colour] {
        let start = (y - self.band.top) * (self.band.right - self.band.left) - self.band.left;
        &mut self.pixels[(start + left) as usize..(start + right) as usize]
    }
}

pub(super) fn cover(pixels: &mut [Colour], colour: Colour, opacity: i32) {
    if opacity >= OPAQUE {
        // The compiler unrolls the runs, where a plain loop would spend most cycles on itself.
        let (runs, rest) = pixels.as_chunks_mut::<16>();
        runs.iter_mut().for_each(|run| run.fill(colour));
        rest.fill(colour);
    } else if opacity > 0 {
        pixels.iter_mut().for_each(|pixel| *pixel = mix(*pixel, colour, opacity));
    }
}

/// Blends all three channels in one word, with green moved to the upper half to make room.
#[inline(always)]
pub(super) fn mix(under: Colour, over: Colour, opacity: i32) -> Colour {
    const CHANNELS: u32 = 0x07E0_F81F;
    let spread = |colour: Colour| (u32::from(colour.into_storage()) * 0x1_0001) & CHANNELS;
    let sum = spread(under) * (OPAQUE - opacity) as u32 + spread(over) * opacity as u32;
    let mixed = sum >> 5 & CHANNELS;
    RawU16::new((mixed | mixed >> 16) as u16).into()
}

impl Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.clip.into()
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Colour;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Colour>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if self.clip.contains(point) {
                self.row(point.y, point.x, point.x + 1)[0] = colour;
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Colour) -> Result<(), Infallible> {
        self.fill((*area).into(), colour);
        Ok(())
    }
}
