//! Zooming, scrolling and turning the board.

use crate::graphics::{Area, Canvas, PIXEL, Point, palette};
use crate::scene::{MAX_ZOOM, Spot};

const MIDDLE: Point = Point::new(Area::BODY.centre().x * PIXEL, Area::BODY.centre().y * PIXEL);
/// Half the size of the view, in pixels.
const REACH: Point = Point::new(Area::BODY.right / 2, (Area::BODY.bottom - Area::BODY.top) / 2);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Camera {
    zoom: i32,
    /// What a length is multiplied by, in quarters.
    quarters: i32,
    pub is_turned: bool,
    /// How far the view is from the middle of the board, in pixels.
    scroll: Point,
}

impl Default for Camera {
    fn default() -> Self {
        Self { zoom: 1, quarters: 4, is_turned: false, scroll: Point::zero() }
    }
}

impl Camera {
    /// Whether the board is as the host laid it out.
    pub fn is_plain(&self) -> bool {
        self.quarters == 4
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1
    }

    pub fn set_zoom(&mut self, zoom: u8) {
        (self.zoom, self.scroll) = (zoom.clamp(1, MAX_ZOOM).into(), Point::zero());
        self.quarters = 4 * self.zoom;
    }

    /// Shrinks the view by a quarter, towards the top, to leave room for a caption.
    pub fn shrink(&mut self) {
        self.quarters = 3 * self.zoom;
        self.scroll = self.scroll * 3 / 4 + Point::new(0, REACH.y / 4);
    }

    #[inline]
    pub fn scaled(&self, length: i32) -> i32 {
        (length * self.quarters) >> 2
    }

    /// Where a spot of the scene is on the screen, in fine units.
    #[inline]
    pub fn project(&self, spot: Spot) -> Point {
        MIDDLE + self.orient(spot.point() - MIDDLE) - self.scroll * PIXEL
    }

    /// An offset in the scene as one on the screen.
    #[inline]
    pub fn orient(&self, offset: Point) -> Point {
        let offset = Point::new(self.scaled(offset.x), self.scaled(offset.y));
        if self.is_turned { -offset } else { offset }
    }

    #[inline]
    pub fn enlarge(&self, size: Spot) -> Point {
        Point::new(self.scaled(size.point().x), self.scaled(size.point().y))
    }

    /// Centres the view on a point of the screen if that is near an edge. Says whether it moved.
    pub fn follow(&mut self, point: Point) -> bool {
        let (offset, before) = ((point - MIDDLE) / PIXEL, self.scroll);
        let scrolled = |scroll: i32, offset: i32, reach: i32| {
            let most = reach * (self.zoom - 1);
            if offset.abs() > reach * 2 / 3 { (scroll + offset).clamp(-most, most) } else { scroll }
        };
        self.scroll = Point::new(
            scrolled(before.x, offset.x, REACH.x),
            scrolled(before.y, offset.y, REACH.y),
        );
        self.scroll != before
    }

    pub fn draw_scroll_bars(&self, canvas: &mut Canvas<'_>) {
        if self.is_zoomed() && self.quarters == 4 * self.zoom {
            let middle = Area::BODY.centre() + self.scroll / self.zoom;
            let (low, high) = (middle - REACH / self.zoom, middle + REACH / self.zoom);
            let Area { right, bottom, .. } = Area::BODY;
            for bar in [
                Area::new(low.x, bottom - 2, high.x, bottom),
                Area::new(right - 2, low.y, right, high.y),
            ] {
                canvas.fill(bar.grown(1), palette::INK);
                canvas.fill(bar, palette::PAPER);
            }
        }
    }
}
