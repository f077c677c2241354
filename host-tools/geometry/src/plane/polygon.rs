//! Closed outlines.

use super::{Bounds, Point, Segment, cyclic_pairs};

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

    /// Nudges each corner to the left of the way round, so that a clockwise
    /// outline takes in the points that lie on it.
    pub fn padded(&self) -> Self {
        const PADDING: f64 = 0.1;
        let count = self.0.len();
        let nudged = self.0.iter().enumerate().map(|(index, &corner)| {
            let (before, after) =
                (self.0[(index + count - 1) % count], self.0[(index + 1) % count]);
            let inwards =
                ((before - corner).unit() * PADDING + (after - corner).unit() * PADDING) / 2.0;
            if Segment(before, corner).turns_left(after) {
                corner + inwards
            } else {
                corner - inwards
            }
        });
        Self(nudged.collect())
    }
}
