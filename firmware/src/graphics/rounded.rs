//! Discs, rings and rectangles with round corners.

use super::canvas::{cover, mix};
use super::{Area, Canvas, Colour, OPAQUE, PIXEL, Point};

const HALF_PIXEL: i32 = PIXEL / 2;

/// Keeps the squares of distances inside an `i32`.
const LARGEST_CORNER: i32 = 500 * PIXEL;

/// A rectangle with round corners, in fine units.
#[derive(Clone, Copy, Debug)]
pub struct Rounded {
    pub centre: Point,
    /// Half of the width and of the height.
    pub half: Point,
    pub corner: i32,
}

impl Rounded {
    pub const fn disc(centre: Point, radius: i32) -> Self {
        Self::square(centre, radius, radius)
    }

    pub const fn square(centre: Point, half: i32, corner: i32) -> Self {
        Self { centre, half: Point::new(half, half), corner }
    }

    /// An area, with corners whose radius is `corner` pixels.
    pub const fn over(Area { left, top, right, bottom }: Area, corner: i32) -> Self {
        let centre = Point::new((left + right) * HALF_PIXEL, (top + bottom) * HALF_PIXEL);
        let half = Point::new((right - left) * HALF_PIXEL, (bottom - top) * HALF_PIXEL);
        Self { centre, half, corner: corner * PIXEL }
    }

    pub const fn grown(self, by: i32) -> Self {
        let half = Point::new(self.half.x + by, self.half.y + by);
        Self { centre: self.centre, half, corner: self.corner + by }
    }
}

/// How much of a pixel a circle covers, from the square of their distance, with no root.
#[derive(Clone, Copy)]
struct Rim {
    inside: i32,
    outside: i32,
    reciprocal: i32,
}

impl Rim {
    fn new(radius: i32) -> Self {
        let radius = radius.max(HALF_PIXEL);
        let (inside, outside) = ((radius - HALF_PIXEL).pow(2), (radius + HALF_PIXEL).pow(2));
        Self { inside, outside, reciprocal: (1 << 16) / radius }
    }

    #[inline(always)]
    fn coverage(self, squared: i32) -> i32 {
        if squared <= self.inside {
            OPAQUE
        } else {
            ((self.outside - squared).max(0) * self.reciprocal) >> 16
        }
    }
}

impl Canvas<'_> {
    pub fn disc(&mut self, centre: Point, radius: i32, colour: Colour) {
        self.rounded(Rounded::disc(centre, radius), colour);
    }

    pub fn rounded(&mut self, shape: Rounded, colour: Colour) {
        self.shade(shape, None, colour, OPAQUE);
    }

    /// Lays `colour` thinly over what is there.
    pub fn tint(&mut self, shape: Rounded, colour: Colour, opacity: i32) {
        self.shade(shape, None, colour, opacity);
    }

    /// A band of `width` along the inside of the edge.
    pub fn ring(&mut self, shape: Rounded, width: i32, colour: Colour) {
        let corner = shape.corner.max(width + HALF_PIXEL);
        self.shade(Rounded { corner, ..shape }, Some(width), colour, OPAQUE);
    }

    fn shade(&mut self, shape: Rounded, ring: Option<i32>, colour: Colour, opacity: i32) {
        let Rounded { centre, half, corner } = shape;
        let area = Area::around(centre, half).within(self.clip());
        if area.is_empty() {
            return;
        }
        let corner = corner.min(half.x).min(half.y).clamp(HALF_PIXEL, LARGEST_CORNER);
        let hole = ring.map(|width| Rim::new(corner - width));
        let brush = Brush { outer: Rim::new(corner), hole, colour, opacity };
        let beyond = |pixel: i32, centre: i32, half: i32| {
            (pixel * PIXEL + HALF_PIXEL - centre).abs() - (half - corner)
        };
        let [left, right] = [area.left, area.right - 1].map(|x| beyond(x, centre.x, half.x));
        let middle = ((centre.x + HALF_PIXEL) >> 4).clamp(area.left, area.right) - area.left;
        for y in area.top..area.bottom {
            let down = beyond(y, centre.y, half.y).max(0).pow(2);
            let row = self.row(y, area.left, area.right);
            let (first, second) = row.split_at_mut(middle as usize);
            let start = brush.curve(first.iter_mut(), left, down);
            let end = (area.right - area.left) as usize
                - brush.curve(second.iter_mut().rev(), right, down);
            cover(&mut row[start..end], colour, brush.opacity(down));
        }
    }
}

/// What a shape is painted with, and the circles that round its corners.
struct Brush {
    outer: Rim,
    hole: Option<Rim>,
    colour: Colour,
    opacity: i32,
}

impl Brush {
    /// By the square of the distance from a corner's centre.
    #[inline(always)]
    fn opacity(&self, squared: i32) -> i32 {
        let hole = self.hole.map_or(0, |hole| hole.coverage(squared));
        ((self.outer.coverage(squared) - hole).max(0) * self.opacity) >> 5
    }

    /// Blends half of a row from its end, for as far as the pixels differ, and says how far that
    /// is. The first lies `across` from the corner's centre, and the row the root of `down`.
    #[inline(never)]
    fn curve<'p>(
        &self,
        pixels: impl Iterator<Item = &'p mut Colour>,
        mut across: i32,
        down: i32,
    ) -> usize {
        let (outside, inside) = (self.outer.outside, self.hole.unwrap_or(self.outer).inside);
        let start = across;
        for pixel in pixels {
            let squared = down + across * across;
            if across <= 0 || squared <= inside {
                break;
            }
            if squared < outside {
                *pixel = mix(*pixel, self.colour, self.opacity(squared));
            }
            across -= PIXEL;
        }
        ((start - across) >> 4) as usize
    }
}
