//! One piece.

use super::faces;
use crate::graphics::icons::{self, Icon};
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, palette};
use crate::scene::{Figure, Look};

/// The tokens of the third and later seats. The first has discs, and the second squares.
const LATER_SIDES: [&Icon; 5] =
    [&icons::DIAMOND, &icons::TRIANGLE, &icons::HEXAGON, &icons::SHIELD, &icons::STAR];

pub fn draw_piece(canvas: &mut Canvas<'_>, look: Look, centre: Point, radius: i32) {
    if !canvas.shows(Area::around(centre, Point::new(radius, radius)).grown(3)) {
        return;
    }
    let fill = look.paint.colour();
    let contrast = palette::against(fill);
    // A dark piece keeps a rim that shows on a dark board, without looking like a light piece.
    let line =
        if contrast == palette::INK { contrast } else { palette::towards(fill, contrast, 8) };
    let standing = |canvas: &mut Canvas<'_>, icon: &Icon| {
        icon.draw_outlined(canvas, centre, radius, [fill, line]);
        icon.draw_eyes(canvas, centre, radius, contrast);
        if look.side > 1 {
            draw_belt(canvas, look.side, centre + Point::new(0, radius * 5 / 8), radius, contrast);
        }
    };
    let emblem = |canvas: &mut Canvas<'_>, icon: &Icon| {
        draw_token(canvas, look.side, centre, radius, [fill, line]);
        icon.draw(canvas, centre, radius * 5 / 8, contrast);
        icon.draw_eyes(canvas, centre, radius * 5 / 8, fill);
    };
    let letters = str::from_utf8(&look.letters).unwrap_or_default().trim_end_matches('\0');
    match look.figure {
        Figure::Numeral => draw_numeral(canvas, letters, centre, radius, fill),
        Figure::Token => {
            draw_token(canvas, look.side, centre, radius, [fill, line]);
            let shown =
                if radius < 8 * PIXEL { letters.get(..1).unwrap_or_default() } else { letters };
            let font = Font::fitting(radius / PIXEL + 2 - 2 * shown.len() as i32);
            canvas.centred(shown, centre / PIXEL, font, contrast);
        }
        Figure::Seed => draw_token(canvas, 1, centre, radius, [fill, line]),
        Figure::Ring => {
            let ring = Rounded::disc(centre, radius * 7 / 8);
            canvas.ring(ring.grown(PIXEL), radius * 5 / 16 + 2 * PIXEL, line);
            canvas.ring(ring, radius * 5 / 16, fill);
        }
        Figure::Cross => icons::CROSS.draw_outlined(canvas, centre, radius, [fill, line]),
        Figure::Pawn => standing(canvas, &icons::PAWN),
        Figure::Rook => standing(canvas, &icons::ROOK),
        Figure::Knight => standing(canvas, &icons::KNIGHT),
        Figure::Bishop => standing(canvas, &icons::BISHOP),
        Figure::Queen => standing(canvas, &icons::QUEEN),
        Figure::King => standing(canvas, &icons::KING),
        Figure::Counsellor => standing(canvas, &icons::COUNSELLOR),
        Figure::Elephant => standing(canvas, &icons::ELEPHANT),
        Figure::Crown => emblem(canvas, &icons::CROWN),
        Figure::Star => emblem(canvas, &icons::STAR),
        Figure::Cat => emblem(canvas, &icons::CAT),
        Figure::Dog => emblem(canvas, &icons::DOG),
        Figure::Goat => emblem(canvas, &icons::GOAT),
        Figure::Hare => emblem(canvas, &icons::HARE),
        Figure::Bird => emblem(canvas, &icons::BIRD),
        Figure::Card => faces::draw_card(canvas, look, centre, radius),
        Figure::Domino | Figure::LyingDomino => faces::draw_domino(canvas, look, centre, radius),
        Figure::Paths => canvas.rounded(Rounded::square(centre, radius, PIXEL), fill),
    }
}

/// As large as a piece of this radius has room for.
#[inline(never)]
pub fn draw_numeral(canvas: &mut Canvas<'_>, text: &str, centre: Point, radius: i32, ink: Colour) {
    let font = Font::fitting(radius * 2 / PIXEL - 3 * text.len() as i32);
    canvas.centred(text, centre / PIXEL, font, ink);
}

/// A piece on a scrap of board, so that it shows on the dark bars and menus whatever its colour.
pub fn draw_sample(canvas: &mut Canvas<'_>, look: Look, pixel: Point) {
    draw_on_scrap(canvas, look, pixel, 8 * PIXEL);
}

/// The same, with room for two letters.
pub fn draw_large_sample(canvas: &mut Canvas<'_>, look: Look, pixel: Point) {
    draw_on_scrap(canvas, look, pixel, PIXEL * 21 / 2);
}

fn draw_on_scrap(canvas: &mut Canvas<'_>, look: Look, pixel: Point, half: i32) {
    canvas.rounded(Rounded::square(pixel * PIXEL, half, 4 * PIXEL), palette::WOOD);
    draw_piece(canvas, look, pixel * PIXEL, half - PIXEL * 3 / 2);
}

/// The plain shape of a side.
fn draw_token(canvas: &mut Canvas<'_>, side: u8, centre: Point, radius: i32, colours: [Colour; 2]) {
    let shape = match side {
        0 => return icons::OCTAGON.draw_outlined(canvas, centre, radius - PIXEL / 2, colours),
        1 => Rounded::disc(centre, radius),
        2 => Rounded::square(centre, radius - radius / 12, radius / 2),
        _ => {
            let icon = LATER_SIDES[usize::from(side - 3) % LATER_SIDES.len()];
            return icon.draw_outlined(canvas, centre, radius - PIXEL / 2, colours);
        }
    };
    canvas.rounded(shape, colours[1]);
    canvas.rounded(shape.grown(-PIXEL), colours[0]);
}

/// Tells a standing figure from the first side's without its colour.
fn draw_belt(canvas: &mut Canvas<'_>, side: u8, centre: Point, radius: i32, colour: Colour) {
    if side == 2 {
        let reach = Point::new(radius * 2 / 5, 0);
        canvas.line(centre - reach, centre + reach, radius / 8, colour);
    } else {
        draw_token(canvas, side, centre, radius / 4, [colour; 2]);
    }
}
