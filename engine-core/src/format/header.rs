//! What an image says of itself.

use bytemuck::{CheckedBitPattern, NoUninit};
use serde::{Deserialize, Serialize};

use super::register;
use crate::{Concepts, MAX_PLAYERS, MoveKind};

/// The byte offsets of what every position starts with.
pub mod slot {
    /// The seat to move.
    pub const MOVER: usize = 0;
    /// The seat that moves after it.
    pub const NEXT: usize = 1;
    /// The seat that moved last, or 0.
    pub const PREVIOUS: usize = 2;
    /// How many turns in a row were passed.
    pub const PASSES: usize = 3;
    /// Where the last move started, as an `i16`.
    pub const LAST_FROM: usize = 4;
    /// Where the last move ended, as an `i16`.
    pub const LAST_TO: usize = 6;
    /// 0 while the game goes on, then one more than the [`Ending`](crate::Ending).
    pub const ENDING: usize = 8;
    /// Whether the faces for this ply's roll are set.
    pub const ROLLED: usize = 9;
    /// Twice the rank of each seat, or 0 while it plays.
    pub const RANKS: usize = 10;
}

/// The parts of an image after its header, in order.
#[derive(Clone, Copy, Debug)]
pub enum Section {
    /// The [`Instruction`](super::Instruction)s.
    Code,
    /// The [`MoveRule`]s. The first is the forced pass.
    MoveRules,
    /// Tables and lists of `i16`.
    Tables,
    /// Sets of sites, as bits in `u32`s.
    Sets,
    /// The owner of each piece number: 0 is neutral, and one more than the players is shared.
    Owners,
    /// The names of choices, each ended by a newline.
    Labels,
    /// How to draw the game. The engine does not read it.
    Scene,
    /// What heuristics need to know. The engine does not read it.
    HeuristicData,
}

impl Section {
    /// How many there are.
    pub const COUNT: usize = Self::HeuristicData as usize + 1;
}

/// A place in the rules that generates moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, CheckedBitPattern, NoUninit)]
#[repr(C)]
pub struct MoveRule {
    /// The code that plays one of its moves.
    pub play: u16,
    /// The code that says whether one is legal after all, or 0 if all are.
    pub check: u16,
    /// What kind of move it generates.
    pub kind: MoveKind,
    /// The number of its label, from 1, or 0.
    pub label: u8,
}

/// Where a position keeps what the engine itself reads. An offset of 0 means that it is absent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Layout {
    /// The size of a position, in words.
    pub words: u16,
    /// The first word that tells two positions apart for a search.
    pub key_start: u16,
    /// Whether the last move does too, even at the start of a turn.
    pub last_move_matters: bool,
    /// The piece on each site, or on top of it, in bytes.
    pub pieces: u16,
    /// The count on each site, or the height of its stack, in halves.
    pub counts: u16,
    /// The state on each site, in bytes.
    pub states: u16,
    /// The value on each site, in halves.
    pub values: u16,
    /// The set of occupied sites, then one for each owner, in words.
    pub sets: u16,
    /// A set for each piece number, of the sites with that piece on top or for 0 none, in words.
    pub kinds: u16,
    /// Where each site's stack ends in the pool, in halves.
    pub stack_ends: u16,
    /// The stacked pieces, sorted by site and level, and then the items of each list, in words.
    pub pool: u16,
    /// How many pieces and items the pool holds.
    pub pool_capacity: u16,
    /// The score of owner 0, then of each seat, in words.
    pub scores: u16,
    /// The agent of owner 0, then of each seat, in bytes.
    pub agents: u16,
    /// The team of owner 0, then of each seat, in bytes.
    pub teams: u16,
    /// The face that each die last rolled, by index, in bytes.
    pub faces: u16,
    /// The value of each die, or 0 once it is used, in halves.
    pub unused_dice: u16,
    /// The start and the end of the positions that can still repeat, in words.
    pub history: u16,
}

impl Layout {
    /// Whether the pool ends the position, so that it can grow. In version 1 it never does.
    pub(crate) fn ends_with_pool(&self) -> bool {
        self.pool != 0 && self.pool.checked_add(self.pool_capacity) == Some(self.words)
    }
}

/// What version 2 adds to the [`Layout`] of the pool.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pool {
    /// Where each list ends, counted from the last stacked piece, in halves.
    pub list_ends: u16,
    /// The number of lists.
    pub lists: u16,
    /// The free places that a search should have. It is 0 if no move can fill the pool further.
    pub headroom: u16,
}

/// How much working memory the rules need.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Needs {
    /// Registers in a frame.
    pub registers: u16,
    /// Sets in a frame, beside those in its registers.
    pub sets: u8,
    /// Frames.
    pub frames: u8,
    /// Scratch positions.
    pub saved: u8,
    /// Listed moves.
    pub moves: u16,
    /// Deferred actions.
    pub actions: u16,
    /// Hashes of earlier positions.
    pub history: u16,
}

/// The facts of a game, and the sizes of the sections.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Header {
    /// The number of seats.
    pub players: u8,
    /// The number of sites on the board, of its default type.
    pub board_sites: u16,
    /// The number of sites with the hands.
    pub sites: u16,
    /// The number of dice.
    pub dice: u8,
    /// Where the tables hold, for each die in turn, the number of its faces and then their values.
    pub dice_table: u16,
    /// The code that sets up the start position.
    pub start: u16,
    /// The code that generates the moves.
    pub generate: u16,
    /// The mean length of a random game, in plies.
    pub typical_plies: u16,
    /// The mean number of legal moves in a random game.
    pub typical_moves: u16,
    /// The concept vector.
    pub concepts: Concepts,
    /// The layout of a position.
    pub layout: Layout,
    /// The working memory.
    pub needs: Needs,
    /// The length of each [`Section`], in bytes.
    pub sections: [u32; Section::COUNT],
}

impl Header {
    /// The most frames that an image may ask for. It bounds the use of the native stack.
    pub const MAX_FRAMES: u8 = 8;

    /// The most scratch positions that an image may ask for.
    pub const MAX_SAVED: u8 = 64;

    /// The words in a set of sites.
    pub fn set_words(&self) -> usize {
        super::set_words(self.sites.into())
    }

    /// The words in a frame.
    pub(crate) fn frame_words(&self) -> usize {
        usize::from(self.needs.registers) + usize::from(self.needs.sets) * self.set_words()
    }

    /// Whether everything that the layout names lies inside a position.
    pub(crate) fn is_sound(&self, pool: &Pool) -> bool {
        let layout = &self.layout;
        let (sites, players) = (usize::from(self.sites), usize::from(self.players));
        let bytes = usize::from(layout.words) * 4;
        let fits = |offset: u16, len: usize, width: usize| {
            offset == 0 || (usize::from(offset) + len) * width <= bytes
        };
        (1..=MAX_PLAYERS).contains(&players)
            && (1..=i16::MAX as u16).contains(&self.sites)
            && self.board_sites <= self.sites
            && (1..=Self::MAX_FRAMES).contains(&self.needs.frames)
            && (1..=Self::MAX_SAVED).contains(&self.needs.saved)
            && (register::FIRST_FREE.0.into()..=256).contains(&self.needs.registers)
            && self.needs.moves > 0
            && slot::RANKS + players <= bytes
            && layout.key_start <= layout.words
            && layout.pieces != 0
            && layout.sets != 0
            && (layout.stack_ends == 0 || layout.pool != 0 && layout.counts != 0)
            && (pool.lists == 0 || layout.ends_with_pool() && pool.list_ends != 0)
            && (self.dice == 0 || layout.faces != 0)
            && fits(layout.pieces, sites, 1)
            && fits(layout.counts, sites, 2)
            && fits(layout.states, sites, 1)
            && fits(layout.values, sites, 2)
            && fits(layout.sets, self.set_words(), 4)
            && fits(layout.kinds, self.set_words(), 4)
            && fits(layout.stack_ends, sites, 2)
            && fits(layout.pool, layout.pool_capacity.into(), 4)
            && fits(pool.list_ends, pool.lists.into(), 2)
            && fits(layout.scores, players + 1, 4)
            && fits(layout.agents, players + 1, 1)
            && fits(layout.teams, players + 1, 1)
            && fits(layout.faces, self.dice.into(), 1)
            && fits(layout.unused_dice, self.dice.into(), 2)
            && fits(layout.history, 2, 4)
    }
}
