//! What the window shows: the screen with the keys under it, as large as fits.

use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_6X10};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Text};
use minifb::Window;
use pocketlud_firmware::hardware::SCREEN;

use crate::Picture;
use crate::display::SIDE;

const LINE: usize = 12;
const HEIGHT: usize = SIDE + 2 * LINE + 4;
/// The backlight at which the window shows colours as they are.
const FULL_LIGHT: u32 = 80;
const LEGEND: Rgb888 = Rgb888::new(0x9C, 0xAA, 0xBA);

/// The size of the window, the picture, the backlight and the legend.
type Sight = ((usize, usize), Picture, u8, [&'static str; 2]);

#[derive(Default)]
pub struct Frame {
    shown: Option<Sight>,
    pixels: Vec<u32>,
}

/// The screen and the legend, in the handheld's own pixels.
struct Sheet(Vec<u32>);

impl Frame {
    /// It fits a laptop's screen of 768 rows.
    pub const FIRST_SIZE: (usize, usize) = (2 * SIDE, 2 * HEIGHT);

    fn size(&self) -> (usize, usize) {
        self.shown.as_ref().map_or(Self::FIRST_SIZE, |sight| sight.0)
    }

    /// The pixel of the sheet at a place in the window. It may lie outside.
    fn sheet_point(&self, (x, y): (f32, f32)) -> Point {
        let (width, height) = (self.size().0 as f32, self.size().1 as f32);
        let zoom = (width / SIDE as f32).min(height / HEIGHT as f32);
        let along = |at: f32, whole: f32, side: usize| {
            ((at + 0.5 - whole / 2.0) / zoom + side as f32 / 2.0).floor() as i32
        };
        Point::new(along(x, width, SIDE), along(y, height, HEIGHT))
    }

    /// The pixel of the handheld's screen at a place in the window.
    pub fn pixel_at(&self, place: (f32, f32)) -> Option<Point> {
        Some(self.sheet_point(place)).filter(|&pixel| SCREEN.contains(pixel))
    }

    pub fn draw(
        &mut self,
        size: (usize, usize),
        picture: Picture,
        backlight: u8,
        legend: [&'static str; 2],
    ) {
        let sight = ((size.0.max(1), size.1.max(1)), picture, backlight, legend);
        if self.shown.as_ref() == Some(&sight) {
            return;
        }
        let Sheet(sheet) = Sheet::of(&sight.1, backlight, legend);
        let (width, height) = self.shown.insert(sight).0;
        let within = |at: i32, side: usize| usize::try_from(at).ok().filter(|&at| at < side);
        let columns =
            Vec::from_iter((0..width).map(|x| within(self.sheet_point((x as f32, 0.0)).x, SIDE)));
        let rows = Vec::from_iter(
            (0..height).map(|y| within(self.sheet_point((0.0, y as f32)).y, HEIGHT)),
        );
        let places =
            rows.iter().flat_map(|&row| columns.iter().map(move |&column| row.zip(column)));
        self.pixels = places.map(|place| place.map_or(0, |(y, x)| sheet[y * SIDE + x])).collect();
    }

    pub fn show(&self, window: &mut Window) -> minifb::Result<()> {
        window.update_with_buffer(&self.pixels, self.size().0, self.size().1)
    }
}

impl Sheet {
    /// A dark screen stays faintly visible, so that it does not look like a fault.
    fn of(picture: &Picture, backlight: u8, legend: [&str; 2]) -> Self {
        let light = FULL_LIGHT / 2 + u32::from(backlight).min(FULL_LIGHT) / 2;
        let lit = |colour: Rgb888| {
            let channels = [colour.r(), colour.g(), colour.b()].into_iter();
            channels
                .fold(0, |word, channel| (word << 8) | (u32::from(channel) * light / FULL_LIGHT))
        };
        let mut sheet = Self(picture.pixels().iter().map(|&pixel| lit(pixel.into())).collect());
        sheet.0.resize(SIDE * HEIGHT, 0);
        for (line, row) in legend.into_iter().zip(1..) {
            let middle = Point::new(SIDE as i32 / 2, (SIDE + row * LINE) as i32 - 1);
            let style = MonoTextStyle::new(&FONT_6X10, LEGEND);
            let Ok(_) =
                Text::with_alignment(line, middle, style, Alignment::Center).draw(&mut sheet);
        }
        sheet
    }
}

impl OriginDimensions for Sheet {
    fn size(&self) -> Size {
        Size::new(SIDE as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Sheet {
    type Color = Rgb888;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb888>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        let area = self.bounding_box();
        for Pixel(point, colour) in pixels.into_iter().filter(|pixel| area.contains(pixel.0)) {
            self.0[point.y as usize * SIDE + point.x as usize] = colour.into_storage();
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::display::Display;

    #[test]
    fn a_click_lands_on_its_pixel_in_a_window_of_any_shape() {
        let mut frame = Frame::default();
        frame.draw((1000, 3 * HEIGHT), Display::new(true).picture(), 80, ["", ""]);
        assert_eq!(frame.pixel_at((140.0, 0.0)), Some(Point::zero()));
        assert_eq!(frame.pixel_at((859.0, 719.0)), Some(Point::new(239, 239)));
        assert_eq!([frame.pixel_at((139.0, 0.0)), frame.pixel_at((500.0, 720.0))], [None; 2]);
    }
}
