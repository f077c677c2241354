//! Drawing without a frame buffer, and without flicker.
//!
//! A whole frame would take 115 KB that search needs more. So a picture is drawn once for each band
//! of the screen, and whatever falls outside the band is dropped.

use embedded_graphics::prelude::{Dimensions, DrawTarget, RgbColor};

use super::{Shell, power};
use crate::graphics::{Area, Canvas, Colour};
use crate::hardware::{Buttons, Hardware};

const BAND_PIXELS: i32 = Area::SCREEN.right * 16;

/// Draws on a band, and covers all of it.
pub type Picture<'a> = &'a dyn Fn(&mut Canvas<'_>);

impl<H: Hardware> Shell<H> {
    pub fn paint(&mut self, area: Area, picture: Picture<'_>) {
        self.paint_until(Buttons::NONE, area, picture);
    }

    /// Gives up as soon as one of `buttons` is pressed, so that the press need not wait for the
    /// rest of the frame. Whatever answers that press must paint the whole screen.
    pub fn paint_until(&mut self, buttons: Buttons, area: Area, picture: Picture<'_>) {
        let battery = self.power.battery();
        self.paint_bands(buttons, area, &|canvas| {
            picture(canvas);
            power::draw_battery(canvas, battery);
        });
    }

    /// Paints without the battery in the corner.
    pub fn paint_bare(&mut self, area: Area, picture: Picture<'_>) {
        self.paint_bands(Buttons::NONE, area, picture);
    }

    // Not inlined, so that the band shares its part of the stack with search and the saves.
    #[inline(never)]
    fn paint_bands(&mut self, until: Buttons, area: Area, picture: Picture<'_>) {
        let area = area.within(self.hardware.display().bounding_box().into()).within(Area::SCREEN);
        if area.is_empty() {
            return;
        }
        let mut pixels = [Colour::BLACK; BAND_PIXELS as usize];
        let width = area.right - area.left;
        let rows = BAND_PIXELS / width;
        for top in (area.top..area.bottom).step_by(rows as usize) {
            self.speaker.update(&mut self.hardware);
            if self.is_pressed(until) {
                return;
            }
            let band = Area { top, bottom: (top + rows).min(area.bottom), ..area };
            let pixels = &mut pixels[..(width * (band.bottom - top)) as usize];
            picture(&mut Canvas::new(pixels, band));
            let sent =
                self.hardware.display().fill_contiguous(&band.into(), pixels.iter().copied());
            if sent.is_err() {
                return log!("the display failed");
            }
        }
    }
}
