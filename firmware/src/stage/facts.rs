//! The facts of a game whose rules are logic, as text.

use super::Stage;
use crate::graphics::{Area, Canvas, Font, Point, palette};

const MARGIN: i32 = 6;
const GAP: i32 = 9;
/// As many as a menu leaves in view, in large letters.
const FEW: usize = 10;

impl Stage<'_> {
    /// Fills the body with the facts that no board shows, one after another in two colours.
    #[inline(never)]
    pub fn draw_facts(&self, canvas: &mut Canvas<'_>) {
        let position = self.position();
        let is_crowded = position.facts().nth(FEW).is_some();
        let (font, height) = if is_crowded { (Font::SMALL, 11) } else { (Font::BODY, 16) };
        let mut pen = Point::new(MARGIN, Area::BODY.top + 10);
        canvas.fill(Area::BODY, palette::PANEL);
        for (index, fact) in position.facts().enumerate() {
            let width = font.width(fact);
            if pen.x > MARGIN && pen.x + width > Area::BODY.right - 2 * MARGIN {
                pen = Point::new(MARGIN, pen.y + height);
            }
            if pen.y > Area::BODY.bottom - height / 2 {
                let end = Point::new(Area::BODY.right - 2 * MARGIN, pen.y - height);
                return canvas.text("...", end, font, palette::FOCUS);
            }
            if pen.y - height > canvas.clip().bottom {
                return;
            }
            canvas.text(
                fact,
                pen,
                font,
                if index % 2 == 0 { palette::PAPER } else { palette::TRAIL },
            );
            pen.x += width + GAP;
        }
    }
}
