//! The dice, in the footer.

use core::fmt::Write;

use super::Stage;
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, Text, palette};
use crate::session::faces;

/// The pips of each face from 1 to 6, as bits of a grid of three by three.
const PIPS: [u16; 6] =
    [0b000_010_000, 0b100_000_001, 0b100_010_001, 0b101_000_101, 0b101_010_101, 0b101_101_101];

/// The moves of a double that is played twice.
const DOUBLE_MOVES: usize = 4;

impl Stage<'_> {
    /// Draws them leftwards from `right`, and gives where they end.
    pub(super) fn draw_dice(&self, canvas: &mut Canvas<'_>, mut right: i32) -> i32 {
        let Some(throws) = self.throws else { return right };
        let (position, is_tumbling) = (self.position(), self.tumble.is_some());
        let value = |index: usize| match self.tumble.zip(self.game.dice().nth(index)) {
            Some((beat, faces)) => {
                faces[(usize::from(beat) * (2 * index + 5) + index) % faces.len()]
            }
            None => position.dice().nth(index).unwrap_or(0),
        };
        let (dice, are_sticks) = (self.game.dice().count(), self.has_sticks());
        if let Some(worth) = self.worth((0..dice).map(value).sum()) {
            right -= 16;
            let centre = Point::new(right + 8, Area::FOOTER.centre().y);
            canvas.centred(&text!("{worth}"), centre, Font::BOLD, palette::PAPER);
        }
        let is_double = self.guide.doubles_twice && !is_tumbling && value(0) == value(1);
        let (shown, step) =
            (if is_double { DOUBLE_MOVES } else { dice }, if are_sticks { 7 } else { 18 });
        let left = right - step * shown as i32;
        for index in 0..shown {
            let (x, value) = (left + step * index as i32, value(index % dice));
            let area = Area::new(x, Area::FOOTER.top + 2, x + step - 2, Area::FOOTER.bottom - 2);
            let is_lit = match (are_sticks, is_double) {
                (true, _) => value == 1,
                (_, true) => index >= throws.moves.into(),
                _ => is_tumbling || value == 0 || position.unused_dice().nth(index) != Some(0),
            };
            let colour = if is_lit { palette::PAPER } else { palette::RAISED };
            canvas.rounded(Rounded::over(area, 3), colour);
            if !are_sticks {
                draw_face(canvas, area, value, palette::INK);
            }
        }
        throws.earlier.map_or(left, |outcome| self.draw_earlier(canvas, outcome, left - 3)) - 3
    }

    /// The other side's last throw, in the colour of its last moves.
    fn draw_earlier(&self, canvas: &mut Canvas<'_>, outcome: u32, right: i32) -> i32 {
        let values = || {
            self.game
                .dice()
                .zip(faces(&self.game, outcome))
                .map(|(die, face)| die[usize::from(face)])
        };
        let mut text = Text::default();
        let _too_long = match self.worth(values().sum()) {
            Some(worth) => write!(text, "{worth}"),
            None => values().try_for_each(|value| write!(text, "{value} ")),
        };
        let left = right - 6 - Font::SMALL.width(text.trim_end());
        let area = Area { left, right, ..Area::FOOTER.grown(-4) };
        canvas.rounded(Rounded::over(area, 3), palette::TRAIL);
        canvas.centred(text.trim_end(), area.centre(), Font::SMALL, palette::INK);
        left
    }

    fn has_sticks(&self) -> bool {
        self.game.dice().all(|faces| faces.iter().all(|face| matches!(face, 0 | 1)))
    }

    /// What a throw with this sum counts, unless its faces say so themselves.
    fn worth(&self, sum: i16) -> Option<i16> {
        let listed = self.guide.throws.get(sum as usize).map(|&worth| worth.into());
        listed.or(self.has_sticks().then_some(sum))
    }
}

fn draw_face(canvas: &mut Canvas<'_>, area: Area, value: i16, ink: Colour) {
    let Some(pips) = PIPS.get((value as usize).wrapping_sub(1)) else {
        return canvas.centred(&text!("{value}"), area.centre(), Font::SMALL, ink);
    };
    for pip in (0..9).filter(|pip| pips >> pip & 1 != 0) {
        let offset = Point::new(pip % 3 - 1, pip / 3 - 1) * (PIXEL * 9 / 2);
        canvas.disc(area.centre() * PIXEL + offset, PIXEL * 7 / 4, ink);
    }
}
