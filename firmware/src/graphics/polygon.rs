//! Polygons and lines, sampled four times down each pixel and exactly across it.

use heapless::Vec;

use super::canvas::mix;
use super::{Area, Canvas, Colour, OPAQUE, PIXEL, Point};

/// The most corners of a polygon.
pub const MAX_CORNERS: usize = 40;

/// The most pixels across an outlined polygon.
const MASK: usize = 64;
/// The most rows of it that are outlined in one go.
const MASK_ROWS: usize = 18;

/// The side of a polygon, in samples down and 256ths of a fine unit across the clip.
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
            let x = ((top.x - clip.left * PIXEL) << 8) + slope * (first * 4 + 2 - top.y);
            Self { first, end, x, slope: slope * 4, winding }
        })
    }

    /// Notes where it crosses the samples above `end`, and gives the first and last such pixels.
    #[inline(always)]
    fn cross(&mut self, end: i32, steps: &mut [i16], most: i32) -> [usize; 2] {
        let (mut x, slope, winding) = (self.x, self.slope, self.winding);
        let place = |x: i32| (x >> 8).clamp(0, most);
        let first = place(x);
        for _ in self.first..end {
            let (pixel, part) = ((place(x) >> 4) as usize, (place(x) & 15) * winding);
            steps[pixel + 1] += part as i16;
            steps[pixel] += (winding * PIXEL - part) as i16;
            x += slope;
        }
        (self.first, self.x) = (end, x);
        [first, place(x - slope)].map(|place| (place >> 4) as usize)
    }
}

fn bounds(corners: &[Point]) -> Area {
    let areas = corners.iter().map(|&corner| Area::around(corner, Point::new(1, 1)));
    areas.reduce(Area::joined).unwrap_or(Area::new(0, 0, 0, 0))
}

/// Gives `paint` each row of a polygon inside `clip`: its `y`, its first `x`, and how the coverage
/// changes from each pixel to the next, which `paint` must pass to [`sweep`].
fn scan(corners: &[Point], clip: Area, paint: &mut dyn FnMut(i32, i32, &mut [i16])) {
    let mut sides = Vec::<Side, MAX_CORNERS>::new();
    let mut from = corners.last().copied().unwrap_or_default();
    for &to in corners.iter().take(MAX_CORNERS) {
        sides.extend(Side::new(core::mem::replace(&mut from, to), to, clip));
    }
    let width = (clip.right - clip.left) as usize;
    let mut steps = [0_i16; Area::SCREEN.right as usize + 4];
    for y in clip.top..clip.bottom {
        let (mut left, mut right) = (width, 0);
        for side in &mut sides {
            let end = side.end.min(y * 4 + 4);
            if side.first < end {
                let [one, other] = side.cross(end, &mut steps, width as i32 * PIXEL);
                (left, right) = (left.min(one).min(other), right.max(one).max(other));
            }
        }
        let end = (right + 1).min(width);
        if left < end {
            paint(y, clip.left + left as i32, &mut steps[left..end]);
        }
        (steps[end], steps[end + 1]) = (0, 0);
    }
}

/// Gives `put` each of `cells` with its opacity, and clears `steps` for the next row.
#[inline(always)]
fn sweep<T>(steps: &mut [i16], cells: &mut [T], put: impl Fn(&mut T, i32)) {
    let (mut coverage, mut opacity) = (0, 0);
    for (cell, step) in cells.iter_mut().zip(steps) {
        if *step != 0 {
            coverage += i32::from(core::mem::take(step));
            opacity = (coverage.abs() >> 1).min(OPAQUE);
        }
        put(cell, opacity);
    }
}

impl Canvas<'_> {
    pub fn polygon(&mut self, corners: &[Point], colour: Colour) {
        let clip = bounds(corners).within(self.clip());
        if clip.is_empty() {
            return;
        }
        scan(corners, clip, &mut |y, left, steps| {
            let row = self.row(y, left, left + steps.len() as i32);
            sweep(steps, row, |pixel, opacity| {
                *pixel = if opacity == OPAQUE { colour } else { mix(*pixel, colour, opacity) };
            });
        });
    }

    /// A small polygon with a line of one pixel round it.
    pub fn outlined(&mut self, corners: &[Point], fill: Colour, line: Colour) {
        let area = bounds(corners).grown(1).within(self.clip());
        let (right, rows) = (area.right.min(area.left + MASK as i32 - 2), MASK_ROWS - 2);
        for top in (area.top..area.bottom).step_by(rows).filter(|_| area.left < right) {
            let bottom = area.bottom.min(top + rows as i32);
            self.outline_part(corners, Area { top, bottom, right, ..area }, [fill, line]);
        }
    }

    fn outline_part(&mut self, corners: &[Point], area: Area, [fill, line]: [Colour; 2]) {
        let mut mask = [[0_u8; MASK]; MASK_ROWS];
        let masked = area.grown(1);
        scan(corners, masked, &mut |y, left, steps| {
            let row = &mut mask[(y - masked.top) as usize][(left - masked.left) as usize..];
            sweep(steps, row, |cell, opacity| *cell = opacity as u8);
        });
        for (y, rows) in (area.top..area.bottom).zip(mask.windows(3)) {
            for (pixel, x) in self.row(y, area.left, area.right).iter_mut().zip(1..MASK - 1) {
                let own = i32::from(rows[1][x]);
                if own == OPAQUE {
                    *pixel = fill;
                    continue;
                }
                let near = i32::from(rows[0][x] + rows[2][x] + rows[1][x - 1] + rows[1][x + 1]);
                if near > 0 {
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
