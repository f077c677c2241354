//! Icons, as polygons on a grid from -20 to 20 with `y` downwards.

use heapless::Vec;

use super::polygon::MAX_CORNERS;
use super::{Canvas, Colour, Point};

/// A silhouette that can be drawn at any size.
pub struct Icon {
    corners: &'static [(i8, i8)],
    /// Whether `corners` is only the right half, from top to bottom.
    is_half: bool,
    /// Mirrored too in a half.
    eye: Option<(i8, i8)>,
}

impl Icon {
    const fn half(corners: &'static [(i8, i8)]) -> Self {
        Self { corners, is_half: true, eye: None }
    }

    const fn whole(corners: &'static [(i8, i8)]) -> Self {
        Self { corners, is_half: false, eye: None }
    }

    const fn with_eye(self, x: i8, y: i8) -> Self {
        Self { eye: Some((x, y)), ..self }
    }

    /// Draws it in one colour. A negative `radius` turns it upside down.
    pub fn draw(&self, canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
        canvas.polygon(&self.placed(centre, radius), colour);
    }

    pub fn draw_outlined(
        &self,
        canvas: &mut Canvas<'_>,
        centre: Point,
        radius: i32,
        [fill, line]: [Colour; 2],
    ) {
        canvas.outlined(&self.placed(centre, radius), fill, line);
    }

    pub fn draw_eyes(&self, canvas: &mut Canvas<'_>, centre: Point, radius: i32, colour: Colour) {
        let mirrored = self.eye.filter(|_| self.is_half).map(|(x, y)| (-x, y));
        for eye in self.eye.into_iter().chain(mirrored) {
            canvas.disc(place(eye, centre, radius), radius / 9, colour);
        }
    }

    fn placed(&self, centre: Point, radius: i32) -> Vec<Point, MAX_CORNERS> {
        let left = self.corners.iter().rev().filter(|_| self.is_half).map(|&(x, y)| (-x, y));
        let corners = self.corners.iter().copied().chain(left).take(MAX_CORNERS);
        corners.map(|corner| place(corner, centre, radius)).collect()
    }
}

fn place((x, y): (i8, i8), centre: Point, radius: i32) -> Point {
    // 205 / 4096 is a twentieth, without a division.
    let scaled = |grid: i8| (i32::from(grid) * radius * 205 + 2048) >> 12;
    centre + Point::new(scaled(x), scaled(y))
}

#[rustfmt::skip]
mod drawings {
    use super::Icon;

    pub const PAWN: Icon = Icon::half(&[
        (2, -14), (5, -12), (6, -9), (5, -6), (3, -4), (7, -2), (7, 0), (3, 1), (5, 7), (9, 11),
        (11, 14), (11, 18),
    ]);
    pub const ROOK: Icon = Icon::half(&[
        (3, -16), (3, -11), (7, -11), (7, -16), (13, -16), (13, -7), (8, -4), (9, 9), (14, 13),
        (14, 18),
    ]);
    pub const KNIGHT: Icon = Icon::whole(&[
        (-11, 18), (-11, 14), (-8, 9), (-2, 2), (-2, -2), (-7, 0), (-11, 4), (-15, 2), (-17, -2),
        (-10, -10), (-6, -14), (-6, -19), (-1, -15), (4, -15), (10, -10), (14, -2), (15, 7), (15, 18),
    ]).with_eye(-6, -8);
    pub const BISHOP: Icon = Icon::half(&[
        (0, -20), (3, -18), (2, -15), (6, -11), (9, -5), (8, 0), (4, 4), (5, 10), (14, 14), (14, 18),
    ]).with_eye(0, -5);
    pub const QUEEN: Icon = Icon::half(&[
        (0, -20), (4, -4), (10, -17), (10, -2), (19, -11), (14, 4), (10, 10), (14, 14), (14, 18),
    ]);
    pub const KING: Icon = Icon::half(&[
        (2, -21), (2, -17), (6, -17), (6, -13), (2, -13), (2, -7), (7, -9), (13, -8), (17, -4),
        (16, 2), (10, 10), (14, 14), (14, 18),
    ]);
    pub const COUNSELLOR: Icon = Icon::half(&[
        (0, -16), (4, -4), (13, -11), (9, 4), (6, 9), (12, 14), (12, 18),
    ]);
    pub const ELEPHANT: Icon = Icon::whole(&[
        (-19, 11), (-19, -4), (-16, -11), (-9, -14), (0, -12), (10, -12), (16, -8), (18, 0), (17, 18),
        (10, 18), (9, 11), (2, 11), (1, 18), (-6, 18), (-7, 4), (-13, 0), (-14, 11),
    ]).with_eye(-12, -6);
    pub const CROSS: Icon = Icon::half(&[
        (0, -5), (12, -17), (17, -12), (5, 0), (17, 12), (12, 17), (0, 5),
    ]);

    pub const CROWN: Icon = Icon::half(&[(0, -16), (7, -2), (18, -12), (13, 13)]);
    pub const CAT: Icon = Icon::half(&[
        (5, -10), (15, -18), (16, -4), (18, 4), (12, 13), (4, 17),
    ]).with_eye(7, 1);
    pub const DOG: Icon = Icon::half(&[(4, -8), (15, -19), (18, 0), (10, 7), (2, 19)]).with_eye(7, -1);
    pub const GOAT: Icon = Icon::half(&[
        (2, -8), (5, -16), (13, -19), (9, -13), (8, -7), (19, -4), (16, 1), (9, 0), (6, 12), (2, 19),
    ]).with_eye(4, 0);
    pub const HARE: Icon = Icon::half(&[
        (2, -3), (3, -17), (7, -20), (11, -16), (8, -2), (13, 5), (11, 13), (4, 18),
    ]).with_eye(5, 6);
    pub const BIRD: Icon = Icon::whole(&[
        (-19, -10), (-12, -13), (-8, -17), (-3, -15), (-2, -9), (-3, -2), (8, -2), (19, -8), (16, 6),
        (8, 14), (-4, 15), (-11, 9), (-12, 1), (-10, -8),
    ]).with_eye(-7, -12);

    pub const DIAMOND: Icon = Icon::half(&[(2, -21), (21, -2), (21, 2), (2, 21)]);
    pub const HEART: Icon = Icon::half(&[(0, -10), (5, -17), (12, -18), (19, -12), (19, -3), (0, 20)]);
    pub const SPADE: Icon = Icon::half(&[(0, -21), (18, -1), (18, 7), (11, 12), (2, 8), (7, 20)]);
    pub const CLUB: Icon = Icon::half(&[
        (4, -21), (9, -14), (5, -4), (15, -6), (21, 3), (15, 12), (2, 7), (7, 20),
    ]);
    pub const TRIANGLE: Icon = Icon::half(&[(3, -20), (21, 13), (18, 17)]);
    pub const HEXAGON: Icon = Icon::half(&[(10, -18), (20, 0), (10, 18)]);
    pub const SHIELD: Icon = Icon::half(&[(17, -18), (17, 4), (11, 14), (0, 21)]);
    pub const OCTAGON: Icon = Icon::half(&[(8, -18), (18, -8), (18, 8), (8, 18)]);
    pub const STAR: Icon = Icon::half(&[(0, -20), (6, -7), (20, -6), (9, 4), (12, 18), (0, 10)]);
    pub const ROSETTE: Icon = Icon::half(&[
        (0, -20), (3, -8), (14, -14), (8, -3), (20, 0), (8, 3), (14, 14), (3, 8), (0, 20),
    ]);

    pub const FLAG: Icon = Icon::whole(&[
        (-14, 19), (-14, -19), (-9, -19), (18, -8), (-9, 3), (-9, 19),
    ]);
    pub const DROP: Icon = Icon::half(&[(0, -20), (11, -3), (14, 6), (11, 14), (4, 19)]);
    pub const RIGHT: Icon = Icon::whole(&[(-10, -18), (14, 0), (-10, 18)]);
}

pub use drawings::*;
