//! The rows of a scene's tables. All are made of bytes, so they need no alignment.

use bytemuck::{CheckedBitPattern, NoUninit, Pod, Zeroable};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;

/// A place or a size, in sixteenths of a pixel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Spot([[u8; 2]; 2]);

impl Spot {
    /// `x` runs right and `y` down.
    pub const fn new(x: i16, y: i16) -> Self {
        Self([x.to_le_bytes(), y.to_le_bytes()])
    }

    /// Its coordinates.
    #[inline]
    pub fn point(self) -> Point {
        Point::new(i16::from_le_bytes(self.0[0]).into(), i16::from_le_bytes(self.0[1]).into())
    }
}

/// A colour, in RGB565.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Paint([u8; 2]);

impl Paint {
    /// The nearest to this red, green and blue.
    pub const fn new([red, green, blue]: [u8; 3]) -> Self {
        Self(((red as u16 >> 3) << 11 | (green as u16 >> 2) << 5 | blue as u16 >> 3).to_le_bytes())
    }

    /// As the display takes it.
    pub fn colour(self) -> Rgb565 {
        RawU16::new(u16::from_le_bytes(self.0)).into()
    }
}

/// A slab with round corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Panel {
    /// Its middle.
    pub centre: Spot,
    /// Half of its width and height.
    pub half: Spot,
    /// Its colour.
    pub paint: Paint,
}

/// A straight line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Line {
    /// Where it starts and ends.
    pub ends: [Spot; 2],
    /// Its colour.
    pub paint: Paint,
    /// Its width, in sixteenths of a pixel.
    pub width: u8,
}

/// A place where pieces stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct Site {
    /// Its middle.
    pub centre: Spot,
    /// The index of its [`Tile`].
    pub tile: u8,
}

/// What a site looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(C)]
pub struct Tile {
    /// What is drawn.
    pub form: Form,
    /// Its colour.
    pub paint: Paint,
    /// Half of its width and height.
    pub half: Spot,
    /// The radius of a piece on it, in quarters of a pixel.
    pub radius: u8,
    /// What is painted on it.
    pub symbol: Symbol,
    /// The first of a [`Form::Polygon`]'s corners, little-endian.
    pub first_corner: [u8; 2],
    /// How many corners it has.
    pub corners: u8,
}

/// The kinds of site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
pub enum Form {
    /// Not shown. Moves that need it come as a menu.
    Hidden,
    /// A rectangle that touches its neighbours.
    Square,
    /// A rectangle with a line between it and its neighbours.
    RuledSquare,
    /// A cell of any other shape.
    Polygon,
    /// A place where lines meet, with no mark of its own.
    Crossing,
    /// A place where lines meet, with a dot.
    Dot,
    /// A line between two places, which a piece on it colours. Its two corners are its ends.
    Link,
    /// A hollow, which shows seeds and their number.
    Pit,
    /// A place off the board.
    Hand,
    /// A long triangle, on which pieces line up from the nearer edge of the board.
    Spike,
    /// A slot in which pieces line up from the bottom.
    Column,
    /// A puzzle's clue, whose number is in place of the first corner. Such sites follow the game's.
    Numeral,
}

/// A mark on a site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is named by its shape")]
pub enum Symbol {
    None,
    Dot,
    Cross,
    Rosette,
    Diamond,
}

/// A site of a track, or the end of a track.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TrackStep([u8; 2]);

impl TrackStep {
    const END: u8 = 0xFF;

    /// A step onto `site`.
    pub const fn onto(site: u16) -> Self {
        Self(site.to_le_bytes())
    }

    /// Ends the track of the seat with this number, or of everybody if it is 0.
    pub const fn end(owner: u8) -> Self {
        Self([owner, Self::END])
    }

    pub(super) fn owner(self) -> Option<usize> {
        (self.0[1] == Self::END).then_some(self.0[0].into())
    }

    pub(super) fn site(self) -> usize {
        u16::from_le_bytes(self.0).into()
    }
}

/// What a piece looks like.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(C)]
pub struct Look {
    /// The number of the piece.
    pub piece: u8,
    /// The state in which it looks so, or [`Self::ANY_STATE`].
    pub state: u8,
    /// The number of the seat whose shape it has, or 0 for that of nobody.
    pub side: u8,
    /// Its colour.
    pub paint: Paint,
    /// Its picture.
    pub figure: Figure,
    /// Up to two letters on a [`Figure::Token`] or of a [`Figure::Numeral`], padded with zeros; the index and
    /// the suit of a [`Figure::Card`], or zeros for its back; or the pips of a domino, from the top or the left.
    pub letters: [u8; 2],
}

impl Look {
    /// Matches every state.
    pub const ANY_STATE: u8 = u8::MAX;

    /// A seed, and any piece that has no look of its own.
    pub const SEED: Self = Self {
        piece: 0,
        state: Self::ANY_STATE,
        side: 0,
        paint: Paint::new([0xEA, 0xD4, 0x9C]),
        figure: Figure::Seed,
        letters: [0; 2],
    };
}

/// The picture of a piece. Those from `Crown` to `Bird` are emblems on a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(u8)]
#[expect(missing_docs, reason = "each is named by what it shows")]
pub enum Figure {
    Token,
    Seed,
    Ring,
    Cross,
    Pawn,
    Rook,
    Knight,
    Bishop,
    Queen,
    King,
    Counsellor,
    Elephant,
    Crown,
    Star,
    Cat,
    Dog,
    Goat,
    Hare,
    Bird,
    Card,
    Domino,
    LyingDomino,
    /// A square tile. Each half byte of its letters is a side, clockwise from the top, and holds
    /// the seat whose path ends there.
    Paths,
    Numeral,
}
