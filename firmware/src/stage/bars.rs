//! The players above the board, and the prompt below it.

use pocketlud_engine::Seat;

use super::{Stage, Stop, draw_sample};
use crate::graphics::{Area, Canvas, Font, PIXEL, Point, Rounded, Text, palette};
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

    pub(super) fn draw_players(&self, canvas: &mut Canvas<'_>) {
        canvas.fill(Area::HEADER, palette::BAR);
        let (position, players) = (self.position(), self.game.players() as i32);
        // Many games count only at their end, and noughts until then would mislead.
        let has_scores = self.game.seats().any(|seat| position.score(seat) != 0);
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
            if has_scores {
                let score = text!("{}", position.score(seat));
                chip.right -= font.width(&score);
                canvas.text(&score, Point::new(chip.right, chip.centre().y), font, palette::FOCUS);
                chip.right -= 6;
            }
            let name = self.player_name(seat);
            if players <= 2 || font.width(&name) <= chip.right - chip.left + 3 {
                canvas.squeezed(&name, Area { right: chip.right + 3, ..chip }, font, ink);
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
        let room = Area { left: 5, right, ..Area::FOOTER };
        let spare = room.right - room.left - Font::BODY.width(&self.prompt);
        canvas.squeezed(&self.prompt, room, Font::BODY, palette::PAPER);
        let width = 20 + Font::SMALL.width(self.hint.1);
        if spare >= width + 4 {
            draw_hint(canvas, self.hint, right - width);
        }
    }
}
