//! The facts of a game whose rules are logic, as text.

use super::Stage;
use crate::graphics::{Area, Canvas, Font, Point, palette};

const START: Point = Point::new(6, Area::BODY.top + 10);
const RIGHT: i32 = Area::BODY.right - 12;
const GAP: i32 = 9;
/// As many as a menu leaves in view, in large letters.
const FEW: usize = 10;

impl Stage<'_> {
    /// Fills the body with a `page` of the facts that no board shows, in two colours by turns.
    #[inline(never)]
    pub fn draw_facts(&self, canvas: &mut Canvas<'_>, page: usize) {
        let mut inks = [palette::PAPER, palette::TRAIL];
        canvas.fill(Area::BODY, palette::PANEL);
        let has_more = self.lay_out_facts(page, &mut |fact, pen, font| {
            canvas.text(fact, pen, font, inks[0]);
            inks.reverse();
        });
        if has_more {
            canvas.text(
                "...",
                Point::new(RIGHT, Area::BODY.bottom - 8),
                Font::SMALL,
                palette::FOCUS,
            );
        }
    }

    /// Visits each fact on a `page` with its place, and says whether another page follows.
    #[inline(never)]
    pub fn lay_out_facts(
        &self,
        mut page: usize,
        visit: &mut dyn FnMut(&str, Point, &Font),
    ) -> bool {
        let is_crowded = self.position().facts().nth(FEW).is_some();
        let (font, height) = if is_crowded { (Font::SMALL, 11) } else { (Font::BODY, 16) };
        let mut pen = START;
        for fact in self.position().facts() {
            let width = font.width(fact);
            if pen.x > START.x && pen.x + width > RIGHT {
                pen = Point::new(START.x, pen.y + height);
            }
            if pen.y > Area::BODY.bottom - height / 2 {
                let Some(left) = page.checked_sub(1) else { return true };
                (page, pen) = (left, START);
            }
            if page == 0 {
                visit(fact, pen, font);
            }
            pen.x += width + GAP;
        }
        false
    }
}
