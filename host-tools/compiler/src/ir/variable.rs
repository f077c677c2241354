//! The parts of a position that code reads and writes.
//!
//! Code names them freely. Only those that it turns out to use get room in the position.

use pocketlud_engine::format::slot;

use super::{Action, Code, Op, SetSource, Shared};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Array {
    /// One byte of the engine's own, by its [`slot`].
    Slot(usize),
    LastFrom,
    LastTo,
    /// Twice the rank, by seat from 0.
    Ranks,
    Pieces,
    Counts,
    States,
    Values,
    /// The set of sites that hold something.
    Occupied,
    /// A set for each owner, of the sites with its piece on top.
    Owned,
    /// A set for each piece, of the sites with it on top; for 0, with none.
    Kinds,
    Scores,
    Agents,
    Teams,
    Faces,
    Variable(Shared<Variable>),
}

/// Something that the rules keep from move to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Variable {
    pub name: String,
    pub width: Width,
    pub len: usize,
    /// The value of each element before the start rules.
    pub initial: i32,
    pub relevance: Relevance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Width {
    /// A set of sites.
    Set,
    Word,
    /// Any number of words, in the pool.
    List,
    Half,
    Byte,
}

/// Which hashes cover a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) enum Relevance {
    /// Only the key of a search: a repetition rule looks past a counter.
    Search,
    /// Also the hash of a situation.
    Situation,
}

impl Variable {
    /// The name of the one that the engine reads, to show which dice are left.
    pub const UNUSED_DICE: &str = "unused dice";

    /// A variable that starts at 0 and is part of the situation.
    pub fn new(name: impl Into<String>, width: Width) -> Self {
        Self { name: name.into(), width, len: 1, initial: 0, relevance: Relevance::Situation }
    }

    pub fn with_len(self, len: usize) -> Self {
        Self { len, ..self }
    }

    pub fn starting_at(self, initial: i32) -> Self {
        Self { initial, ..self }
    }

    pub fn outside_situation(self) -> Self {
        Self { relevance: Relevance::Search, ..self }
    }

    pub fn array(self) -> Array {
        Array::Variable(Shared::new(self))
    }
}

impl Array {
    pub const NEXT: Self = Self::Slot(slot::NEXT);
    pub const PREVIOUS: Self = Self::Slot(slot::PREVIOUS);
    pub const PASSES: Self = Self::Slot(slot::PASSES);
    pub const ENDING: Self = Self::Slot(slot::ENDING);

    /// The first element, which for most is the only one.
    pub fn get(&self) -> Code {
        self.at(0)
    }

    pub fn at(&self, index: impl Into<Code>) -> Code {
        Code::new(Op::Load(self.clone()), [index.into()])
    }

    pub fn set(&self, value: impl Into<Code>) -> Code {
        self.set_at(0, value)
    }

    pub fn set_at(&self, index: impl Into<Code>, value: impl Into<Code>) -> Code {
        Code::act(Action::Store(self.clone()), [index.into(), value.into()])
    }

    /// Whether a stored set has `site`.
    pub fn contains(&self, site: impl Into<Code>) -> Code {
        Code::new(Op::Contains(SetSource::Stored(self.clone())), [0.into(), site.into()])
    }

    /// Whether moving a piece may change it.
    pub fn is_of_the_board(&self) -> bool {
        use Array::{Counts, Kinds, Occupied, Owned, Pieces, States, Values};
        matches!(self, Pieces | Counts | States | Values | Occupied | Owned | Kinds)
    }
}

impl Op {
    /// The array that this names and reads.
    pub fn loads(&self) -> Option<&Array> {
        match self {
            Self::Load(array)
            | Self::Length(array)
            | Self::Find(array)
            | Self::Contains(SetSource::Stored(array))
            | Self::Combine(_, _, SetSource::Stored(array)) => Some(array),
            Self::KeepPieces(..) | Self::CoversAny(_) => Some(&Array::Kinds),
            Self::KeepState(..) => Some(&Array::States),
            _ => None,
        }
    }

    /// The array that this names and writes.
    pub fn stores(&self) -> Option<&Array> {
        match self {
            Self::Act(
                Action::Store(array)
                | Action::StoreSet(array, _)
                | Action::Append(array)
                | Action::RemoveItem(array),
            ) => Some(array),
            _ => None,
        }
    }
}
