//! Drawing without a frame buffer, and without flicker.

use core::convert::Infallible;

use embedded_graphics::{pixelcolor::Rgb565, prelude::*, primitives::Rectangle};

use super::SCREEN;

const PIXELS: usize = SCREEN.size.width as usize * 24;

/// A band of the screen in memory, drawn on in screen coordinates.
///
/// A whole frame would take 115 KB that search needs more. So a scene is drawn once for each band,
/// and whatever falls outside the band is dropped. To save that work, skip the shapes that do not
/// meet [`bounding_box`](Dimensions::bounding_box).
pub struct Strip {
    band: Rectangle,
    pixels: [Rgb565; PIXELS],
}

impl Strip {
    /// A strip that covers nothing yet.
    pub const fn new() -> Self {
        Self { band: Rectangle::zero(), pixels: [Rgb565::BLACK; PIXELS] }
    }

    /// Repaints `area` of the display, band by band. `scene` must cover every pixel of the band.
    pub fn paint<D: DrawTarget<Color = Rgb565>>(
        &mut self,
        display: &mut D,
        area: Rectangle,
        mut scene: impl FnMut(&mut Self),
    ) -> Result<(), D::Error> {
        let area = area.intersection(&SCREEN);
        let Some(rows) = (PIXELS as u32).checked_div(area.size.width) else { return Ok(()) };
        for top in area.rows().step_by(rows as usize) {
            let corner = Point::new(area.top_left.x, top);
            self.band =
                Rectangle::new(corner, Size::new(area.size.width, rows)).intersection(&area);
            scene(self);
            let used = (self.band.size.width * self.band.size.height) as usize;
            display.fill_contiguous(&self.band, self.pixels[..used].iter().copied())?;
        }
        Ok(())
    }

    /// The rows of the band, for drawing that blends with what is there.
    pub(crate) fn pixels(&mut self) -> &mut [Rgb565] {
        &mut self.pixels
    }

    #[inline]
    fn index(&self, point: Point) -> Option<usize> {
        let Rectangle { top_left, size } = self.band;
        let x = point.x.wrapping_sub(top_left.x) as u32;
        let y = point.y.wrapping_sub(top_left.y) as u32;
        (x < size.width && y < size.height).then(|| (y * size.width + x) as usize)
    }
}

impl Default for Strip {
    fn default() -> Self {
        Self::new()
    }
}

impl Dimensions for Strip {
    fn bounding_box(&self) -> Rectangle {
        self.band
    }
}

impl DrawTarget for Strip {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Rgb565>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, colour) in pixels {
            if let Some(index) = self.index(point) {
                self.pixels[index] = colour;
            }
        }
        Ok(())
    }

    fn fill_contiguous<I: IntoIterator<Item = Rgb565>>(
        &mut self,
        area: &Rectangle,
        colours: I,
    ) -> Result<(), Infallible> {
        if area.intersection(&self.band).is_zero_sized() {
            return Ok(());
        }
        self.draw_iter(area.points().zip(colours).map(|(point, colour)| Pixel(point, colour)))
    }

    fn fill_solid(&mut self, area: &Rectangle, colour: Rgb565) -> Result<(), Infallible> {
        let area = area.intersection(&self.band);
        let Some(first) = self.index(area.top_left) else { return Ok(()) };
        let rows = self.pixels[first..].chunks_mut(self.band.size.width as usize);
        for row in rows.take(area.size.height as usize) {
            row[..area.size.width as usize].fill(colour);
        }
        Ok(())
    }
}
