//! The parts of a position that code reads and writes.
//!
//! Numbers, sets and lists each have a type of their own, so no operation can be given the wrong
//! one. Code names them freely. Only those that it turns out to use get room in the position.

use std::rc::Rc;

use pocketlud_engine::format::{Combine, slot};

use super::{Action, Code, Names, Op, SetLocal, SetSource, Shared, sequence};

/// A row of numbers in the position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Array {
    /// One byte of the engine's own, by its [`slot`].
    Slot(usize),
    /// Where the last move started.
    LastFrom,
    /// Where it ended.
    LastTo,
    /// Twice the rank, by seat from 0.
    Ranks,
    /// By site, the piece on top.
    Pieces,
    /// By site, the number of pieces.
    Counts,
    /// By site, its state.
    States,
    /// By site, the value of its piece.
    Values,

    /// By seat.
    Scores,
    /// By seat, who sits there.
    Agents,
    /// By seat.
    Teams,
    /// By die, the face that it has rolled.
    Faces,
    /// The rules' own.
    Variable(Shared<Variable>),
}

impl Array {
    /// The seat that moves next.
    pub const NEXT: Self = Self::Slot(slot::NEXT);
    /// The seat that moved last.
    pub const PREVIOUS: Self = Self::Slot(slot::PREVIOUS);
    /// The number of passes in a row.
    pub const PASSES: Self = Self::Slot(slot::PASSES);
    /// Why the game ended, or 0 while it goes on.
    pub const ENDING: Self = Self::Slot(slot::ENDING);

    /// What the engine knows of a match: 1 if this game is its last, and then each seat's score.
    pub fn of_match(players: usize) -> Self {
        Variable::new("match", Width::Word)
            .with_len(players + 1)
            .outside_situation()
            .public()
            .array()
    }

    /// The first element, which for most is the only one.
    pub fn get(&self) -> Code {
        self.at(0)
    }

    /// The element at `index`, or 0 if there is none.
    pub fn at(&self, index: impl Into<Code>) -> Code {
        Code::new(Op::Load(self.clone()), [index.into()])
    }

    /// Writes the first element.
    pub fn set(&self, value: impl Into<Code>) -> Code {
        self.set_at(0, value)
    }

    /// Writes the element at `index`.
    pub fn set_at(&self, index: impl Into<Code>, value: impl Into<Code>) -> Code {
        Code::act(Action::Store(self.clone()), [index.into(), value.into()])
    }
}

/// Numbers that the rules keep from move to move.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Variable {
    /// What tells it from the others.
    pub name: String,
    /// The size of each element.
    pub width: Width,
    /// The number of elements.
    pub len: usize,
    /// The value of each element before the start rules.
    pub initial: i32,
    /// Which hashes cover it.
    pub relevance: Relevance,
    /// Whether every seat knows it, in a game with secrets.
    pub is_public: bool,
}

impl Variable {
    /// The name of the one that the engine reads, to show which dice are left.
    pub const UNUSED_DICE: &str = "unused dice";

    /// The name of the one that the engine reads, to tell what each seat sees.
    pub const HIDDEN: &str = "hidden";

    /// A variable that starts at 0 and is part of the situation.
    pub fn new(name: impl Into<String>, width: Width) -> Self {
        let relevance = Relevance::Situation;
        Self { name: name.into(), width, len: 1, initial: 0, relevance, is_public: false }
    }

    /// The same with so many elements.
    pub fn with_len(self, len: usize) -> Self {
        Self { len, ..self }
    }

    /// The same with another first value.
    pub fn starting_at(self, initial: i32) -> Self {
        Self { initial, ..self }
    }

    /// The same, left out of the hash of a situation.
    pub fn outside_situation(self) -> Self {
        Self { relevance: Relevance::Search, ..self }
    }

    /// The same, known to every seat.
    pub fn public(self) -> Self {
        Self { is_public: true, ..self }
    }

    /// The array that code reads and writes.
    pub fn array(self) -> Array {
        Array::Variable(Shared::new(self))
    }
}

/// The size of a stored number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Width {
    /// 32 bits, with a sign.
    Word,

    /// 16 bits, with a sign.
    Half,
    /// 8 bits, without a sign.
    Byte,
}

/// Which hashes cover a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Relevance {
    /// Only the key of a search: a repetition rule looks past a counter.
    Search,
    /// Also the hash of a situation.
    Situation,
}

/// A row of sets of sites in the position.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum StoredSet {
    /// The one set of the sites that hold something.
    Occupied,
    /// A set for each owner, of the sites with its piece on top.
    Owned,
    /// A set for each piece, of the sites with it on top; for 0, with none.
    Kinds,
    /// One set that the rules keep from move to move, by its name. It starts empty.
    Variable(Rc<str>, Relevance),
}

impl StoredSet {
    /// A set that the rules keep.
    pub fn named(name: &str, relevance: Relevance) -> Self {
        Self::Variable(name.into(), relevance)
    }

    /// Whether the first set of the row has `site`.
    pub fn contains(&self, site: impl Into<Code>) -> Code {
        Code::new(Op::Contains(SetSource::Stored(self.clone())), [0.into(), site.into()])
    }

    /// Makes it a copy of `set`.
    pub fn store(&self, set: SetLocal) -> Code {
        Code::act(Action::StoreSet(self.clone(), set), [])
    }

    /// Changes it as `change` changes `scratch`, a name that nothing around this uses.
    pub fn update(&self, scratch: SetLocal, change: Code) -> Code {
        let load = scratch.combine_stored(Combine::Replace, self.clone());
        scratch.scope(sequence([load, change, self.store(scratch)]))
    }
}

/// A list of numbers in the position, which starts empty and is part of the situation.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct StoredList(pub(crate) Rc<str>);

impl StoredList {
    /// The list with this name.
    pub fn named(name: &str) -> Self {
        Self(name.into())
    }

    /// The one that the engine reads, for what is hidden above the lowest level of a stack.
    pub fn hidden_levels() -> Self {
        Self::named(Variable::HIDDEN)
    }

    /// The number of its items.
    pub fn length(&self) -> Code {
        Code::leaf(Op::Length(self.clone()))
    }

    /// The item at `index`.
    pub fn at(&self, index: impl Into<Code>) -> Code {
        index.into().inside(Op::ListItem(self.clone()))
    }

    /// Whether any item is `value`.
    pub fn has(&self, value: &Code) -> Code {
        self.find(value).at_least(0)
    }

    fn find(&self, value: &Code) -> Code {
        value.clone().inside(Op::Find(self.clone()))
    }

    /// A series of its items.
    pub fn series(&self, names: &mut Names) -> Code {
        let index = names.local();
        index.over_range(0, self.length(), self.at(index).inside(Op::Yield))
    }

    /// Appends `value`.
    pub fn push(&self, value: &Code) -> Code {
        Code::act(Action::Append(self.clone()), [value.clone()])
    }

    /// Takes out the first item equal to `value`.
    pub fn remove(&self, value: &Code) -> Code {
        self.remove_at(self.find(value))
    }

    /// Takes out the item at `index`, if there is one.
    pub fn remove_at(&self, index: impl Into<Code>) -> Code {
        Code::act(Action::RemoveItem(self.clone()), [index.into()])
    }

    /// Takes out every item.
    pub fn clear(&self) -> Code {
        self.length().differs(0).repeat(self.remove_at(self.length() - 1))
    }
}

/// Any part of a position, for the passes that only ask what is read and written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Storage {
    /// Numbers.
    Array(Array),
    /// Sets of sites.
    Set(StoredSet),
    /// A list.
    List(StoredList),
}

impl Storage {
    /// Whether it says what is hidden, and so matters although no rule may read it.
    pub(crate) fn holds_secrets(&self) -> bool {
        match self {
            Self::Array(Array::Variable(variable)) => variable.name == Variable::HIDDEN,
            Self::List(list) => *list == StoredList::hidden_levels(),
            _ => false,
        }
    }

    /// Which hashes cover it, if it is the rules' own and not the engine's.
    pub(crate) fn relevance(&self) -> Option<Relevance> {
        match self {
            Self::Array(Array::Variable(variable)) => Some(variable.relevance),
            Self::Set(StoredSet::Variable(_, relevance)) => Some(*relevance),
            Self::List(_) => Some(Relevance::Situation),
            _ => None,
        }
    }
}

impl From<&Array> for Storage {
    fn from(array: &Array) -> Self {
        Self::Array(array.clone())
    }
}

impl From<&StoredSet> for Storage {
    fn from(sets: &StoredSet) -> Self {
        Self::Set(sets.clone())
    }
}

impl From<&StoredList> for Storage {
    fn from(list: &StoredList) -> Self {
        Self::List(list.clone())
    }
}
