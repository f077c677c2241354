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
pub const PIXEL: i32 = crate::scene::UNITS_PER_PIXEL;

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::RgbColor;

    use super::*;

    /// Draws on 8 by 6 pixels in bands of `rows`, and shows how much of each pixel is covered.
    fn picture(rows: i32, draw: impl Fn(&mut Canvas<'_>)) -> [[u8; 8]; 6] {
        let mut pixels = [[Colour::BLACK; 8]; 6];
        for (band, top) in pixels.chunks_mut(rows as usize).zip((0..).step_by(rows as usize)) {
            draw(&mut Canvas::new(band.as_flattened_mut(), Area::new(0, top, 8, top + rows)));
        }
        pixels.map(|row| row.map(|pixel| b" .+#"[usize::from(pixel.r() + 5) / 11]))
    }

    #[test]
    fn a_polygon_is_smooth_and_clipped() {
        let corners = [(-2, 1), (6, 1), (2, 5), (-2, 5)].map(|(x, y)| Point::new(x, y) * PIXEL);
        let expected =
            [*b"        ", *b"#####.  ", *b"####.   ", *b"###.    ", *b"##.     ", *b"        "];
        assert_eq!(picture(6, |canvas| canvas.polygon(&corners, Colour::WHITE)), expected);
    }

    #[test]
    fn a_level_line_is_sharp() {
        let line = |canvas: &mut Canvas<'_>| {
            canvas.line(Point::new(20, 37), Point::new(100, 37), PIXEL, Colour::WHITE)
        };
        assert_eq!(picture(6, line)[1..4], [*b"        ", *b" ###### ", *b"        "]);
    }

    #[test]
    fn bands_leave_no_seams() {
        let centre = Point::new(61, 45);
        let shapes: [&dyn Fn(&mut Canvas<'_>); 3] = [
            &|canvas| canvas.disc(centre, 40, Colour::WHITE),
            &|canvas| canvas.ring(Rounded::disc(centre, 44), PIXEL, Colour::WHITE),
            &|canvas| {
                icons::DIAMOND.draw_outlined(canvas, centre, 30, [Colour::BLACK, Colour::WHITE])
            },
        ];
        for shape in shapes {
            assert!(picture(6, shape).as_flattened().contains(&b'#'));
            assert_eq!(picture(1, shape), picture(6, shape));
        }
    }

    #[test]
    fn drawing_round_a_hole_leaves_no_seams() {
        let (hole, centre) = (Area::new(3, 2, 5, 4), Point::new(61, 45));
        let draw = |canvas: &mut Canvas<'_>| {
            canvas.ring(Rounded::disc(centre, 44), PIXEL, Colour::WHITE);
            icons::STAR.draw_outlined(canvas, centre, 36, [Colour::BLACK, Colour::WHITE]);
        };
        let mut expected = picture(6, draw);
        expected[2..4].iter_mut().for_each(|row| row[3..5].fill(b' '));
        assert_eq!(picture(3, |canvas| canvas.outside(hole, &draw)), expected);
    }

    #[test]
    fn text_wraps_at_spaces_and_breaks_only_what_has_none() {
        let width = Font::BODY.width("one two ");
        assert_eq!(Font::BODY.wrap("one two three", width), ("one two", "three"));
        assert_eq!(Font::BODY.wrap("one\ntwo", width), ("one", "two"));
        assert_eq!(Font::BODY.wrap("ééééééé", Font::BODY.width("ééé")), ("ééé", "éééé"));
    }
}
