//! What each piece is worth on each site, as self-play found it.

use pocketlud_engine::{Game, MAX_PLAYERS, Piece, Position, Seat};
use pocketlud_tables::Term;
use serde::{Deserialize, Serialize};

use super::triples::Triples;
use super::{Tag, part};

/// How the features of a game are numbered.
///
/// A piece that has an owner counts for that seat, in a row of its own. Seeds and other pieces
/// count for every seat, in that seat's row. A row has a plane for the number of pieces on a site,
/// and perhaps one each for there being just one, just two, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shape {
    /// The piece numbers, with 0.
    pub kinds: usize,
    /// The number of seats.
    pub seats: usize,
    /// The number of sites, with the hands.
    pub sites: usize,
    /// The planes of a row.
    pub planes: usize,
}

impl Shape {
    /// The shape for `game`.
    #[inline]
    pub fn new(game: &Game<'_>, planes: usize) -> Self {
        Self {
            kinds: game.pieces().count() + 1,
            seats: game.players(),
            sites: game.sites(),
            planes,
        }
    }

    /// The planes of all rows.
    pub fn layers(&self) -> usize {
        (self.kinds + self.seats) * self.planes
    }

    /// Gives `visit` each seat and layer that a plane of `piece` counts for.
    #[inline]
    pub fn layers_of(
        &self,
        game: &Game<'_>,
        piece: Option<Piece>,
        plane: usize,
        mut visit: impl FnMut(Seat, usize),
    ) {
        match piece.and_then(|piece| Some((piece, game.owner(piece)?))) {
            Some((piece, seat)) => visit(seat, piece.number() * self.planes + plane),
            None => game
                .seats()
                .for_each(|seat| visit(seat, (self.kinds + seat.index()) * self.planes + plane)),
        }
    }

    /// Gives `visit` each seat, layer and amount that the contents of `site` count for.
    #[inline]
    pub fn features(
        &self,
        game: &Game<'_>,
        position: &Position<'_>,
        site: usize,
        mut visit: impl FnMut(Seat, usize, i32),
    ) {
        let mut count_for = |piece: Option<Piece>, plane: usize, amount: i32| {
            self.layers_of(game, piece, plane, |seat, layer| visit(seat, layer, amount));
        };
        let (top, count) = (position.piece(site), position.count(site));
        if game.has_stacks() && count > 1 {
            position.contents(site).for_each(|placed| count_for(placed.piece, 0, 1));
        } else if count > 0 {
            count_for(top, 0, count as i32);
        }
        if (1..self.planes).contains(&count) {
            count_for(top, count, 1);
        }
    }
}

/// The weights of a game's features, in hundredths of a pawn. The part is this, in postcard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Weights<'a> {
    /// How the features are numbered.
    pub shape: Shape,
    /// What each seat has on an empty board, so that an even game is worth a draw.
    pub biases: [i16; MAX_PLAYERS],
    /// The weights of the [`TERMS`](Self::TERMS), in percent.
    pub terms: [i16; 3],
    /// What it is worth to be the mover.
    pub tempo: i16,
    /// For each layer a shift, a little-endian `i16` for all its sites, and for each site an `i8`
    /// that is shifted left and added to that.
    pub layers: &'a [u8],
    /// What sites are worth together.
    #[serde(borrow)]
    pub triples: Triples<'a>,
}

impl<'a> Weights<'a> {
    /// The part's tag.
    pub const TAG: Tag = *b"WGT1";

    /// The terms that are weighed afresh. The layers replace those for where pieces stand.
    pub const TERMS: [Term; 3] = [Term::Score, Term::LineCompletion, Term::Mobility];

    /// The bytes of a layer before those of its sites.
    const HEAD: usize = 3;

    /// The weights that came with `game`, if they fit it.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        let weights: Self = postcard::from_bytes(part(game, Self::TAG)?).ok()?;
        let shape = Shape::new(game, usize::from(u8::try_from(weights.shape.planes).ok()?));
        let fits = weights.layers.len() == shape.layers() * (Self::HEAD + shape.sites);
        (shape.planes > 0 && shape == weights.shape && fits).then_some(weights)
    }

    /// The weight of one feature.
    #[inline]
    pub fn get(&self, layer: usize, site: usize) -> i32 {
        let layer = self.layers.get(layer * (Self::HEAD + self.shape.sites)..);
        let Some([shift, low, high, sites @ ..]) = layer else { return 0 };
        let own = sites.get(site).map_or(0, |&own| i32::from(own as i8));
        i32::from(i16::from_le_bytes([*low, *high])) + (own << (shift & 7))
    }
}
