//! What lies on a site: a piece, a heap, a stack, a row or seeds.

use pocketlud_engine::{Placed, Seat};

use super::{Place, Stage, draw_piece};
use crate::Marks;
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, palette};
use crate::scene::{Figure, Form, Look};

/// How many levels of a stack peep out under its top.
const LEVELS_UNDER: usize = 3;

/// Where seeds lie round a pit's numeral, in 32nds of its radius, in the order that they fill up.
#[rustfmt::skip]
const SEEDS: [(i8, i8); 12] = [
    (0, 23), (-12, 20), (12, 20), (-20, 12), (20, 12), (-23, 0), (23, 0), (-20, -12), (20, -12),
    (-12, -20), (12, -20), (0, -23),
];

impl Stage<'_> {
    pub(super) fn draw_contents(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        let is_reached = self.marks[place.site].has(Marks::REACHED);
        let position = self.read(if is_reached { self.coming } else { self.shown });
        let is_lifted = self.flight.is_some_and(|flight| flight.lifted == Some(place.site));
        let count = position.count(place.site).saturating_sub(is_lifted.into());
        if count == 0 {
            return;
        }
        let is_stack = self.game.has_stacks();
        let level =
            |level: usize| position.contents(place.site).nth(if is_stack { level } else { 0 });
        let Some(top) = level(count - 1) else { return };
        let look = |index: usize| self.scene.look(level(index).unwrap_or(top));
        self.draw_link(canvas, place, 3 * PIXEL, look(0).paint.colour());
        match place.tile.form {
            // What belongs to nobody needs no shape, and a wall is clearer without one.
            Form::Link if count == 1 && look(0).side == 0 && look(0).letters[0] == 0 => {
                self.draw_attributes(canvas, place, top)
            }
            Form::Spike | Form::Column => self.draw_row(canvas, place, count, &look),
            _ if self.scene.look(top).figure == Figure::Seed => {
                draw_seeds(canvas, place, count, look(0))
            }
            _ => {
                // A side's usual piece gives up its emblem for the numeral of a heap.
                let is_usual = |look: Look| {
                    self.scene.sides.contains(&look) && look.figure as u8 >= Figure::Crown as u8
                };
                let heaped = |look: Look| {
                    if count > 1 && is_usual(look) {
                        Look { figure: Figure::Token, ..look }
                    } else {
                        look
                    }
                };
                draw_stack(canvas, place, count, &|level| heaped(look(level)));
                self.draw_attributes(canvas, place, top);
            }
        }
    }

    /// Where the piece at `level` of a site lies.
    pub fn resting_place(&self, place: Place<'_>, level: usize) -> Point {
        if !matches!(place.tile.form, Form::Spike | Form::Column) {
            return place.centre;
        }
        let (radius, level) = (place.radius, level.min(row_length(place) - 1) as i32);
        place.centre
            + Point::new(0, (radius * (2 * level + 1) - place.half.y) * self.inwards(place))
    }

    fn draw_row(
        &self,
        canvas: &mut Canvas<'_>,
        place: Place<'_>,
        count: usize,
        look: &dyn Fn(usize) -> Look,
    ) {
        let shown = count.min(row_length(place));
        for level in 0..shown {
            let look = look(if level + 1 == shown { count - 1 } else { level });
            let centre = self.resting_place(place, level);
            draw_piece(canvas, look, centre, place.radius);
            if level + 1 == shown && count > shown {
                let ink = palette::against(look.paint.colour());
                canvas.centred(&text!("{count}"), centre / PIXEL, Font::SMALL, ink);
            }
        }
    }

    fn draw_attributes(&self, canvas: &mut Canvas<'_>, place: Place<'_>, top: Placed) {
        let look = self.scene.look(top);
        if look.figure == Figure::Paths {
            self.draw_routes(canvas, place, u16::from_le_bytes(look.letters), top.value);
        } else if let Some(way) = self.scene.pointer(top) {
            let tip = place.centre
                + way * if self.camera.is_turned { -place.radius } else { place.radius } / 64;
            for (radius, colour) in
                [(place.radius / 3, palette::INK), (place.radius / 5, palette::PAPER)]
            {
                canvas.disc(tip, radius, colour);
            }
        }
        let state = Some(top.state.into()).filter(|&state| self.scene.shows_states && state != 0);
        let value = Some(top.value).filter(|&value| self.scene.shows_values && value > 0);
        for (number, side) in [(state, -1), (value, 1)] {
            if let Some(number) = number {
                let corner = Point::new(side, -1) * (place.radius * 5 / 8);
                draw_badge(canvas, place.centre + corner, number.into(), palette::PAPER);
            }
        }
    }

    /// Joins the `sides` of a tile that have the same seat. A quarter turn is two steps of `rotation`.
    fn draw_routes(&self, canvas: &mut Canvas<'_>, place: Place<'_>, sides: u16, rotation: i16) {
        let quarters = rotation as u32 / 2 + 2 * u32::from(self.camera.is_turned);
        let seat_at = |side: usize| sides.rotate_left(quarters % 4 * 4) >> (4 * side) & 15;
        // A line runs on by half its width.
        let (width, reach) = (place.radius / 2, place.half.x.min(place.half.y) - place.radius / 4);
        let end = |side: usize| {
            let (x, y) = [(0, -1), (1, 0), (0, 1), (-1, 0)][side];
            place.centre + Point::new(x, y) * reach
        };
        for (one, other) in [(0, 1), (0, 2), (0, 3), (1, 2), (1, 3), (2, 3)] {
            if let Some(seat) =
                Seat::new(seat_at(one).into()).filter(|_| seat_at(one) == seat_at(other))
            {
                canvas.line(end(one), end(other), width, self.scene.side(seat).paint.colour());
            }
        }
    }
}

fn row_length(place: Place<'_>) -> usize {
    ((place.half.y + PIXEL / 2) / place.radius.max(1)).max(1) as usize
}

fn draw_stack(
    canvas: &mut Canvas<'_>,
    place: Place<'_>,
    count: usize,
    look: &dyn Fn(usize) -> Look,
) {
    let top = look(count - 1);
    let is_plain = top.figure == Figure::Token && top.letters[0] == 0;
    // A picture is hard enough to make out without copies of itself beneath it.
    let under = if !is_plain && look(0) == top { 0 } else { (count - 1).min(LEVELS_UNDER) };
    let rise = (place.radius / 5).clamp(PIXEL * 3 / 2, 3 * PIXEL);
    let radius = place.radius - rise * under as i32 / 4;
    let mut centre = place.centre + Point::new(0, rise * under as i32 / 2);
    for level in count - 1 - under..count - 1 {
        draw_piece(
            canvas,
            Look { figure: Figure::Token, letters: [0; 2], ..look(level) },
            centre,
            radius,
        );
        centre.y -= rise;
    }
    draw_piece(canvas, top, centre, radius);
    if count > 1 && is_plain {
        let font = Font::fitting(radius / PIXEL + if count < 10 { 2 } else { 0 });
        canvas.centred(
            &text!("{count}"),
            centre / PIXEL,
            font,
            palette::against(top.paint.colour()),
        );
    } else if count > 1 {
        draw_badge(
            canvas,
            place.centre + Point::new(radius * 5 / 8, radius * 3 / 4),
            count as i32,
            palette::INK,
        );
    }
}

fn draw_seeds(canvas: &mut Canvas<'_>, place: Place<'_>, count: usize, seed: Look) {
    let room = place.half.x.min(place.half.y);
    let has_room = room >= 13 * PIXEL;
    let mut ground = place.tile.paint.colour();
    if !matches!(place.tile.form, Form::Pit | Form::Hand) {
        ground = seed.paint.colour();
        draw_piece(canvas, seed, place.centre, place.radius);
    } else if has_room && (count < 10 || room >= 17 * PIXEL) {
        for (x, y) in SEEDS.into_iter().take(count) {
            let down = i32::from(y.signum()) * (place.half.y - room) / 2;
            let offset = Point::new(x.into(), y.into()) * room / 32 + Point::new(0, down);
            canvas.disc(place.centre + offset, room / 7, seed.paint.colour());
        }
    }
    let font = Font::fitting(if has_room { room * 3 / 4 / PIXEL + 2 } else { room / PIXEL + 2 });
    canvas.centred(&text!("{count}"), place.centre / PIXEL, font, palette::against(ground));
}

pub(super) fn draw_badge(canvas: &mut Canvas<'_>, centre: Point, number: i32, colour: Colour) {
    let (text, centre) = (text!("{number}"), centre / PIXEL);
    let reach = 1 + 3 * text.len().min(2) as i32;
    let area = Area::new(centre.x - reach, centre.y - 5, centre.x + reach, centre.y + 5);
    canvas.rounded(Rounded::over(area, 3), colour);
    canvas.centred(&text, centre, Font::SMALL, palette::against(colour));
}
