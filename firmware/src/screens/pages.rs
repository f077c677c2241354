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
            lines.extend([(line, Font::BODY, palette::PAPER)]);
            mark.offset = Some(text.len() - after.len());
        }
        Self { lines, next: None }
    }

    fn draw(&self, canvas: &mut Canvas<'_>) {
        canvas.fill(Area::BODY, palette::PANEL);
        for (&(line, font, colour), index) in self.lines.iter().zip(0..) {
            let middle = Area::BODY.top + 11 + LINE_HEIGHT * index;
            canvas.text(line, Point::new(MARGIN, middle), font, colour);
        }
    }
}

/// Shows `sections` a page at a time, until the player leaves.
pub async fn read(shell: &mut Shell<impl Hardware>, title: &str, sections: &[Section<'_>]) {
    let mut earlier = Vec::<Bookmark, MAX_PAGES>::new();
    let mut mark = Bookmark { section: 0, offset: None };
    loop {
        let page = Page::at(sections, mark);
        let next = page.next.filter(|_| !earlier.is_full());
        let hints: &[_] =
            if next.is_some() { &[("A", "More"), ("B", "Close")] } else { &[("A", "Close")] };
        shell.paint(Area::SCREEN, &|canvas| {
            page.draw(canvas);
            draw_heading(canvas, title);
            draw_hints(canvas, hints);
        });
        let (_, text) = sections.get(mark.section).copied().unwrap_or_default();
        let unread = text.trim().get(mark.offset.unwrap_or(0)..).unwrap_or_default();
        shell.hardware.observe(&Status::new(Screen::Page, title, unread));
        mark = loop {
            let input = shell.input().await;
            let goes_on = matches!(input, Input::Press(Button::A) | Input::Click(_));
            match (input, next) {
                (Input::Press(Button::B | Button::X), _) => return,
                (Input::Press(Button::Up | Button::Left), _) if !earlier.is_empty() => {
                    break earlier.pop().unwrap_or(mark);
                }
                (_, Some(next))
                    if goes_on || matches!(input, Input::Press(Button::Down | Button::Right)) =>
                {
                    earlier.extend([mark]);
                    break next;
                }
                _ if goes_on => return,
                _ => {}
            }
        };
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
