//! The dice, in the footer.

use super::Stage;
use crate::graphics::{Area, Canvas, Colour, Font, PIXEL, Point, Rounded, palette};

/// The pips of each face from 1 to 6, as bits of a grid of three by three.
const PIPS: [u16; 6] =
    [0b000_010_000, 0b100_000_001, 0b100_010_001, 0b101_000_101, 0b101_010_101, 0b101_101_101];

impl Stage<'_> {
    /// Draws them leftwards from `right`, and gives where they end.
    pub(super) fn draw_dice(&self, canvas: &mut Canvas<'_>, right: i32) -> i32 {
        if !self.shows_dice || self.game.dice().next().is_none() {
            return right;
        }
        let position = self.position();
        let are_sticks =
            self.game.dice().all(|faces| faces.iter().all(|face| matches!(face, 0 | 1)));
        let (step, total) = if are_sticks { (7, 14) } else { (18, 0) };
        let left = right - total - step * self.game.dice().count() as i32;
        let (mut x, mut sum) = (left, 0);
        for (index, (faces, unused)) in self.game.dice().zip(position.unused_dice()).enumerate() {
            let value = match self.tumble {
                Some(beat) => faces[(usize::from(beat) * (2 * index + 5) + index) % faces.len()],
                None => position.dice().nth(index).unwrap_or(0),
            };
            let area = Area::new(x, Area::FOOTER.top + 2, x + step - 2, Area::FOOTER.bottom - 2);
            let is_lit = if are_sticks {
                value == 1
            } else {
                unused != 0 || value == 0 || self.tumble.is_some()
            };
            let colour = if is_lit { palette::PAPER } else { palette::RAISED };
            canvas.rounded(Rounded::over(area, 3), colour);
            if !are_sticks {
                draw_face(canvas, area, value, palette::INK);
            }
            (x, sum) = (x + step, sum + value.min(1));
        }
        if are_sticks {
            let centre = Area { left: x, right, ..Area::FOOTER }.centre();
            canvas.centred(&text!("{sum}"), centre, Font::BOLD, palette::PAPER);
        }
        left - 3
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
