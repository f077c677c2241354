//! Finding a game by its title: by typing, or by choosing a quarter of the alphabet again and again.

use core::ops::Range;

use heapless::Vec;

use super::shelf::Ticket;
use crate::graphics::{Area, Canvas, Font, PIXEL, Point, Rounded, palette};
use crate::hardware::{Button, Hardware};
use crate::pack::Pack;
use crate::screens::draw_heading;
use crate::shell::{Input, Shell};
use crate::stage::draw_hints;
use crate::{Screen, Status};

/// The button for each quarter, and the way that its arrow points.
const WAYS: [(Button, Point); 4] = [
    (Button::Up, Point::new(0, -1)),
    (Button::Left, Point::new(-1, 0)),
    (Button::Right, Point::new(1, 0)),
    (Button::Down, Point::new(0, 1)),
];
const ROW_HEIGHT: i32 = 50;

fn title<'a>(pack: Pack<'a>, ticket: &Ticket) -> &'a str {
    pack.get(ticket.index()).and_then(|entry| entry.label().ok()).map_or("", |label| label.title)
}

/// The first game whose title starts with `typed`, or else has a word that does.
pub fn spelt(pack: Pack<'_>, games: &[Ticket], typed: &str) -> Option<usize> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        text.chars()
            .filter(|letter| !letter.is_ascii() || letter.is_ascii_alphanumeric())
            .map(|it| it.to_ascii_lowercase())
    }
    let starts = |text: &str| letters(text).take(letters(typed).count()).eq(letters(typed));
    let first = games.iter().find(|ticket| starts(title(pack, ticket)));
    let inner =
        || games.iter().find(|ticket| title(pack, ticket).split([' ', '-', '(']).any(starts));
    first.or_else(inner).map(Ticket::index)
}

/// Gives the index in the pack of the game that is left. Five presses find one of 1,024.
pub async fn narrow(
    shell: &mut Shell<impl Hardware>,
    pack: Pack<'_>,
    games: &[Ticket],
) -> Option<usize> {
    let (mut wider, mut range) = (Vec::<Range<usize>, 8>::new(), 0..games.len());
    while range.len() > 1 {
        let quarters = [0, 1, 2, 3].map(|quarter| {
            let edge = |quarter: usize| range.start + (range.len() * quarter).div_ceil(4);
            edge(quarter)..edge(quarter + 1)
        });
        let ends = quarters.clone().map(|quarter| match &games[quarter] {
            [] => ["", ""],
            [only] => [title(pack, only), ""],
            [first, .., last] => [title(pack, first), title(pack, last)],
        });
        shell.paint(Area::SCREEN, &|canvas| draw(canvas, &ends));
        let firsts =
            text!("{:.14}|{:.14}|{:.14}|{:.14}", ends[0][0], ends[1][0], ends[2][0], ends[3][0]);
        shell.hardware.observe(&Status::new(Screen::Page, "Find", &firsts));
        range = loop {
            let chosen = match shell.input().await {
                Input::Press(Button::X) => return None,
                Input::Press(Button::B) => break wider.pop()?,
                Input::Press(button) => WAYS.iter().position(|way| way.0 == button),
                Input::Click(pixel) if !Area::BODY.contains(pixel) => return None,
                Input::Click(pixel) => Some(((pixel.y - Area::BODY.top) / ROW_HEIGHT) as usize),
                _ => None,
            };
            if let Some(quarter) =
                chosen.map(|row| quarters[row].clone()).filter(|it| !it.is_empty())
            {
                let _the_way_back_is_long_enough = wider.push(range);
                break quarter;
            }
        };
    }
    games.get(range.start).map(Ticket::index)
}

fn draw(canvas: &mut Canvas<'_>, ends: &[[&str; 2]; 4]) {
    draw_heading(canvas, "Where is its title?");
    canvas.fill(Area::BODY, palette::PANEL);
    for ((&[first, last], (_, way)), row) in ends.iter().zip(WAYS).zip(0..) {
        let top = Area::BODY.top + ROW_HEIGHT * row;
        let area = Area { top, bottom: top + ROW_HEIGHT, ..Area::BODY }.grown(-3);
        if first.is_empty() || !canvas.shows(area) {
            continue;
        }
        canvas.rounded(Rounded::over(area, 6), palette::TABLE);
        let (centre, along) = (Point::new(24, area.centre().y) * PIXEL, way * 8 * PIXEL);
        let across = Point::new(-along.y, along.x);
        canvas.polygon(
            &[centre + along, centre - along + across, centre - along - across],
            palette::FOCUS,
        );
        let line =
            |middle: i32| Area::new(46, top + middle - 10, area.right - 4, top + middle + 10);
        if last.is_empty() {
            canvas.fitted(first, line(25), Font::BOLD, palette::PAPER);
        } else {
            canvas.fitted(first, line(16), Font::BOLD, palette::PAPER);
            canvas.fitted(&text!("to {last}"), line(34), Font::BODY, palette::MUTED);
        }
    }
    draw_hints(canvas, &[("B", "Back"), ("X", "Close")]);
}
