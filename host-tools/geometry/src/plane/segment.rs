//! Straight lines between two points.

use super::{Bounds, NOISE, Point};

/// The line from one point to another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Segment(pub Point, pub Point);

impl Segment {
    pub fn vector(self) -> Point {
        self.1 - self.0
    }

    pub fn bounds(self) -> Bounds {
        Bounds::of([self.0, self.1])
    }

    /// How far `point` is from this line, taken to go on for ever.
    pub fn offset(self, point: Point) -> f64 {
        let (along, out) = (self.vector(), point - self.0);
        if along.x.abs() + along.y.abs() < NOISE {
            return out.length();
        }
        (along.cross(out).powi(2) / along.dot(along)).sqrt()
    }

    /// Whether a walk along this line and on to `next` turns left.
    pub fn turns_left(self, next: Point) -> bool {
        self.vector().cross(next - self.0) >= NOISE
    }

    /// Where two lines cross, if that is at least the share `margin` of each from its ends.
    pub fn crossing(self, other: Self, margin: f64) -> Option<Point> {
        let (ours, theirs, gap) = (self.vector(), other.vector(), other.0 - self.0);
        let area = ours.cross(theirs);
        if area.abs() < NOISE {
            return None;
        }
        let shares = [theirs, ours].map(|line| gap.cross(line) * area.recip());
        let inside = shares.iter().all(|&share| share > margin && share < 1.0 - margin);
        inside.then(|| Point { z: 0.0, ..self.0 + ours * shares[0] })
    }

    /// Whether `point` is on this line in space but at neither end, to within `tolerance`.
    pub fn passes_through(self, point: Point, tolerance: f64) -> bool {
        let (along, out) = (self.vector(), point - self.0);
        let share = (along.dot(out) + along.z * out.z) / along.length_in_space().powi(2);
        let near = |to: Point| (point - to).length_in_space() < tolerance;
        near(self.0 + along * share.clamp(0.0, 1.0)) && !near(self.0) && !near(self.1)
    }
}
