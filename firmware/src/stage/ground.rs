//! The empty board.

use heapless::Vec;

use super::piece::draw_numeral;
use super::{Place, Stage};
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, icons, palette};
use crate::scene::{Form, Symbol};

const MAX_CORNERS: usize = 24;

impl Stage<'_> {
    pub(super) fn draw_panels(&self, canvas: &mut Canvas<'_>) {
        for panel in self.scene.panels {
            let (centre, half) =
                (self.camera.project(panel.centre), self.camera.enlarge(panel.half));
            canvas.rounded(Rounded { centre, half, corner: 6 * PIXEL }, panel.paint.colour());
        }
    }

    pub(super) fn draw_lines(&self, canvas: &mut Canvas<'_>) {
        for line in self.scene.lines {
            let [from, to] = line.ends.map(|end| self.camera.project(end));
            canvas.line(from, to, line.width.into(), line.paint.colour());
        }
    }

    pub(super) fn draw_clues(&self, canvas: &mut Canvas<'_>) {
        for (centre, tile) in
            (self.marks.len()..self.scene.sites.len()).filter_map(|site| self.scene.site(site))
        {
            let centre = self.camera.project(centre);
            if canvas.shows(Area::around(centre, Point::zero()).grown(16)) {
                let number = text!("{}", u32::from(u16::from_le_bytes(tile.first_corner)));
                let radius = self.camera.scaled(i32::from(tile.radius) * PIXEL / 4);
                draw_numeral(canvas, &number, centre, radius, tile.paint.colour());
            }
        }
    }

    pub(super) fn draw_tile(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        let Place { centre, half, tile, .. } = place;
        let colour = tile.paint.colour();
        let shadow = palette::towards(colour, palette::INK, 13);
        match tile.form {
            Form::Square => canvas.fill(pixels(place), colour),
            Form::RuledSquare => {
                let area = pixels(place);
                canvas
                    .fill(Area { right: area.right + 1, bottom: area.bottom + 1, ..area }, shadow);
                canvas.fill(Area { left: area.left + 1, top: area.top + 1, ..area }, colour);
            }
            Form::Polygon => {
                let corners: Vec<_, MAX_CORNERS> = self.corners(place).take(MAX_CORNERS).collect();
                canvas.polygon(&corners, colour);
            }
            Form::Pit | Form::Column => {
                let hollow = Rounded { centre, half, corner: half.x.min(half.y) }.grown(-PIXEL);
                canvas.rounded(hollow, shadow);
                canvas.rounded(
                    Rounded { centre: centre + Point::new(0, 12), ..hollow.grown(-12) },
                    colour,
                );
            }
            Form::Hand => {
                canvas.rounded(Rounded { centre, half, corner: 5 * PIXEL }.grown(-8), colour)
            }
            Form::Spike => {
                let tip = Point::new(0, half.y * self.inwards(place));
                let side = Point::new(half.x, 0);
                canvas.polygon(&[centre - tip - side, centre - tip + side, centre + tip], colour);
            }
            Form::Dot | Form::Crossing | Form::Link | Form::Hidden | Form::Numeral => {}
        }
    }

    pub(super) fn corners(&self, place: Place<'_>) -> impl Iterator<Item = Point> {
        let Place { centre, tile, .. } = place;
        let corners = self.scene.corners.iter().skip(u16::from_le_bytes(tile.first_corner).into());
        corners
            .take(tile.corners.into())
            .map(move |corner| centre + self.camera.orient(corner.point()))
    }

    /// Colours a site from end to end, if it is a line.
    pub(super) fn draw_link(
        &self,
        canvas: &mut Canvas<'_>,
        place: Place<'_>,
        width: i32,
        colour: Colour,
    ) {
        let mut ends = self.corners(place);
        if place.tile.form == Form::Link
            && let Some((from, to)) = ends.next().zip(ends.next())
        {
            canvas.line(from, to, width, colour);
        }
    }

    /// 1 if pieces line up downwards on a site, and -1 if upwards.
    pub(super) fn inwards(&self, place: Place<'_>) -> i32 {
        let Some((centre, _)) = self.scene.site(place.site) else { return -1 };
        let is_upper = centre.point().y < Area::BODY.centre().y * PIXEL;
        if place.tile.form == Form::Spike && is_upper != self.camera.is_turned { 1 } else { -1 }
    }

    /// Names the column in the first row of squares, and the row in the first column.
    pub(super) fn draw_coordinates(&self, canvas: &mut Canvas<'_>, place: Place<'_>) {
        if !matches!(place.tile.form, Form::Square | Form::RuledSquare)
            || place.half.x < 12 * PIXEL
            || self.is_deduction()
        {
            return;
        }
        let Some((column, row)) = self.guide.coordinates_of(place.site).split_at_checked(1) else {
            return;
        };
        let (area, ground) = (pixels(place), place.tile.paint.colour());
        let ink = palette::towards(ground, palette::against(ground), 18);
        if row == "1" {
            canvas.centred(column, Point::new(area.right - 3, area.bottom - 6), Font::SMALL, ink);
        }
        if column == "a" {
            canvas.text(row, Point::new(area.left + 1, area.top + 5), Font::SMALL, ink);
        }
    }

    /// Where a track passes a site: at the tip of a spike, which is seldom covered.
    fn signpost<'p>(&self, place: Place<'p>) -> Place<'p> {
        if place.tile.form != Form::Spike {
            return place;
        }
        let tip = Point::new(0, (place.half.y - 6 * PIXEL) * self.inwards(place));
        Place { centre: place.centre + tip, ..place }
    }

    /// Arrows along the track of the seat to move.
    pub(super) fn draw_track(&self, canvas: &mut Canvas<'_>) {
        let seat = self.chooser.unwrap_or(self.position().mover());
        let Some(track) = self.scene.tracks_of(seat).next() else { return };
        let mut previous: Option<Place<'_>> = None;
        for place in track.map(|site| self.place(site)) {
            if let Some((from, to)) = core::mem::replace(&mut previous, place).zip(place) {
                let [from, to] = [from, to].map(|place| self.signpost(place));
                draw_arrow(canvas, from, to);
            }
        }
    }
}

/// The whole pixels of a site, which meet those of its neighbours exactly.
pub(super) fn pixels(Place { centre, half, .. }: Place<'_>) -> Area {
    let rounding = Point::new(PIXEL / 2, PIXEL / 2);
    let (low, high) = (centre - half + rounding, centre + half + rounding);
    Area::new(low.x >> 4, low.y >> 4, high.x >> 4, high.y >> 4)
}

fn draw_arrow(canvas: &mut Canvas<'_>, from: Place<'_>, to: Place<'_>) {
    let (step, middle) = (to.centre - from.centre, (from.centre + to.centre) / 2);
    if !canvas.shows(Area::around(middle, Point::zero()).grown(5)) {
        return;
    }
    let has_arrows = |place: Place<'_>| place.tile.form != Form::Hand;
    let reach = (from.half + to.half) * 3 / 2;
    if has_arrows(from) && has_arrows(to) && step.x.abs() <= reach.x && step.y.abs() <= reach.y {
        let along = Canvas::stretched(step, (from.radius / 5).clamp(2 * PIXEL, 3 * PIXEL));
        let across = Point::new(-along.y, along.x);
        let corners = [middle + along, middle - along + across, middle - along - across];
        let colour = match from.tile.form {
            Form::Spike => palette::PAPER,
            _ => palette::towards(from.tile.paint.colour(), palette::INK, 16),
        };
        canvas.polygon(&corners, colour);
    }
}

/// The dot and the symbol of a site, which lie over the board's lines.
pub(super) fn draw_symbol(canvas: &mut Canvas<'_>, place: Place<'_>) {
    let Place { centre, tile, .. } = place;
    let (colour, radius): (Colour, _) = (tile.paint.colour(), place.radius);
    let ink = match tile.form {
        Form::Dot | Form::Crossing | Form::Link => colour,
        _ => palette::towards(colour, palette::against(colour), 14),
    };
    if tile.form == Form::Dot {
        canvas.disc(centre, (radius / 4).max(2 * PIXEL), ink);
    }
    match tile.symbol {
        Symbol::None => {}
        Symbol::Dot => canvas.disc(centre, (radius / 3).max(2 * PIXEL), ink),
        Symbol::Cross => icons::CROSS.draw(canvas, centre, radius * 3 / 4, ink),
        Symbol::Rosette => icons::ROSETTE.draw(canvas, centre, radius, ink),
        Symbol::Diamond => icons::DIAMOND.draw(canvas, centre, radius / 2, ink),
    }
}
