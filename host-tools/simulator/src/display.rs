//! The simulated display.

use std::cell::RefCell;
use std::convert::Infallible;
use std::io::{self, Write};
use std::rc::Rc;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::{prelude::*, primitives::Rectangle};
use pocketlud_firmware::hardware::SCREEN;

pub const SIDE: usize = SCREEN.size.width as usize;

/// What a display shows.
#[derive(Clone, PartialEq, Eq)]
pub struct Picture(Vec<Rgb565>);

impl Picture {
    /// The pixels, row by row.
    pub fn pixels(&self) -> &[Rgb565] {
        &self.0
    }

    /// Writes it as a PNG file of 240 by 240 pixels.
    pub fn write_png(&self, file: impl Write) -> io::Result<()> {
        let mut writer = encoder(file).write_header()?;
        writer.write_image_data(&self.bytes())?;
        Ok(writer.finish()?)
    }

    /// The red, green and blue of each pixel.
    pub fn bytes(&self) -> Vec<u8> {
        let colours = self.0.iter().map(|&pixel| Rgb888::from(pixel));
        colours.flat_map(|colour| [colour.r(), colour.g(), colour.b()]).collect()
    }
}

pub fn encoder<W: Write>(file: W) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(file, SIDE as u32, SIDE as u32);
    encoder.set_color(png::ColorType::Rgb);
    encoder
}

/// The firmware's end of a picture. One without a picture has no pixels, so nothing is drawn.
#[derive(Clone)]
pub struct Display(Option<Rc<RefCell<Picture>>>);

impl Display {
    pub fn new(is_connected: bool) -> Self {
        Self(is_connected.then(|| Rc::new(RefCell::new(Self(None).picture()))))
    }

    pub fn picture(&self) -> Picture {
        let blank = || Picture(vec![Rgb565::BLACK; SIDE * SIDE]);
        self.0.as_ref().map_or_else(blank, |picture| picture.borrow().clone())
    }
}

impl OriginDimensions for Display {
    fn size(&self) -> Size {
        if self.0.is_some() { SCREEN.size } else { Size::zero() }
    }
}

impl DrawTarget for Display {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let mut on_screen = pixels.into_iter().filter(|pixel| SCREEN.contains(pixel.0));
        on_screen.try_for_each(|Pixel(point, colour)| {
            self.fill_contiguous(&Rectangle::new(point, Size::new(1, 1)), [colour])
        })
    }

    /// As on the real display, `area` must be on the screen.
    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        let Some(picture) = &self.0 else { return Ok(()) };
        let (pixels, mut colours) = (&mut picture.borrow_mut().0, colours.into_iter());
        for y in area.rows() {
            let row = &mut pixels[y as usize * SIDE..][..SIDE][area.top_left.x as usize..];
            row[..area.size.width as usize]
                .iter_mut()
                .zip(&mut colours)
                .for_each(|(pixel, colour)| *pixel = colour);
        }
        Ok(())
    }
}
