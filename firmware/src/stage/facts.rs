//! The facts of a game whose rules are logic, as text.

use super::Stage;
use crate::graphics::{Area, Canvas, Font, Point, palette};

const ROOM: Area = Area::BODY.grown(-5);
/// As many as a menu leaves in view, in large letters.
const FEW: usize = 8;

/// Facts in columns. Measuring their texts for each strip of the picture would take too long.
struct Columns {
    font: &'static Font,
    count: usize,
    row_height: i32,
    /// The facts on a page, and in all.
    page: usize,
    facts: usize,
}

impl Stage<'_> {
    /// Fills the body with a `page` of the facts that no board shows.
    #[inline(never)]
    pub fn draw_facts(&self, canvas: &mut Canvas<'_>, page: usize) {
        let columns = self.columns();
        let width = (ROOM.right - ROOM.left) / columns.count as i32;
        let (mut left, mut top) = (ROOM.left, ROOM.top);
        canvas.fill(Area::BODY, palette::PANEL);
        for fact in self.position().facts().skip(page * columns.page).take(columns.page) {
            let area = Area::new(left, top, left + width - 2, top + columns.row_height);
            canvas.squeezed(fact, area, columns.font, palette::PAPER);
            left += width;
            if left + width > ROOM.right {
                (left, top) = (ROOM.left, area.bottom);
            }
        }
        if self.has_facts_past(page) {
            canvas.text(
                "...",
                Point::new(ROOM.right - 8, ROOM.bottom - 2),
                Font::SMALL,
                palette::FOCUS,
            );
        }
    }

    pub fn has_facts_past(&self, page: usize) -> bool {
        let columns = self.columns();
        columns.facts > (page + 1) * columns.page
    }

    #[inline(never)]
    fn columns(&self) -> Columns {
        let tally =
            |(facts, longest): (usize, usize), fact: &str| (facts + 1, longest.max(fact.len()));
        let (facts, longest) = self.position().facts().fold((0, 0), tally);
        let (font, letter_width, row_height) =
            if facts > FEW { (Font::SMALL, 5, 11) } else { (Font::BODY, 7, 17) };
        let count = ((ROOM.right - ROOM.left) as usize / (letter_width * (longest + 1))).max(1);
        let rows = ((ROOM.bottom - ROOM.top) / row_height) as usize;
        Columns { font, count, row_height, page: count * rows, facts }
    }
}
