//! Points, which double as vectors, and the boxes round them.
//!
//! Trigonometry comes from `libm`, not the system, so a board is the same on every machine.

use std::f64::consts::TAU;
use std::ops::{Add, Div, Mul, Sub};

use super::NOISE;

/// A place on the board: `x` runs east, `y` north and `z` up. Measures ignore `z` unless they say so.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub x: f64,
    pub y: f64,
    pub z: f64,
}

impl Point {
    pub const ORIGIN: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y, z: 0.0 }
    }

    pub fn whole(x: i32, y: i32) -> Self {
        Self::new(x.into(), y.into())
    }

    pub fn polar(radius: f64, angle: f64) -> Self {
        Self::new(radius * libm::cos(angle), radius * libm::sin(angle))
    }

    pub fn mean(points: impl IntoIterator<Item = Self>) -> Self {
        let start = (Self::ORIGIN, 0.0);
        let (sum, count) = points.into_iter().fold(start, |(sum, n), point| (sum + point, n + 1.0));
        sum / f64::max(count, 1.0)
    }

    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    /// Positive when `other` points to the left of this vector.
    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub fn length(self) -> f64 {
        self.dot(self).sqrt()
    }

    pub fn length_in_space(self) -> f64 {
        (self.dot(self) + self.z * self.z).sqrt()
    }

    /// This vector scaled to length one in space, unless it has no length.
    pub fn unit(self) -> Self {
        let length = self.length_in_space();
        if length < NOISE { self } else { self / length }
    }

    /// Radians anticlockwise from east, between -π and π.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The nearest of `points` evenly spread headings, counted clockwise from north.
    pub fn compass_point(self, points: usize) -> usize {
        let (arc, angle) = (TAU / points as f64, self.angle().rem_euclid(TAU));
        let from_east =
            (0..points).filter(|&point| angle >= arc / 2.0 + point as f64 * arc).count();
        (2 * points + points / 4 - from_east) % points
    }

    /// The tangent of the turn from this heading to `next`: infinite from a right angle on.
    pub fn bend(self, next: Self) -> f64 {
        let ahead = self.dot(next);
        if ahead > 0.0 { (self.cross(next) / ahead).abs() } else { f64::INFINITY }
    }

    /// This point turned anticlockwise about `hub`.
    pub fn turned(self, hub: Self, angle: f64) -> Self {
        let (arm, sin, cos) = (self - hub, libm::sin(angle), libm::cos(angle));
        Self { x: hub.x + arm.x * cos - arm.y * sin, y: hub.y + arm.y * cos + arm.x * sin, ..self }
    }

    pub fn transposed(self) -> Self {
        Self { x: self.y, y: self.x, ..self }
    }

    /// Whether the differences along the three axes add up to less than `tolerance`.
    pub fn coincides(self, other: Self, tolerance: f64) -> bool {
        let gap = self - other;
        gap.x.abs() + gap.y.abs() + gap.z.abs() < tolerance
    }

    /// This point as a description could write it, in single precision.
    pub fn rounded(self) -> Self {
        self.map(|ordinate| f64::from(ordinate as f32))
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { x: change(self.x), y: change(self.y), z: change(self.z) }
    }
}

impl Add for Point {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl Sub for Point {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Mul<f64> for Point {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        self.map(|ordinate| ordinate * factor)
    }
}

impl Div<f64> for Point {
    type Output = Self;
    fn div(self, divisor: f64) -> Self {
        self.map(|ordinate| ordinate / divisor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bounds {
    pub min: Point,
    pub max: Point,
}

impl Bounds {
    /// The smallest rectangle round `points`, or the origin if there are none.
    pub fn of(points: impl IntoIterator<Item = Point>) -> Self {
        let mut points = points.into_iter();
        let first = points.next().unwrap_or(Point::ORIGIN);
        points.fold(Self { min: first, max: first }, |Self { min, max }, point| Self {
            min: Point::new(min.x.min(point.x), min.y.min(point.y)),
            max: Point::new(max.x.max(point.x), max.y.max(point.y)),
        })
    }

    pub fn widened(self, margin: f64) -> Self {
        let margin = Point::new(margin, margin);
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn size(self) -> Point {
        self.max - self.min
    }

    pub fn middle(self) -> Point {
        self.min + self.size() / 2.0
    }

    pub fn contains(self, point: Point) -> bool {
        (self.min.x..=self.max.x).contains(&point.x) && (self.min.y..=self.max.y).contains(&point.y)
    }
}
