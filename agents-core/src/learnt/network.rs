//! A small integer network that judges the positions of a game for two.
//!
//! It has one hidden layer, whose sums follow from what a move changed, as in NNUE. Each unit is
//! clipped and squared. A *head* weighs them, and adds a linear sum of the inputs.

use pocketlud_engine::{Game, Position};
use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use super::{Tag, part};

/// The sum at which a hidden unit is clipped.
pub const ONE: i32 = 64;

/// The output whose hyperbolic tangent is taken for the first seat's utility.
pub const SCALE: i32 = 1600;

/// The hidden units come in multiples of this.
pub const UNITS: usize = 16;

/// All of a network but its weights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Design<'a> {
    /// What it sees.
    #[serde(borrow)]
    pub inputs: Inputs<'a>,
    /// The hidden units.
    pub width: u8,
    /// 2 if a turn that goes on has heads of its own, or else 1.
    pub turns: u8,
    /// The stages of a game that have heads of their own, by the number of inputs.
    pub phases: u8,
    /// How far each input is on through the stages, in 256ths of one.
    pub pace: u16,
    /// The weights of the [`TERMS`](super::weights::Weights::TERMS), in percent.
    pub terms: [i16; 3],
}

impl Design<'_> {
    /// The number of heads.
    pub fn heads(&self) -> usize {
        2 * usize::from(self.turns) * usize::from(self.phases)
    }

    /// The head for a position with so many `inputs`. The lowest bit is the mover's index.
    #[inline(always)]
    pub fn head(&self, position: &Position<'_>, inputs: usize) -> usize {
        let phase = (inputs * usize::from(self.pace) / 256).min(usize::from(self.phases) - 1);
        let goes_on = usize::from(self.turns > 1 && position.turn_goes_on());
        2 * (phase * usize::from(self.turns) + goes_on) + position.mover().index()
    }

    /// The words of a row: an `i32` for the linear sum, and for each unit a byte, its weight plus 128.
    /// Of a word's four units, the second and the third change places.
    #[inline(always)]
    pub fn row_words(&self) -> usize {
        1 + usize::from(self.width) / 4
    }

    /// The words of a head: an `i32` bias, and for each unit two `i16`s, its bias and its weight.
    #[inline(always)]
    pub fn head_words(&self) -> usize {
        1 + usize::from(self.width)
    }

    /// The words of all rows and heads.
    pub fn words(&self) -> usize {
        self.inputs.rows() * self.row_words() + self.heads() * self.head_words()
    }
}

/// The part is the design in postcard, zeros up to a whole word, the rows and the heads.
#[derive(Clone, Copy, Debug)]
pub struct Network<'a> {
    /// Its shape.
    pub design: Design<'a>,
    /// The weights of each input.
    pub rows: &'a [u32],
    /// The weights of each head.
    pub heads: &'a [u32],
}

impl<'a> Network<'a> {
    /// The part's tag.
    pub const TAG: Tag = *b"NET1";

    /// The network that came with `game`, if it fits it.
    pub fn of(game: &Game<'a>) -> Option<Self> {
        let bytes = part(game, Self::TAG)?;
        let (design, rest) = postcard::take_from_bytes::<Design<'_>>(bytes).ok()?;
        let words: &[u32] = bytemuck::try_cast_slice(&rest[rest.len() % 4..]).ok()?;
        let fits = game.players() == 2
            && usize::from(design.inputs.sites) == game.sites()
            && design.inputs.kinds().len() == game.pieces().count() + 1
            && usize::from(design.width).is_multiple_of(UNITS)
            && design.heads() > 0
            && words.len() == design.words();
        let (rows, heads) = words.split_at_checked(design.inputs.rows() * design.row_words())?;
        fits.then_some(Self { design, rows, heads })
    }
}
