//! Choosing a game.

mod shelf;

use heapless::Vec;

use super::{cycle, draw_activity, settings};
use crate::graphics::{Area, Canvas, Font, PIXEL, Point, Rounded, icons, palette};
use crate::hardware::{Button, Hardware};
use crate::pack::{Entry, Family, Pack};
use crate::shell::{BATTERY, Input, Shell};
use crate::stage::draw_hints;
use crate::{Screen, Status};
use shelf::{Cards, SHELVES, emblem};

const ROWS: usize = 8;
const ROW_HEIGHT: i32 = 25;

/// The shelves of a pack. It keeps its place while a game is played.
pub struct Library<'a> {
    pack: Pack<'a>,
    shelf: usize,
    /// The selected game, by its index in the pack.
    game: Option<usize>,
    /// The place on the shelf of the top row.
    first: usize,
}

struct Row<'a> {
    title: &'a str,
    family: Family,
    /// A word after the title.
    tag: Option<&'static str>,
}

/// The part of a shelf that is on the screen.
struct View<'a> {
    shelf: &'static str,
    rows: Vec<Row<'a>, ROWS>,
    first: usize,
    selected: usize,
    len: usize,
}

impl<'a> Library<'a> {
    pub fn new(pack: Pack<'a>) -> Self {
        Self { pack, shelf: 0, game: None, first: 0 }
    }

    /// Runs until a game is chosen. The pack must have one.
    pub async fn browse(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        memory: &mut [u32],
    ) -> Entry<'a> {
        let mut cards = Cards::read(self.pack, shell.recent(), memory);
        let mut step = 1;
        loop {
            while cards.on(SHELVES[self.shelf]).is_empty() && !SHELVES[self.shelf].holds_all() {
                self.shelf = cycle(self.shelf, step, SHELVES.len());
            }
            match self.browse_shelf(shell, &mut cards).await {
                Ok(entry) => return entry,
                Err(turn) => step = turn,
            }
            (self.shelf, self.game, self.first) = (cycle(self.shelf, step, SHELVES.len()), None, 0);
        }
    }

    /// Gives the chosen game, or else the step to the next shelf.
    async fn browse_shelf(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        cards: &mut Cards<'_>,
    ) -> Result<Entry<'a>, isize> {
        let games = cards.on(SHELVES[self.shelf]);
        let mut selected =
            games.iter().position(|card| Some(card.index()) == self.game).unwrap_or(0);
        let mut painted = None;
        loop {
            self.first = self.first.clamp((selected + 1).saturating_sub(ROWS), selected);
            self.game = games.get(selected).map(|card| card.index());
            let entries =
                games.iter().skip(self.first).filter_map(|card| self.pack.get(card.index()));
            let rows = entries
                .take(ROWS)
                .map(|entry| Row::of(entry, shell.has_save(entry.key())))
                .collect();
            let shelf = SHELVES[self.shelf].name();
            let view = View { shelf, rows, first: self.first, selected, len: games.len() };
            view.paint(shell, painted.replace((self.first, selected)));

            let row_at = |pixel: Point| {
                let row = self.first + ((pixel.y - Area::BODY.top) / ROW_HEIGHT).max(0) as usize;
                Some(row).filter(|&row| Area::BODY.contains(pixel) && row < games.len())
            };
            let mut chosen = None;
            match shell.input().await {
                Input::Press(Button::Left) => return Err(-1),
                Input::Press(Button::Right) => return Err(1),
                Input::Click(pixel) if Area::HEADER.contains(pixel) => {
                    return Err(if pixel.x < Area::HEADER.centre().x / 2 { -1 } else { 1 });
                }
                Input::Press(Button::Up) => selected = cycle(selected, -1, games.len()),
                Input::Press(Button::Down) => selected = cycle(selected, 1, games.len()),
                Input::Press(Button::Y) => selected = shelf::next_letter(games, selected),
                Input::Press(Button::B) => selected = shelf::previous_letter(games, selected),
                Input::Hover(pixel) => selected = row_at(pixel).unwrap_or(selected),
                Input::Press(Button::A) => chosen = Some(selected),
                Input::Click(pixel) if Area::BODY.contains(pixel) => chosen = row_at(pixel),
                Input::Press(Button::X) | Input::Click(_) => {
                    settings::edit(shell, &|canvas| view.draw(canvas)).await;
                    painted = None;
                }
            }
            if let Some(entry) = chosen.and_then(|row| self.pack.get(games.get(row)?.index())) {
                self.game = Some(entry.index());
                shell.paint(Area::FOOTER, &|canvas| draw_activity(canvas, "Opening..."));
                return Ok(entry);
            }
        }
    }
}

impl<'a> Row<'a> {
    fn of(entry: Entry<'a>, is_saved: bool) -> Self {
        let label = entry.label().map(|label| (label.title, label.family));
        let (title, family) = label.unwrap_or(("A damaged game", Family::Other));
        let tag = is_saved.then_some("saved").or_else(|| entry.is_slow().then_some("slow"));
        Self { title, family, tag }
    }
}

impl View<'_> {
    /// Paints what differs from the view with this top row and selection.
    fn paint(&self, shell: &mut Shell<impl Hardware>, before: Option<(usize, usize)>) {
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

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.inside(Area::HEADER, |canvas| self.draw_shelf(canvas));
        canvas.fill(Area::BODY, palette::PANEL);
        for (row, index) in self.rows.iter().zip(self.first..) {
            let area = self.row_area(index);
            canvas.inside(area, |canvas| draw_row(canvas, row, area, index == self.selected));
        }
        if self.len > ROWS {
            let at =
                |row: usize| Area::BODY.top + (ROW_HEIGHT as usize * ROWS * row / self.len) as i32;
            let bar = Area::new(237, at(self.first) - 2, 239, at(self.first + ROWS) + 2);
            canvas.fill(bar.within(Area::BODY), palette::MUTED);
        }
        draw_hints(canvas, &[("A", "Play"), ("Y", "Next letter"), ("X", "Settings")]);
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

fn draw_row(canvas: &mut Canvas<'_>, row: &Row<'_>, area: Area, is_selected: bool) {
    let (icon, mut colour) = emblem(row.family);
    let (mut ink, middle) = (palette::PAPER, area.centre().y);
    if is_selected {
        let bar = Area { left: 3, right: 235, ..area.grown(-1) };
        canvas.rounded(Rounded::over(bar, 6), palette::FOCUS);
        (ink, colour) = (palette::INK, palette::INK);
    }
    icon.draw(canvas, Point::new(17, middle) * PIXEL, 8 * PIXEL, colour);
    let right = if row.tag.is_some() { 196 } else { 232 };
    canvas.fitted(row.title, Area { left: 32, right, ..area }, Font::BOLD, ink);
    if let Some(tag) = row.tag {
        let colour = if is_selected { ink } else { palette::MUTED };
        canvas.text(tag, Point::new(right + 2, middle), Font::SMALL, colour);
    }
}
