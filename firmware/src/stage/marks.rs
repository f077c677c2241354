//! The cursor, legal targets, and the traces of the latest turn.

use pocketlud_engine::Seat;

use super::ground::{draw_symbol, pixels};
use super::{Place, Stage, Stop};
use crate::Marks;
use crate::graphics::{Canvas, Colour, PIXEL, Rounded, icons, palette};
use crate::guide::{Measure, Tally};
use crate::scene::Form;

impl Stage<'_> {
    pub(super) fn draw_paths(&self, canvas: &mut Canvas<'_>) {
        for path in &self.paths {
            if let [Some(from), Some(to)] = path.map(|site| self.place(site.into()))
                && ![from, to].iter().any(|end| matches!(end.tile.form, Form::Hand | Form::Spike))
            {
                canvas.line(from.centre, to.centre, 3 * PIXEL, palette::TRAIL);
                canvas.disc(from.centre, 3 * PIXEL, palette::TRAIL);
            }
        }
    }

    /// What lies under the piece on a site.
    pub(super) fn draw_under(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        draw_symbol(canvas, place);
        self.draw_coordinates(canvas, place);
        self.draw_claim(canvas, place);
        let marks = self.marks[place.site];
        if self.checked == Some(place.site) {
            canvas.tint(outline(place), palette::LOSS, 24);
        } else if marks.has(Marks::HELD) {
            canvas.tint(outline(place), palette::HELD, 16);
        } else if marks.has(Marks::VISITED) {
            canvas.tint(outline(place), palette::TRAIL, 13);
        }
    }

    /// Rings a pit that a side has won, in its colour.
    fn draw_claim(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        if place.tile.form == Form::Pit
            && let Some(seat) = Seat::new(self.position().state(place.site).into())
            && let Some(Tally { measure: Measure::Claimed, .. }) =
                self.guide.tallies.clone().nth(seat.index())
        {
            canvas.ring(outline(place), 4 * PIXEL, self.scene.side(seat).paint.colour());
        }
    }

    /// What lies over the piece on a site.
    pub(super) fn draw_over(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        let marks = self.marks[place.site];
        if marks == Marks::default() {
            return;
        }
        let (shape, radius) = (outline(place), place.radius);
        let count = self.position().count(place.site);
        let is_bare = count == 0 && !marks.has(Marks::REACHED);
        let land =
            marks.has(Marks::LAND).then(|| self.read(self.coming).contents(place.site).last());
        if let Some(owner) = land.flatten() {
            let square = Rounded::square(place.centre, radius * 2 / 5, PIXEL);
            canvas.rounded(square, self.scene.look(owner).paint.colour());
        } else if marks.has(Marks::TAKEN) && is_bare {
            let size = (radius * 5 / 8).max(4 * PIXEL);
            icons::CROSS.draw_outlined(canvas, place.centre, size, [palette::LOSS, palette::INK]);
        } else if marks.has(Marks::TAKEN) {
            canvas.ring(shape, 2 * PIXEL, palette::LOSS);
        } else if marks.has(Marks::VISITED) && !is_bare {
            canvas.ring(shape, 2 * PIXEL, palette::TRAIL);
        } else if marks.has(Marks::CHANGED) && !marks.has(Marks::VISITED) {
            canvas.ring(shape, PIXEL, palette::TRAIL);
        }
        if marks.has(Marks::HELD) {
            canvas.ring(shape.grown(PIXEL), 3 * PIXEL, palette::HELD);
        }
        if marks.has(Marks::LEGAL) {
            let size = (radius / 4).clamp(PIXEL * 3 / 2, 4 * PIXEL);
            if is_bare && self.is_crowded {
                let colour = palette::towards(palette::LEGAL, palette::INK, 12);
                canvas.disc(place.centre, (size * 3 / 4).max(PIXEL * 3 / 2), colour);
            } else if is_bare {
                draw_spot(
                    canvas,
                    Rounded::disc(self.resting_place(place, 0), size),
                    palette::LEGAL,
                );
            } else {
                canvas.ring(shape, PIXEL * 3 / 2, palette::LEGAL);
            }
        }
        // The numeral of a heap may lie under a ring.
        if count > 1 && place.tile.form != Form::Pit {
            self.draw_contents(canvas, place);
        }
    }

    pub(super) fn draw_cursor(&self, canvas: &mut Canvas<'_>) {
        let Some(Stop::Site(site)) = self.cursor else { return };
        if let Some(place) = self.place(site) {
            // Where lines cross, a ring alone would not say which is meant.
            self.draw_link(canvas, place, PIXEL * 3 / 2, palette::FOCUS);
            let shape = outline(place);
            canvas.ring(shape.grown(3 * PIXEL), 5 * PIXEL, palette::INK);
            canvas.ring(shape.grown(2 * PIXEL), 3 * PIXEL, palette::FOCUS);
        }
    }
}

fn draw_spot(canvas: &mut Canvas<'_>, spot: Rounded, colour: Colour) {
    canvas.rounded(spot.grown(PIXEL * 3 / 4), palette::towards(colour, palette::INK, 20));
    canvas.rounded(spot, colour);
}

/// The shape that marks a site.
fn outline(place: Place<'_>) -> Rounded {
    let Place { centre, half, tile, .. } = place;
    match tile.form {
        Form::Square | Form::RuledSquare | Form::Hand | Form::Spike => {
            Rounded::over(pixels(place), 3)
        }
        Form::Pit | Form::Column => Rounded { centre, half, corner: half.x.min(half.y) },
        _ => Rounded::disc(centre, place.radius + PIXEL * 3 / 2),
    }
}
