//! The scene: the part of a game's image that says how to draw it.
//!
//! The host lays the whole game out for the screen, so the handheld only zooms, scrolls and turns
//! it. A scene is a [`Scene`] in postcard, whose tables are read in place. A change takes a new
//! [`VERSION`]; a reference that leads nowhere draws nothing.

mod records;

use bytemuck::{CheckedBitPattern, NoUninit};
use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use pocketlud_engine::{Piece, Placed, Seat};
pub use records::{Figure, Form, Line, Look, Paint, Panel, Site, Spot, Symbol, Tile, TrackStep};
use serde::{Deserialize, Serialize};

/// The version of the format.
pub const VERSION: u8 = 2;

/// The units of a [`Spot`] in a pixel.
pub const UNITS_PER_PIXEL: i32 = 16;

/// The most that a board is enlarged.
pub const MAX_ZOOM: u8 = 4;

/// The rotations of a piece that have a pointer.
pub const ROTATIONS: usize = 16;

/// The pixels that a scene is laid out in.
pub const WINDOW: Rectangle = Rectangle::new(Point::new(0, 20), Size::new(240, 200));

/// How to draw one game.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Scene<'a> {
    /// Always [`VERSION`].
    pub version: u8,
    /// How many times the board must be enlarged to be read.
    pub zoom: u8,
    /// Bit `n` is set if seat `n`, from 0, sees the board turned round.
    pub turned_for: u16,
    /// Whether pieces show their state as a numeral.
    pub shows_states: bool,
    /// Whether pieces show their value as a numeral.
    pub shows_values: bool,
    /// The slabs under the board.
    #[serde(with = "table", borrow)]
    pub panels: &'a [Panel],
    /// The lines of the board.
    #[serde(with = "table", borrow)]
    pub lines: &'a [Line],
    /// Each of the game's sites, in order, and then any clues.
    #[serde(with = "table", borrow)]
    pub sites: &'a [Site],
    /// What sites look like.
    #[serde(with = "table", borrow)]
    pub tiles: &'a [Tile],
    /// The corners of tiles, from their centres.
    #[serde(with = "table", borrow)]
    pub corners: &'a [Spot],
    /// The tracks, one after another.
    #[serde(with = "table", borrow)]
    pub tracks: &'a [TrackStep],
    /// The usual piece of each seat, in order.
    #[serde(with = "table", borrow)]
    pub sides: &'a [Look],
    /// What pieces look like. The first that matches counts.
    #[serde(with = "table", borrow)]
    pub looks: &'a [Look],
    /// The name of each seat and then of each piece, one to a line.
    pub names: &'a str,
    /// Where pieces turn, the way that each points at each of [`ROTATIONS`], from piece 0 on, in
    /// 64ths of its radius. They follow the postcard, where a firmware that lacks them does not look.
    #[serde(skip)]
    pub pointers: &'a [[i8; 2]],
    /// Whether every side's pieces are round. That is the owner's choice, and is not stored.
    #[serde(skip)]
    pub is_round: bool,
}

impl<'a> Scene<'a> {
    /// Reads a scene of this version.
    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (scene, rest): (Self, _) = postcard::take_from_bytes(bytes).ok()?;
        let pointers = bytemuck::try_cast_slice(rest).unwrap_or_default();
        (scene.version == VERSION).then_some(Self { pointers, ..scene })
    }

    /// Where a site is and what it looks like, unless it is not shown.
    #[inline]
    pub fn site(&self, site: usize) -> Option<(Spot, &'a Tile)> {
        let Site { centre, tile } = *self.sites.get(site)?;
        Some((centre, self.tiles.get(usize::from(tile)).filter(|tile| tile.form != Form::Hidden)?))
    }

    /// Whether any piece is a [`Figure::Numeral`], as only those of a deduction puzzle are.
    pub fn has_numerals(&self) -> bool {
        self.looks.iter().any(|look| look.figure == Figure::Numeral)
    }

    /// The name of a seat, such as `White`.
    pub fn side_name(&self, seat: Seat) -> &'a str {
        self.names.lines().nth(seat.index()).unwrap_or_default()
    }

    /// The name of a piece, such as `Pawn`.
    pub fn piece_name(&self, piece: Piece) -> &'a str {
        self.names.lines().nth(self.sides.len() + piece.number() - 1).unwrap_or_default()
    }

    /// How the pieces of a seat usually look.
    pub fn side(&self, seat: Seat) -> Look {
        self.shaped(self.sides.get(seat.index()))
    }

    /// How a piece looks in its present state.
    pub fn look(&self, placed: Placed) -> Look {
        let piece = placed.piece.map_or(0, Piece::number) as u8;
        let matches = |look: &&Look| {
            look.piece == piece && (look.state == placed.state || look.state == Look::ANY_STATE)
        };
        self.shaped(self.looks.iter().find(matches))
    }

    /// Whether the game is one of cards or dominoes, which are played and not captured.
    pub fn has_cards(&self) -> bool {
        self.looks.last().is_some_and(|back| back.figure == Figure::Card)
    }

    /// The way that a piece points, in 64ths of its radius, if pieces turn.
    pub fn pointer(&self, placed: Placed) -> Option<Point> {
        let rotation = placed.value as usize % ROTATIONS;
        let &[x, y] = self.pointers.get(placed.piece?.number() * ROTATIONS + rotation)?;
        Some(Point::new(x.into(), y.into()))
    }

    fn shaped(&self, look: Option<&Look>) -> Look {
        let look = look.copied().unwrap_or(Look::SEED);
        Look { side: if self.is_round { look.side.min(1) } else { look.side }, ..look }
    }

    /// The sites of each track that `seat` may use.
    pub fn tracks_of(
        &self,
        seat: Seat,
    ) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone + use<'a>> + use<'a> {
        let tracks = self.tracks.split_inclusive(|step| step.owner().is_some());
        let usable = tracks.filter_map(|track| track.split_last()).filter(move |(end, _)| {
            end.owner().is_some_and(|owner| owner == 0 || owner == seat.number())
        });
        usable.map(|(_, steps)| steps.iter().map(|step| step.site()))
    }
}

/// Stores a table as its bytes.
mod table {
    use serde::{Deserializer, Serializer, de::Error};

    use super::{CheckedBitPattern, Deserialize, NoUninit};

    pub fn serialize<T: NoUninit, S: Serializer>(table: &[T], to: S) -> Result<S::Ok, S::Error> {
        to.serialize_bytes(bytemuck::cast_slice(table))
    }

    pub fn deserialize<'a, 'de: 'a, T: CheckedBitPattern, D: Deserializer<'de>>(
        from: D,
    ) -> Result<&'a [T], D::Error> {
        let table = bytemuck::checked::try_cast_slice(<&[u8]>::deserialize(from)?);
        table.map_err(|_| D::Error::custom("a damaged table"))
    }
}
