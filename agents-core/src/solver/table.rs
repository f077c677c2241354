//! What the host tells the solver of a puzzle. It follows the rest of the heuristic data.
//!
//! It is a byte for the kind of puzzle, a byte that the kind explains, and a table.

use pocketlud_engine::Game;

use crate::heuristic_data::HeuristicData;

/// The kind of a puzzle that takes a plan. It has [`Costs`].
pub const PLANNING: u8 = 1;
/// The kind of a puzzle that takes deduction. It has [`Constraints`].
pub const DEDUCTION: u8 = 2;

/// A game for one, in which chance has no part after the start.
#[derive(Clone, Copy, Debug)]
pub enum Puzzle<'a> {
    /// Its moves must come in the right order.
    Planning(Costs<'a>),
    /// Its sites must get the right values. The first value is piece 1.
    Deduction(Constraints<'a>),
}

impl<'a> Puzzle<'a> {
    /// What `game` is, if it is a puzzle.
    #[inline(never)]
    pub fn of(game: &Game<'a>) -> Option<Self> {
        match *HeuristicData::of(game).puzzle {
            _ if !cfg!(feature = "puzzles") => None,
            [PLANNING, by_piece, ref table @ ..] => {
                Some(Self::Planning(Costs { stride: usize::from(by_piece) * game.sites(), table }))
            }
            [DEDUCTION, values @ 1..=Constraints::MAX_VALUES, ref table @ ..] => {
                Some(Self::Deduction(Constraints { values, halves: table.as_chunks().0 }))
            }
            _ => None,
        }
    }
}

/// How far a piece on each site seems from where it should be. The second byte is 1 if each piece
/// number has a row of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct Costs<'a> {
    stride: usize,
    table: &'a [u8],
}

impl Costs<'_> {
    pub(super) fn of(&self, piece: u8, site: usize) -> u32 {
        self.table.get(usize::from(piece) * self.stride + site).map_or(1, |&cost| cost.into())
    }
}

/// A little-endian `u16`.
pub(super) type Half = [u8; 2];

pub(super) fn number(half: &Half) -> usize {
    u16::from_le_bytes(*half).into()
}

/// Lists of little-endian `u16`s, after where each starts and where the last ends. The second
/// byte is the number of values, which the lists count from 0.
///
/// The first lists are one for each site of the board, and name the lists of its constraints.
/// A constraint is its kind, three numbers that the kind explains, and its sites.
#[derive(Clone, Copy, Debug)]
pub struct Constraints<'a> {
    pub(super) values: u8,
    halves: &'a [Half],
}

impl<'a> Constraints<'a> {
    /// A set of values is one word.
    pub const MAX_VALUES: u8 = 32;

    /// No value comes twice. If the list that the first number names has any sets of values, each
    /// in two halves, the sites hold just one of those.
    pub const DIFFERENT: usize = 0;
    /// The second of two values exceeds the first by at least the first number.
    pub const RISING: usize = 1;
    /// The first half of the values is not the same as the second.
    pub const UNLIKE: usize = 2;
    /// The sites that are not 0 hang together. The first number names the list of site 0's
    /// neighbours, and the other sites' follow.
    pub const CONNECTED: usize = 3;
    /// The sum is from the first number to the second, but not the third.
    pub const SUM: usize = 4;
    /// The same, for how many sites have the value that is added to this kind.
    pub const COUNT: usize = 5;

    pub(super) fn lists(&self) -> usize {
        self.halves.first().map_or(0, number)
    }

    /// Empty if there is none.
    #[inline(never)]
    pub(super) fn list(&self, index: usize) -> &'a [Half] {
        match self.halves.get(index..) {
            Some([start, end, ..]) => {
                self.halves.get(number(start)..number(end)).unwrap_or_default()
            }
            _ => &[],
        }
    }
}
