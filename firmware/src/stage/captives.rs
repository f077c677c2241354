//! The pieces that were captured, in the margin beside the board.

use heapless::Vec;
use pocketlud_engine::{Piece, Placed};

use super::site::draw_badge;
use super::{Stage, draw_sample};
use crate::graphics::{Area, Canvas, PIXEL, Point, palette};

/// The most kinds that are shown of each side.
const MAX_KINDS: usize = 5;
const PITCH: i32 = 19;
const MARGIN: Area = Area { left: 221, ..Area::BODY };

/// Each kind that has lost pieces, and how many.
pub type Captives = Vec<(Piece, u8), { 2 * MAX_KINDS }>;

impl Stage<'_> {
    pub(super) fn count_captives(&mut self) {
        self.captives.clear();
        for role in self.guide.cast.clone().filter(|_| self.guide.shows_captives) {
            let Some(piece) = Piece::new(role.piece.into()) else { continue };
            let left =
                self.position().piece_numbers().iter().filter(|&&it| it == role.piece).count();
            if let lost @ 1.. = usize::from(role.start).saturating_sub(left) {
                let _no_room_to_show_more = self.captives.push((piece, lost as u8));
            }
        }
    }

    /// Those that the near side took lie at the bottom.
    pub(super) fn draw_captives(&self, canvas: &mut Canvas<'_>) {
        if !self.camera.is_plain() || !canvas.shows(MARGIN) {
            return;
        }
        let mut rows = [0; 2];
        for &(piece, lost) in &self.captives {
            let owner = self.game.owner(piece).map_or(0, |owner| owner.index());
            let is_far = (self.scene.turned_for >> owner & 1 != 0) != self.camera.is_turned;
            let row = &mut rows[usize::from(is_far)];
            let offset = PITCH / 2 + 1 + PITCH * *row;
            let y = if is_far { MARGIN.bottom - offset } else { MARGIN.top + offset };
            *row += 1;
            if *row <= MAX_KINDS as i32 {
                let centre = Point::new(MARGIN.centre().x, y);
                let placed = Placed { piece: Some(piece), count: 1, state: 0, value: 0 };
                draw_sample(canvas, self.scene.look(placed), centre);
                if lost > 1 {
                    draw_badge(
                        canvas,
                        (centre + Point::new(6, 5)) * PIXEL,
                        lost.into(),
                        palette::INK,
                    );
                }
            }
        }
    }
}
