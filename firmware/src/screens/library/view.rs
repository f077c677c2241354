//! The part of a shelf that is on the screen.

use embedded_graphics::prelude::{DrawTarget, Pixel};
use heapless::Vec;

use super::shelf::emblem;
use crate::graphics::{Area, Canvas, Font, PIXEL, Point, Rounded, Text, icons, palette};
use crate::guide::Picture;
use crate::hardware::Hardware;
use crate::pack::{Card, Entry, Family};
use crate::shell::{BATTERY, Shell};
use crate::stage::draw_hints;
use crate::{Screen, Status};

pub const ROWS: usize = 5;
pub const ROW_HEIGHT: i32 = 40;

pub struct Row<'a> {
    title: &'a str,
    family: Family,
    picture: Picture<'a>,
    /// The players, the usual length and the origin.
    facts: Text,
    /// A word after the title.
    tag: Option<&'static str>,
    is_favourite: bool,
}

pub struct View<'a> {
    pub shelf: &'static str,
    pub rows: Vec<Row<'a>, ROWS>,
    pub first: usize,
    pub selected: usize,
    pub len: usize,
}

impl<'a> Row<'a> {
    pub fn of(entry: Entry<'a>, is_saved: bool, is_favourite: bool) -> Self {
        let listing = entry
            .listing()
            .map(|(label, is_slow, card)| (label.title, label.family, is_slow, card));
        let (title, family, is_slow, card) =
            listing.unwrap_or(("A damaged game", Family::Other, false, Default::default()));
        let note = if card.parent.is_some() { card.variant } else { card.place };
        let dot = if note.is_empty() { "" } else { " · " };
        let more = if card.turns == Card::LONG { "+" } else { "" };
        let facts = match card.players {
            0 => Text::default(),
            players => text!("For {players} · {}{more} turns{dot}{note}", card.turns),
        };
        let tag = is_saved.then_some("saved").or(is_slow.then_some("slow"));
        Self { title, family, picture: entry.guide().picture, facts, tag, is_favourite }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Area, is_selected: bool) {
        let (icon, colour) = emblem(self.family);
        let [ink, faint, colour] =
            if is_selected { [palette::INK; 3] } else { [palette::PAPER, palette::MUTED, colour] };
        if is_selected {
            canvas.rounded(
                Rounded::over(Area { left: 2, right: 235, ..area.grown(-1) }, 6),
                palette::FOCUS,
            );
        }
        let centre = Point::new(26, area.centre().y);
        if self.picture.pixels.is_empty() {
            icon.draw(canvas, centre * PIXEL, 11 * PIXEL, colour);
        }
        draw_picture(canvas, &self.picture, centre);
        let mut title = Area::new(52, area.top + 3, 232, area.top + 21);
        if self.is_favourite {
            let star = if is_selected { ink } else { palette::FOCUS };
            icons::STAR.draw(canvas, Point::new(225, title.centre().y) * PIXEL, 6 * PIXEL, star);
            title.right -= 16;
        }
        if let Some(tag) = self.tag {
            title.right -= Font::SMALL.width(tag) + 2;
            canvas.text(tag, Point::new(title.right + 2, title.centre().y), Font::SMALL, faint);
        }
        canvas.fitted(self.title, title, Font::BOLD, ink);
        canvas.fitted(
            &self.facts,
            Area::new(52, area.top + 21, 234, area.top + 37),
            Font::SMALL,
            faint,
        );
    }
}

fn draw_picture(canvas: &mut Canvas<'_>, picture: &Picture<'_>, centre: Point) {
    let size = Point::new(picture.width.into(), picture.height.into());
    let corner = centre - size / 2;
    let area =
        Area::new(corner.x, corner.y, corner.x + size.x, corner.y + size.y).within(canvas.clip());
    for y in area.top..area.bottom {
        let colour = |x: i32| picture.at((x - corner.x) as usize, (y - corner.y) as usize);
        let Ok(()) = canvas.draw_iter(
            (area.left..area.right).filter_map(|x| Some(Pixel(Point::new(x, y), colour(x)?))),
        );
    }
}

impl View<'_> {
    /// Paints what differs from the view with this top row and selection.
    pub fn paint(&self, shell: &mut Shell<impl Hardware>, before: Option<(usize, usize)>) {
        let picture = |canvas: &mut Canvas<'_>| self.draw(canvas);
        match before {
            Some((first, selected)) if first == self.first => {
                for area in [self.row_area(selected), self.row_area(self.selected), Area::HEADER] {
                    shell.paint(area, &picture);
                }
            }
            _ => shell.paint(Area::SCREEN, &picture),
        }
        let title = self.rows.get(self.selected - self.first).map_or("", |row| row.title);
        let status = Status::new(Screen::Library, self.shelf, title);
        shell.hardware.observe(&Status { cursor: Some(self.selected), ..status });
    }

    fn row_area(&self, row: usize) -> Area {
        let top = Area::BODY.top + ROW_HEIGHT * (row - self.first) as i32;
        Area { top, bottom: top + ROW_HEIGHT, ..Area::BODY }
    }

    pub fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.inside(Area::HEADER, |canvas| self.draw_shelf(canvas));
        canvas.fill(Area::BODY, palette::PANEL);
        for (row, index) in self.rows.iter().zip(self.first..) {
            let area = self.row_area(index);
            canvas.inside(area, |canvas| row.draw(canvas, area, index == self.selected));
        }
        if self.len > ROWS {
            let at =
                |row: usize| Area::BODY.top + (ROW_HEIGHT as usize * ROWS * row / self.len) as i32;
            let bar = Area::new(237, at(self.first) - 2, 239, at(self.first + ROWS) + 2);
            canvas.fill(bar.within(Area::BODY), palette::MUTED);
        }
        draw_hints(canvas, &[("A", "Play"), ("Y", "Next letter"), ("X", "Find, more")]);
    }

    fn draw_shelf(&self, canvas: &mut Canvas<'_>) {
        let middle = Area::HEADER.centre().y;
        canvas.fill(Area::HEADER, palette::BAR);
        icons::RIGHT.draw(canvas, Point::new(10, middle) * PIXEL, -6 * PIXEL, palette::MUTED);
        icons::RIGHT.draw(canvas, Point::new(150, middle) * PIXEL, 6 * PIXEL, palette::MUTED);
        canvas.centred(self.shelf, Point::new(80, middle), Font::BOLD, palette::FOCUS);
        let place = text!("{}/{}", self.selected + 1, self.len);
        let start = Point::new(BATTERY.left - 4 - Font::SMALL.width(&place), middle);
        canvas.text(&place, start, Font::SMALL, palette::MUTED);
    }
}
