//! What the passes need to know of a game beside its code.

use pocketlud_engine::format::{Field, set_words};

use crate::{Action, Op, Program};

/// The sizes of a game, and what its sites can hold.
#[derive(Clone, Debug)]
pub struct Dimensions {
    /// The number of seats.
    pub players: usize,
    /// The number of sites.
    pub sites: usize,
    /// How many of those, from the first on, are the board.
    pub board_sites: usize,
    /// The owner of each kind of piece. The first kind stands for none.
    pub owners: Vec<usize>,
    /// The values on the faces of each die.
    pub dice: Vec<Vec<i32>>,
    /// What a site has room for.
    pub planes: Planes,
}

impl Dimensions {
    /// A board of so many `sites`, with one kind of piece for each player and no dice.
    pub fn new(players: usize, sites: usize) -> Self {
        let owners = (0..=players).collect();
        Self {
            players,
            sites,
            board_sites: sites,
            owners,
            dice: Vec::new(),
            planes: Planes::default(),
        }
    }
}

/// Whether a position may have a set for each of so many kinds of `pieces`, and still be quick to copy.
pub fn may_keep_kinds(pieces: usize, sites: usize) -> bool {
    const MAX_KIND_WORDS: usize = 128;
    pieces * set_words(sites) <= MAX_KIND_WORDS
}

/// Which facts each site has room for, beside its piece.
#[derive(Clone, Copy, Debug, Default)]
pub struct Planes {
    /// Pieces of different kinds, one on another.
    pub stacks: bool,
    /// More than one of a piece.
    pub counts: bool,
    /// A state, in a game without stacks.
    pub states: bool,
    /// A value, in a game without stacks.
    pub values: bool,
    /// That some seat does not see all of it, or all that is done.
    pub secrets: bool,
}

impl Planes {
    /// The planes that `program` writes, in a game that has `stacks` or `counts` or neither.
    pub fn of(program: &Program, stacks: bool, counts: bool) -> Self {
        let sets = |field| !stacks && program.has(|op| *op == Op::Act(Action::SetField(field)));
        Self {
            stacks,
            counts: counts || stacks,
            states: sets(Field::State),
            values: sets(Field::Value),
            secrets: false,
        }
    }
}
