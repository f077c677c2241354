//! A board laid out in pixels, with `y` downwards.

use std::ops::{Add, Mul, Sub};

use pocketlud_formats::scene::{Form, Symbol};
use pocketlud_geometry::Sites;

use super::colours::Rgb;

/// A point or a size.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Xy {
    pub x: f64,
    pub y: f64,
}

pub const fn xy(x: f64, y: f64) -> Xy {
    Xy { x, y }
}

impl Xy {
    pub fn length(self) -> f64 {
        self.x.hypot(self.y)
    }

    pub fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }
}

impl Add for Xy {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        xy(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Xy {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        xy(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Xy {
    type Output = Self;

    fn mul(self, factor: f64) -> Self {
        xy(self.x * factor, self.y * factor)
    }
}

/// An upright rectangle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Area {
    pub centre: Xy,
    pub half: Xy,
}

impl Area {
    /// The least that holds `points`.
    pub fn around(points: impl IntoIterator<Item = Xy>) -> Self {
        let widen = |(low, high): (Xy, Xy), point: Xy| {
            (
                xy(low.x.min(point.x), low.y.min(point.y)),
                xy(high.x.max(point.x), high.y.max(point.y)),
            )
        };
        let mut points = points.into_iter();
        let first = points.next().unwrap_or_default();
        let (low, high) = points.fold((first, first), widen);
        Self { centre: (low + high) * 0.5, half: (high - low) * 0.5 }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { half: self.half + xy(by, by), ..self }
    }

    pub fn corners(self) -> [Xy; 2] {
        [self.centre - self.half, self.centre + self.half]
    }
}

/// Takes a board's own coordinates to pixels.
#[derive(Clone, Copy)]
pub struct Frame {
    pub scale: f64,
    /// By how much more each axis is scaled.
    pub stretch: Xy,
    origin: Xy,
}

impl Frame {
    /// The largest that puts `board` inside `room`.
    ///
    /// Where it can, it makes `unit` a whole number of pixels and puts `anchor` on a pixel's corner,
    /// so that a grid is even and sharp.
    pub fn fit(board: Area, room: Area, unit: f64, anchor: Xy, may_stretch: bool) -> Self {
        let most =
            (room.half.x / board.half.x).min(room.half.y / board.half.y).min(LARGEST_UNIT / unit);
        let scale = if most * unit >= 8.0 { (most * unit + 1e-6).floor() / unit } else { most };
        // A thin board is stretched across, by whole pixels too.
        let across = |room: f64, board: f64| {
            let (spare, pitch) = (room / (board * scale), unit * scale);
            if spare >= THIN {
                (pitch * (0.9 * spare).min(MAX_STRETCH)).floor() / pitch
            } else {
                1.0
            }
        };
        let stretch = xy(across(room.half.x, board.half.x), across(room.half.y, board.half.y));
        let stretch =
            if stretch.x.min(stretch.y) > 1.0 || !may_stretch { xy(1.0, 1.0) } else { stretch };
        let frame = Self { scale, stretch, origin: Xy::default() };
        let anchored = room.centre + frame.place(anchor - board.centre);
        Self { origin: xy(anchored.x.round(), anchored.y.round()) - frame.place(anchor), ..frame }
    }

    pub fn place(self, point: Xy) -> Xy {
        self.origin + self.stretched(point * self.scale)
    }

    pub fn stretched(self, size: Xy) -> Xy {
        xy(size.x * self.stretch.x, size.y * self.stretch.y)
    }
}

/// A board is thin if the room is so many times as broad.
const THIN: f64 = 2.2;
const MAX_STRETCH: f64 = 2.2;

/// The most pixels from one site to the next.
const LARGEST_UNIT: f64 = 62.0;

/// A site.
#[derive(Clone, Debug)]
pub struct Pad {
    pub form: Form,
    pub centre: Xy,
    pub half: Xy,
    /// That of a piece on it.
    pub radius: f64,
    pub colour: Rgb,
    pub symbol: Symbol,
    /// From its centre.
    pub corners: Vec<Xy>,
    /// That of a [`Form::Numeral`].
    pub number: u16,
}

impl Pad {
    /// A site whose pieces fill most of it.
    pub fn new(form: Form, Area { centre, half }: Area, colour: Rgb) -> Self {
        let radius = half.x.min(half.y) * 0.88;
        Self {
            form,
            centre,
            half,
            radius,
            colour,
            symbol: Symbol::None,
            corners: Vec::new(),
            number: 0,
        }
    }

    pub fn room(&self) -> Area {
        Area { centre: self.centre, half: self.half }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub ends: [Xy; 2],
    pub colour: Rgb,
    pub width: f64,
}

#[derive(Default)]
pub struct Layout {
    pub panels: Vec<(Area, Rgb)>,
    pub strokes: Vec<Stroke>,
    /// One for each site.
    pub pads: Vec<Pad>,
    /// Where the board's graph went, if it kept its shape.
    pub frame: Option<Frame>,
}

impl Layout {
    /// The radius of a usual piece.
    pub fn radius(&self) -> f64 {
        let shown = self.pads.iter().filter(|pad| !matches!(pad.form, Form::Hidden | Form::Hand));
        median(shown.map(|pad| pad.radius).collect())
    }

    pub fn extent(&self) -> Area {
        let rooms = self.pads.iter().map(Pad::room).chain(self.panels.iter().map(|panel| panel.0));
        Area::around(rooms.flat_map(Area::corners))
    }
}

/// Where each site is. Those of an upper layer are shifted, so that none hides another.
pub fn positions(sites: &Sites) -> Vec<Xy> {
    let position = |[x, y, z]: [f64; 3]| xy(x + 0.12 * z, -y - 0.12 * z);
    (0..sites.len()).map(|site| position(sites.position(site))).collect()
}

/// How far each point is from the nearest other, and how far a usual one is.
pub fn spacings(points: &[Xy]) -> (Vec<f64>, f64) {
    let nearest = |&point: &Xy| {
        let squares =
            points.iter().map(|&other| other - point).map(|gap| gap.x * gap.x + gap.y * gap.y);
        squares.filter(|&square| square > 1e-6).reduce(f64::min).map_or(1.0, f64::sqrt)
    };
    let gaps: Vec<_> = points.iter().map(nearest).collect();
    let usual = median(gaps.clone());
    (gaps, usual)
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values.get(values.len().saturating_sub(1) / 2).copied().unwrap_or(1.0)
}
