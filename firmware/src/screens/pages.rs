//! Text to read: a game's rules, or why something cannot be done.

use core::fmt::{Display, Write};

use heapless::{String, Vec};

use super::draw_heading;
use crate::graphics::{Area, Canvas, Colour, Font, Point, palette};
use crate::hardware::{Button, Hardware};
use crate::shell::{Input, Shell};
use crate::stage::draw_hints;
use crate::{Screen, Status};

const LINES: usize = 12;
const LINE_HEIGHT: i32 = 16;
const MARGIN: i32 = 7;
const MAX_PAGES: usize = 40;

/// A heading, which may be empty, and the text under it. Without text, neither is shown.
pub type Section<'t> = (&'t str, &'t str);

/// What is left to read.
#[derive(Clone, Copy)]
struct Bookmark {
    section: usize,
    /// The bytes of its text that are read, or `None` before its heading.
    offset: Option<usize>,
}

const START: Bookmark = Bookmark { section: 0, offset: None };

struct Page<'t> {
    lines: Vec<(&'t str, &'static Font, Colour), LINES>,
    next: Option<Bookmark>,
}

impl<'t> Page<'t> {
    fn at(sections: &[Section<'t>], mut mark: Bookmark) -> Self {
        let mut lines = Vec::new();
        while let Some(&(heading, text)) = sections.get(mark.section) {
            let text = text.trim();
            let rest = &text[mark.offset.unwrap_or(0)..];
            if rest.is_empty() {
                mark = Bookmark { section: mark.section + 1, offset: None };
                continue;
            }
            let needs_heading = mark.offset.is_none() && !heading.is_empty();
            if lines.len() + usize::from(needs_heading) >= LINES {
                return Self { lines, next: Some(mark) };
            }
            let (line, after) = Font::BODY.wrap(rest, Area::BODY.right - 2 * MARGIN);
            lines.extend(needs_heading.then_some((heading, Font::BOLD, palette::TRAIL)));
            // The gap between two paragraphs is of no use at the top.
            lines.extend((!line.is_empty() || !lines.is_empty()).then_some((
                line,
                Font::BODY,
                palette::PAPER,
            )));
            mark.offset = Some(text.len() - after.len());
        }
        Self { lines, next: None }
    }

    fn draw(&self, canvas: &mut Canvas<'_>, area: Area) {
        canvas.fill(area, palette::PANEL);
        for (&(line, font, colour), index) in self.lines.iter().zip(0..) {
            canvas.text(line, Point::new(MARGIN, area.top + 9 + LINE_HEIGHT * index), font, colour);
        }
    }
}

/// Fills `area`, which is as wide as the screen, with as much of `text` as it holds.
pub fn draw_text(canvas: &mut Canvas<'_>, text: &str, area: Area) {
    Page::at(&[("", text)], START).draw(canvas, area);
}

/// Which way the player leaves a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    Back,
    Forwards,
    Close,
}

/// Shows one page, which says `text`, and has others before and after it or not.
pub async fn show(
    shell: &mut Shell<impl Hardware>,
    title: &str,
    text: &str,
    [has_earlier, has_later]: [bool; 2],
    body: &dyn Fn(&mut Canvas<'_>),
) -> Leaf {
    let hints: &[_] = if has_later { &[("A", "More"), ("B", "Close")] } else { &[("A", "Close")] };
    shell.paint(Area::SCREEN, &|canvas| {
        canvas.inside(Area::BODY, body);
        draw_heading(canvas, title);
        draw_hints(canvas, hints);
    });
    shell.hardware.observe(&Status::new(Screen::Page, title, text));
    loop {
        match shell.input().await {
            Input::Press(Button::Up | Button::Left) if has_earlier => return Leaf::Back,
            Input::Press(Button::A | Button::Down | Button::Right) | Input::Click(_)
                if has_later =>
            {
                return Leaf::Forwards;
            }
            Input::Press(Button::A | Button::B | Button::X) | Input::Click(_) => {
                return Leaf::Close;
            }
            _ => {}
        }
    }
}

/// Shows `sections` a page at a time, until the player leaves.
pub async fn read(shell: &mut Shell<impl Hardware>, title: &str, sections: &[Section<'_>]) {
    leaf_through(shell, title, sections, [false; 2]).await;
}

/// The same, with other pages before and after these or not.
pub async fn leaf_through(
    shell: &mut Shell<impl Hardware>,
    title: &str,
    sections: &[Section<'_>],
    [has_earlier, has_later]: [bool; 2],
) -> Leaf {
    let (mut earlier, mut mark) = (Vec::<Bookmark, MAX_PAGES>::new(), START);
    loop {
        let page = Page::at(sections, mark);
        let next = page.next.filter(|_| !earlier.is_full());
        let (_, text) = sections.get(mark.section).copied().unwrap_or_default();
        let unread = text.trim().get(mark.offset.unwrap_or(0)..).unwrap_or_default();
        let ways = [has_earlier || !earlier.is_empty(), has_later || next.is_some()];
        let leaf = show(shell, title, unread, ways, &|canvas| page.draw(canvas, Area::BODY)).await;
        match (leaf, next) {
            (Leaf::Back, _) if !earlier.is_empty() => mark = earlier.pop().unwrap_or(mark),
            (Leaf::Forwards, Some(next)) => earlier.extend([core::mem::replace(&mut mark, next)]),
            _ => return leaf,
        }
    }
}

/// Shows `message`, which is worded as errors are, as a sentence.
pub async fn notice(shell: &mut Shell<impl Hardware>, title: &str, message: &dyn Display) {
    let mut sentence = String::<160>::new();
    let _too_long = write!(sentence, "{message}.");
    if let Some(initial) = sentence.get_mut(..1) {
        initial.make_ascii_uppercase();
    }
    log!("{=str}: {=str}", title, sentence.as_str());
    read(shell, title, &[("", &sentence)]).await;
}
