//! Polygons and lines, sampled four times down each pixel and exactly across it.

use heapless::Vec;

use super::canvas::mix;
use super::{Area, Canvas, Colour, OPAQUE, PIXEL, Point};

/// The most corners of a polygon.
pub const MOST_CORNERS: usize = 40;

/// The most pixels across an outlined polygon.
const MASK: usize = 64;

/// The side of a polygon, in samples down and 256ths of a fine unit across.
struct Side {
    first: i32,
    end: i32,
    x: i32,
    slope: i32,
    winding: i32,
}

impl Side {
    fn new(from: Point, to: Point, clip: Area) -> Option<Self> {
        let (top, bottom, winding) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let first = ((top.y + 1) >> 2).max(clip.top * 4);
        let end = ((bottom.y + 1) >> 2).min(clip.bottom * 4);
        (first < end).then(|| {
            let slope = ((bottom.x - top.x) << 8) / (bottom.y - top.y);
            let x = (top.x << 8) + slope * (first * 4 + 2 - top.y);
            Self { first, end, x, slope: slope * 4, winding }
        })
    }
}

fn bounds(corners: &[Point]) -> Area {
    let areas = corners.iter().map(|&corner| Area::around(corner, Point::new(1, 1)));
    areas.reduce(Area::joined).unwrap_or(Area::new(0, 0, 0, 0))
}

/// Gives `paint` each row of a polygon inside `clip`: its `y`, its first `x` and its opacities.
fn scan(corners: &[Point], clip: Area, paint: &mut dyn FnMut(i32, i32, &[i16])) {
    let following = corners.iter().cycle().skip(1);
    let sides = corners.iter().zip(following).filter_map(|(&from, &to)| Side::new(from, to, clip));
    let mut sides: Vec<Side, MOST_CORNERS> = sides.take(MOST_CORNERS).collect();
    let width = (clip.right - clip.left) as usize;
    // How the coverage changes from each pixel to the next.
    let mut steps = [0_i16; Area::SCREEN.right as usize + 4];
    for y in clip.top..clip.bottom {
        let (mut left, mut right) = (width, 0);
        for side in &mut sides {
            while side.first < side.end.min(y * 4 + 4) {
                let x = ((side.x >> 8) - clip.left * PIXEL).clamp(0, width as i32 * PIXEL);
                let (pixel, part) = ((x >> 4) as usize, x & 15);
                steps[pixel] += (side.winding * (PIXEL - part)) as i16;
                steps[pixel + 1] += (side.winding * part) as i16;
                (left, right) = (left.min(pixel), right.max(pixel + 1));
                side.first += 1;
                side.x += side.slope;
            }
        }
        if left < right {
            let mut coverage = 0;
            for step in &mut steps[left..right] {
                coverage += *step;
                *step = (coverage.abs() >> 1).min(OPAQUE as i16);
            }
            paint(y, clip.left + left as i32, &steps[left..right.min(width)]);
            steps[left..=right].fill(0);
        }
    }
}

impl Canvas<'_> {
    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        let clip = bounds(corners).within(self.clip());
        if clip.is_empty() {
            return;
        }
        scan(corners, clip, &mut |y, left, opacities| {
            let row = self.row(y, left, left + opacities.len() as i32);
            for (pixel, &opacity) in row.iter_mut().zip(opacities) {
                let opacity = i32::from(opacity);
                *pixel = if opacity == OPAQUE { colour } else { mix(*pixel, colour, opacity) };
            }
        });
    }

    /// A small polygon with a line of one pixel round it.
    pub fn outlined(&mut self, corners: &[Point], fill: Colour, line: Colour) {
        let area = bounds(corners).grown(1).within(self.clip());
        let room = MASK as i32 - 2;
        let area = area.within(Area::new(area.left, area.top, area.left + room, area.top + room));
        if area.is_empty() {
            return;
        }
        let mut mask = [[0_u8; MASK]; MASK];
        let masked = area.grown(1);
        scan(corners, masked, &mut |y, left, opacities| {
            let row = &mut mask[(y - masked.top) as usize][(left - masked.left) as usize..];
            row.iter_mut().zip(opacities).for_each(|(cell, &opacity)| *cell = opacity as u8);
        });
        for (y, rows) in (area.top..area.bottom).zip(mask.windows(3)) {
            for (pixel, x) in self.row(y, area.left, area.right).iter_mut().zip(1..MASK - 1) {
                let own = i32::from(rows[1][x]);
                let near = i32::from(rows[0][x] + rows[2][x] + rows[1][x - 1] + rows[1][x + 1]);
                if own == OPAQUE {
                    *pixel = fill;
                } else if near > 0 {
                    *pixel = mix(mix(*pixel, line, near.min(OPAQUE)), fill, own);
                }
            }
        }
    }

    /// A straight line. Level and upright ones are moved onto whole pixels, to stay sharp.
    pub fn line(&mut self, from: Point, to: Point, width: i32, colour: Colour) {
        let (low, high) = (from.component_min(to), from.component_max(to));
        let start = Point::new((low.x - width / 2 + 8) >> 4, (low.y - width / 2 + 8) >> 4);
        let (along, pixels) = (to - from, ((width + 8) >> 4).max(1));
        let end = Point::new((high.x - width / 2 + 8) >> 4, (high.y - width / 2 + 8) >> 4);
        let area = Area::new(start.x, start.y, end.x + pixels, end.y + pixels);
        if along.x == 0 || along.y == 0 {
            self.fill(area, colour);
        } else if self.shows(area.grown(1)) {
            let side = Self::stretched(Point::new(-along.y, along.x), width / 2);
            self.polygon(&[from + side, to + side, to - side, from - side], colour);
        }
    }

    /// A vector in the same direction that is `length` long, to within 4%.
    pub fn stretched(vector: Point, length: i32) -> Point {
        let (x, y) = (vector.x.abs(), vector.y.abs());
        vector * length / ((x.max(y) * 123 + x.min(y) * 51) >> 7).max(1)
    }
}
