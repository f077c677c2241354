//! Rectangles of pixels.

use embedded_graphics::{prelude::*, primitives::Rectangle};

use super::PIXEL;

/// A rectangle of pixels, without its right and bottom edges. Unlike [`Rectangle`], it is cheap
/// enough to test for every site in every band.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Area {
    pub const SCREEN: Self = Self::new(0, 0, 240, 240);
    /// The bar along the top of every screen.
    pub const HEADER: Self = Self::new(0, 0, 240, 20);
    /// What lies between the bars.
    pub const BODY: Self = {
        let Rectangle { top_left: Point { x, y }, size } = crate::scene::WINDOW;
        Self::new(x, y, x + size.width as i32, y + size.height as i32)
    };
    /// The bar along the bottom of every screen.
    pub const FOOTER: Self = Self::new(0, 220, 240, 240);

    pub const fn new(left: i32, top: i32, right: i32, bottom: i32) -> Self {
        Self { left, top, right, bottom }
    }

    /// The pixels within `reach` of `centre`, both in fine units.
    #[inline]
    pub fn around(centre: Point, reach: Point) -> Self {
        let (low, high) = (centre - reach, centre + reach);
        Self::new(low.x >> 4, low.y >> 4, (high.x + PIXEL - 1) >> 4, (high.y + PIXEL - 1) >> 4)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.top < other.bottom
            && other.top < self.bottom
            && self.left < other.right
            && other.left < self.right
    }

    pub fn contains(self, pixel: Point) -> bool {
        (self.left..self.right).contains(&pixel.x) && (self.top..self.bottom).contains(&pixel.y)
    }

    pub fn is_empty(self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    pub fn within(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self::new(left, top, self.right.min(other.right), self.bottom.min(other.bottom))
    }

    /// The smallest area that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::new(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
    }

    #[inline]
    pub const fn grown(self, by: i32) -> Self {
        Self::new(self.left - by, self.top - by, self.right + by, self.bottom + by)
    }

    /// The middle, in pixels.
    pub const fn centre(self) -> Point {
        Point::new((self.left + self.right) / 2, (self.top + self.bottom) / 2)
    }
}

impl From<Rectangle> for Area {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        let end = top_left + size;
        Self::new(top_left.x, top_left.y, end.x, end.y)
    }
}

impl From<Area> for Rectangle {
    fn from(Area { left, top, right, bottom }: Area) -> Self {
        let size = Size::new((right - left).max(0) as u32, (bottom - top).max(0) as u32);
        Self::new(Point::new(left, top), size)
    }
}
