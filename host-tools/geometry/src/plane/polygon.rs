//! Closed outlines.

use super::{Bounds, NOISE, Point, cyclic_pairs};

/// How far the sides of a rectangle move when it is padded.
const PADDING: f64 = 0.05;

/// An outline by its corners.
#[derive(Clone, Debug)]
pub(crate) struct Polygon(pub Vec<Point>);

impl Polygon {
    pub fn bounds(&self) -> Bounds {
        Bounds::of(self.0.iter().copied())
    }

    pub fn is_clockwise(&self) -> bool {
        cyclic_pairs(&self.0).map(|(a, b)| a.cross(b)).sum::<f64>() < 0.0
    }

    /// Whether a ray westwards from `point` crosses the outline an odd number of times.
    pub fn contains(&self, point: Point) -> bool {
        let crosses = |&(a, b): &(Point, Point)| {
            (a.y < point.y) != (b.y < point.y)
                && b.x + (point.y - b.y) / (a.y - b.y) * (a.x - b.x) < point.x
        };
        cyclic_pairs(&self.0).filter(crosses).count() % 2 == 1
    }

    /// This outline moved a little to its left, so that a clockwise one takes in the points on it.
    pub fn padded(&self) -> Self {
        let mut headings: Vec<Point> = cyclic_pairs(&self.0).map(|(a, b)| (b - a).unit()).collect();
        headings.rotate_right(self.0.len().min(1));
        let moved = self.0.iter().zip(cyclic_pairs(&headings)).map(|(&corner, (into, out))| {
            corner + (out - into) * if into.cross(out) >= NOISE { PADDING } else { -PADDING }
        });
        Self(moved.collect())
    }
}
