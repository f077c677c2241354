//! Cards and dominoes.

use crate::graphics::icons::{self, Icon};
use crate::graphics::{Canvas, Colour, Font, PIXEL, Point, Rounded, palette};
use crate::scene::{Figure, Look};

const SUITS: [&Icon; 4] = [&icons::CLUB, &icons::SPADE, &icons::DIAMOND, &icons::HEART];
const RED: Colour = palette::rgb(0xD0_20_20);

/// For each number of pips, which of three rows of three have one.
const PIPS: [u16; 10] = [0, 0o020, 0o401, 0o421, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777];

pub fn draw_card(canvas: &mut Canvas<'_>, look: Look, centre: Point, radius: i32) {
    let [index, suit] = look.letters;
    let half = Point::new(radius * 3 / 4, radius);
    let Some(icon) = SUITS.get(usize::from(suit).wrapping_sub(1)) else {
        draw_slab(canvas, centre, half, palette::PAPER);
        return draw_slab(canvas, centre, half - Point::new(2, 2) * PIXEL, look.paint.colour());
    };
    draw_slab(canvas, centre, half, look.paint.colour());
    let (ink, offset) = (if suit > 2 { RED } else { palette::INK }, Point::new(0, radius * 7 / 16));
    let index = text!("{}{}", if index == b'0' { "1" } else { "" }, char::from(index));
    canvas.centred(&index, (centre - offset) / PIXEL, Font::fitting(radius * 3 / 4 / PIXEL), ink);
    icon.draw(canvas, centre + offset, radius * 3 / 8, ink);
}

pub fn draw_domino(canvas: &mut Canvas<'_>, look: Look, centre: Point, radius: i32) {
    let is_lying = look.figure == Figure::LyingDomino;
    let turned = |x, y| if is_lying { Point::new(y, x) } else { Point::new(x, y) };
    // One that lies fills its site, so that a line of them touches.
    let radius = if is_lying { radius * 9 / 8 } else { radius };
    draw_slab(canvas, centre, turned(radius * 9 / 16, radius), look.paint.colour());
    let reach = turned(radius * 3 / 8, 0);
    canvas.line(centre - reach, centre + reach, PIXEL, palette::MUTED);
    for (pips, side) in look.letters.into_iter().zip([-1, 1]) {
        let pattern = PIPS.get(usize::from(pips)).unwrap_or(&0);
        for place in (0..9).filter(|place| pattern >> place & 1 != 0) {
            let offset = turned(place % 3 - 1, place / 3 - 1) * (radius * 9 / 32);
            canvas.disc(centre + turned(0, side * radius / 2) + offset, radius / 9, palette::INK);
        }
    }
}

fn draw_slab(canvas: &mut Canvas<'_>, centre: Point, half: Point, colour: Colour) {
    let shape = Rounded { centre, half, corner: 2 * PIXEL };
    canvas.rounded(shape, palette::INK);
    canvas.rounded(shape.grown(-PIXEL), colour);
}
