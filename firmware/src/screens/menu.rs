//! A panel of rows to choose from, over whatever else the screen shows.

use heapless::Vec;

use super::cycle;
use crate::graphics::{Area, Canvas, Font, PIXEL, Point, Rounded, Text, icons, palette};
use crate::hardware::{Button, Hardware};
use crate::scene::Look;
use crate::shell::{Input, Shell};
use crate::stage::draw_sample;
use crate::{Screen, Status};

const ROW_HEIGHT: i32 = 22;
const MAX_ROWS: usize = 7;
/// The most rows of a menu that must leave half of the board in view.
const MAX_ROWS_ASIDE: usize = 4;
const MARGIN: i32 = 5;
const CORNER: i32 = 8;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub label: Text,
    /// A setting, which left and right change.
    pub value: Option<Text>,
    pub piece: Option<Look>,
}

impl Row {
    pub fn new(label: impl core::fmt::Display) -> Self {
        Self { label: Text::of(label), ..Self::default() }
    }

    pub fn setting(label: &str, value: impl core::fmt::Display) -> Self {
        Self { value: Some(Text::of(value)), ..Self::new(label) }
    }
}

/// What the player did with the selected row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    /// Selected it, in place of another.
    Moved,
    Chose,
    /// Changed its setting by a step, 1 or -1.
    Adjusted(isize),
    Cancelled,
}

pub struct Menu<'t> {
    title: &'t str,
    note: &'t str,
    pub selected: usize,
    len: usize,
    first: usize,
    visible: Vec<Row, MAX_ROWS>,
    /// The pixel row to stay clear of.
    avoids: Option<i32>,
    is_painted: bool,
}

impl<'t> Menu<'t> {
    pub fn new(title: &'t str, len: usize) -> Self {
        let visible = Vec::new();
        Self {
            title,
            note: "",
            selected: 0,
            len,
            first: 0,
            visible,
            avoids: None,
            is_painted: false,
        }
    }

    /// Adds a line under the title.
    pub fn set_note(&mut self, note: &'t str) {
        self.note = note;
    }

    /// Keeps to the half of the screen that `point`, in fine units, is not in.
    pub fn avoid(&mut self, point: Point) {
        self.avoids = Some(point.y / PIXEL);
    }

    /// Has the next [`ask`](Self::ask) paint what lies behind the menu too.
    pub fn invalidate(&mut self) {
        self.is_painted = false;
    }

    /// Asks for the rows that are in view. Call it before each [`ask`](Self::ask).
    // Inlined, its rows would stay on the stack while the menu is painted.
    #[inline(never)]
    pub fn fill(&mut self, row: impl FnMut(usize) -> Row) {
        let rows = self.len.min(if self.avoids.is_some() { MAX_ROWS_ASIDE } else { MAX_ROWS });
        self.first = self.first.clamp((self.selected + 1).saturating_sub(rows), self.selected);
        self.visible.clear();
        self.visible.extend((self.first..self.first + rows).map(row));
    }

    /// Paints the menu, and waits for the player to do something with it.
    pub async fn ask(
        &mut self,
        shell: &mut Shell<impl Hardware>,
        behind: &dyn Fn(&mut Canvas<'_>),
        board: Status<'_>,
    ) -> Answer {
        if core::mem::replace(&mut self.is_painted, true) {
            shell.paint(self.rows_area(), &|canvas| self.draw_rows(canvas));
        } else {
            shell.paint(Area::SCREEN, &|canvas| {
                let area = self.area();
                let hidden = Area { top: area.top + CORNER, bottom: area.bottom - CORNER, ..area };
                canvas.outside(hidden, behind);
                self.draw(canvas);
            });
        }
        let row = self.visible.get(self.selected - self.first).cloned().unwrap_or_default();
        let text =
            row.value.as_ref().map_or(row.label.clone(), |value| text!("{}: {value}", row.label));
        let (screen, title, cursor) = (Screen::Menu, self.title, Some(self.selected));
        shell.hardware.observe(&Status { screen, title, text: &text, cursor, ..board });
        loop {
            if let Some(answer) = self.answer(shell.input().await) {
                return answer;
            }
        }
    }

    fn answer(&mut self, input: Input) -> Option<Answer> {
        let before = self.selected;
        match input {
            Input::Press(Button::B | Button::X) => return Some(Answer::Cancelled),
            Input::Click(pixel) if !self.area().contains(pixel) => return Some(Answer::Cancelled),
            Input::Press(Button::Up) => self.selected = cycle(before, -1, self.len),
            Input::Press(Button::Down | Button::Y) => self.selected = cycle(before, 1, self.len),
            Input::Letter(_) => {}
            Input::Hover(pixel) => self.selected = self.row_at(pixel)?,
            Input::Click(pixel) => return self.row_at(pixel).map(|row| self.choose(row)),
            Input::Press(Button::A) => return Some(self.choose(before)),
            Input::Press(Button::Left) => return self.is_setting().then_some(Answer::Adjusted(-1)),
            Input::Press(Button::Right) => return self.is_setting().then_some(Answer::Adjusted(1)),
        }
        (self.selected != before).then_some(Answer::Moved)
    }

    fn choose(&mut self, row: usize) -> Answer {
        self.selected = row;
        if self.is_setting() { Answer::Adjusted(1) } else { Answer::Chose }
    }

    fn is_setting(&self) -> bool {
        self.visible.get(self.selected - self.first).is_some_and(|row| row.value.is_some())
    }

    fn row_at(&self, pixel: Point) -> Option<usize> {
        let rows = self.rows_area();
        rows.contains(pixel).then(|| self.first + ((pixel.y - rows.top) / ROW_HEIGHT) as usize)
    }

    fn heading_height(&self) -> i32 {
        if self.note.is_empty() { 24 } else { 42 }
    }

    fn area(&self) -> Area {
        let height = self.heading_height() + ROW_HEIGHT * self.visible.len() as i32 + MARGIN;
        let top = match self.avoids {
            None => Area::BODY.centre().y - height / 2,
            Some(y) if y > Area::BODY.centre().y => Area::BODY.top + 2,
            Some(_) => Area::BODY.bottom - 2 - height,
        };
        Area::new(20, top, 220, top + height)
    }

    fn rows_area(&self) -> Area {
        let area = self.area();
        Area { top: area.top + self.heading_height(), ..area.grown(-MARGIN) }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        let area = self.area();
        canvas.rounded(Rounded::over(area.grown(1), CORNER + 1), palette::MUTED);
        canvas.rounded(Rounded::over(area, CORNER), palette::PANEL);
        let line = |top: i32| Area::new(area.left + 11, top, area.right - 6, top + 20);
        canvas.fitted(self.title, line(area.top + 3), Font::BOLD, palette::FOCUS);
        canvas.squeezed(self.note, line(area.top + 21), Font::BODY, palette::MUTED);
        self.draw_rows(canvas);
    }

    fn draw_rows(&self, canvas: &mut Canvas<'_>) {
        let mut area = self.rows_area();
        canvas.fill(area, palette::PANEL);
        if self.len > self.visible.len() {
            let at =
                |row: usize| area.top + (area.bottom - area.top) * row as i32 / self.len as i32;
            let (top, bottom) = (at(self.first), at(self.first + self.visible.len()));
            canvas.fill(Area::new(area.right - 2, top, area.right, bottom), palette::MUTED);
            area.right -= 4;
        }
        for (row, index) in self.visible.iter().zip(0..) {
            let top = area.top + ROW_HEIGHT * index;
            let is_selected = self.first + index as usize == self.selected;
            let area = Area { top, bottom: top + ROW_HEIGHT, ..area };
            canvas.inside(area, |canvas| draw_row(canvas, row, area, is_selected));
        }
    }
}

fn draw_row(canvas: &mut Canvas<'_>, row: &Row, area: Area, is_selected: bool) {
    let ink = if is_selected { palette::INK } else { palette::PAPER };
    if is_selected {
        canvas.rounded(Rounded::over(area, 5), palette::FOCUS);
    }
    let middle = area.centre().y;
    let mut room = Area { left: area.left + 6, right: area.right - 4, ..area };
    if let Some(look) = row.piece {
        draw_sample(canvas, look, Point::new(room.left + 8, middle));
        room.left += 22;
    }
    if let Some(value) = &row.value {
        let left = room.right - 11 - Font::BODY.width(value);
        canvas.text(value, Point::new(left, middle), Font::BODY, ink);
        if is_selected {
            icons::RIGHT.draw(canvas, Point::new(room.right - 4, middle) * PIXEL, 5 * PIXEL, ink);
            icons::RIGHT.draw(canvas, Point::new(left - 7, middle) * PIXEL, -5 * PIXEL, ink);
        }
        room.right = left - 12;
    }
    canvas.squeezed(&row.label, room, Font::BOLD, ink);
}
