//! The players above the board, and the prompt below it.

use pocketlud_engine::Seat;

use super::{Stage, Stop, draw_sample};
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, Text, icons, palette};
use crate::shell::BATTERY;

/// The button for moves that have no site.
pub const OTHER_MOVES: Area = Area { left: 192, ..Area::FOOTER };

/// The letter of a button, and what it does.
pub type Hint = (&'static str, &'static str);

/// Fills the footer with what the buttons do.
pub fn draw_hints(canvas: &mut Canvas<'_>, hints: &[Hint]) {
    canvas.inside(Area::FOOTER, |canvas| {
        canvas.fill(Area::FOOTER, palette::BAR);
        hints.iter().fold(5, |left, &hint| draw_hint(canvas, hint, left) + 9);
    });
}

/// Gives where it ends.
fn draw_hint(canvas: &mut Canvas<'_>, (button, action): Hint, left: i32) -> i32 {
    let centre = Point::new(left + 7, Area::FOOTER.centre().y);
    canvas.disc(centre * PIXEL, 7 * PIXEL, palette::RAISED);
    canvas.centred(button, centre, Font::SMALL, palette::PAPER);
    canvas.text(action, centre + Point::new(10, 0), Font::SMALL, palette::MUTED);
    left + 17 + Font::SMALL.width(action)
}

/// Writes against the right of `area`, and gives where it starts.
fn draw_number(
    canvas: &mut Canvas<'_>,
    text: &str,
    area: Area,
    font: &Font,
    colour: Colour,
) -> i32 {
    let left = area.right - font.width(text);
    canvas.text(text, Point::new(left, area.centre().y), font, colour);
    left
}

impl Stage<'_> {
    /// What to call whoever holds `seat`.
    pub fn player_name(&self, seat: Seat) -> Text {
        let is_person = self.people >> self.position().agent(seat).index() & 1 != 0;
        match (self.people.count_ones(), is_person) {
            (1, true) => text!("You"),
            (1, false) if self.game.players() == 2 => text!("Computer"),
            _ => Text::of(self.scene.side_name(seat)),
        }
    }

    /// What the end rule counts for `seat`, and how far it has to go in a race.
    fn tally(&self, seat: Seat) -> (Option<Text>, Option<i32>) {
        let (game, position) = (&self.game, self.position());
        let score = || Some(text!("{}", position.score(seat)));
        // Many games count only at their end, and noughts until then would mislead.
        let has_scores = game.seats().any(|seat| position.score(seat) != 0);
        let tally = self.guide.tallies.clone().nth(seat.index());
        if let Some(won) = position.match_score(seat) {
            let points = position.score(seat);
            let text = if has_scores { text!("{won} ({points})") } else { text!("{won}") };
            let tally = tally.filter(|_| game.players() <= 2);
            return (Some(text), tally.and_then(|tally| tally.distance(game, position, seat)));
        }
        let Some(tally) = tally.filter(|_| !has_scores || position.ending().is_none()) else {
            return (score().filter(|_| has_scores), None);
        };
        let count = tally.measure.of(game, position, seat).map(|count| match tally.target {
            target if target == 0 || game.players() > 4 => text!("{count}"),
            target => text!("{count}/{target}"),
        });
        (count.or_else(|| score().filter(|_| has_scores)), tally.distance(game, position, seat))
    }

    pub(super) fn draw_players(&self, canvas: &mut Canvas<'_>) {
        canvas.fill(Area::HEADER, palette::BAR);
        let (position, players) = (self.position(), self.game.players() as i32);
        let width = BATTERY.left / players.max(2);
        for (seat, index) in self.game.seats().zip(0..) {
            let mut chip = Area::new(index * width + 1, 1, (index + 1) * width - 1, 19);
            let is_moving = self.chooser.or(position.ending().is_none().then(|| position.mover()))
                == Some(seat);
            let ink = if is_moving { palette::PAPER } else { palette::MUTED };
            if is_moving {
                canvas.rounded(Rounded::over(chip, 5), palette::RAISED);
            }
            draw_sample(canvas, self.scene.side(seat), Point::new(chip.left + 9, chip.centre().y));
            (chip.left, chip.right) = (chip.left + 20, chip.right - 2);
            let font = if players > 2 { Font::SMALL } else { Font::BOLD };
            let (tally, distance) = self.tally(seat);
            if let Some(tally) = tally.filter(|_| players <= 2 || distance.is_none()) {
                chip.right = draw_number(canvas, &tally, chip, font, palette::FOCUS) - 5;
            }
            if let Some(distance) = distance {
                let left = draw_number(canvas, &text!("{distance}"), chip, Font::SMALL, ink);
                let flag = Point::new(left - 5, chip.centre().y) * PIXEL;
                if left - 8 >= chip.left {
                    icons::FLAG.draw(canvas, flag, 5 * PIXEL, palette::TRAIL);
                }
                chip.right = left - 12;
            }
            let (name, room) = (self.player_name(seat), Area { right: chip.right + 3, ..chip });
            let fits = |name: &str| Font::SMALL.width(name) <= room.right - room.left;
            let name = if &*name == "Computer" && !fits(&name) { "CPU" } else { &name };
            if fits(name) || players <= 2 && distance.is_none() {
                canvas.squeezed(name, room, font, ink);
            }
        }
    }

    pub(super) fn draw_footer(&self, canvas: &mut Canvas<'_>) {
        canvas.fill(Area::FOOTER, palette::BAR);
        let mut right = Area::FOOTER.right - 2;
        if let Some(label) = self.other_moves {
            let is_focus = self.cursor == Some(Stop::OtherMoves);
            let colour = if is_focus { palette::FOCUS } else { palette::RAISED };
            canvas.rounded(Rounded::over(OTHER_MOVES.grown(-1), 6), colour);
            canvas.centred(label, OTHER_MOVES.centre(), Font::BOLD, palette::against(colour));
            right = OTHER_MOVES.left - 2;
        }
        right = self.draw_dice(canvas, right);
        if let Some(Stop::Site(site)) = self.cursor {
            let (name, room) = (self.guide.coordinates_of(site), Area { right, ..Area::FOOTER });
            right = draw_number(canvas, name, room, Font::SMALL, palette::FOCUS) - 3;
        }
        let room = Area { left: 5, right, ..Area::FOOTER };
        let spare = room.right - room.left - Font::BODY.width(&self.prompt);
        canvas.squeezed(&self.prompt, room, Font::BODY, palette::PAPER);
        let width = 20 + Font::SMALL.width(self.hint.1);
        if spare >= width + 4 {
            draw_hint(canvas, self.hint, right - width);
        }
    }
}
