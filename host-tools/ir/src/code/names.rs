//! The names that code binds: locals, sets, labels and functions.

use pocketlud_engine::format::Combine;

use super::{Code, Op, SetSource, Shared, SiteSet, StoredSet, UNBOUNDED, sequence};

/// A variable of the running code, which holds a number or a constant list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Local {
    /// What tells it from the other names of its program.
    pub id: u32,
    /// The least and the greatest value that it can have.
    pub bounds: (i32, i32),
}

impl Local {
    /// Its value.
    pub fn get(self) -> Code {
        Code::leaf(Op::Local(self))
    }

    /// Gives it another value.
    pub fn set(self, value: impl Into<Code>) -> Code {
        Code::new(Op::Assign(self), [value.into()])
    }

    /// Adds to it.
    pub fn increase(self, by: impl Into<Code>) -> Code {
        self.set(self.get() + by)
    }

    /// Runs `body` with this local, which starts at `value`.
    pub fn scope(self, value: impl Into<Code>, body: Code) -> Code {
        Code::new(Op::Let(self), [value.into(), body])
    }

    /// Runs `body` with this local at each item of `list`.
    pub fn over_items(self, list: Code, body: Code) -> Code {
        Code::new(Op::ForItems(self), [list, body])
    }

    /// Runs `body` with this local at each site of `set`.
    pub fn over_members(self, set: SetLocal, body: Code) -> Code {
        body.inside(Op::ForMembers(self, set))
    }

    /// Runs `body` with this local from `first` up to but without `end`.
    pub fn over_range(self, first: impl Into<Code>, end: impl Into<Code>, body: Code) -> Code {
        self.scope(first, self.get().less(end).repeat(sequence([body, self.increase(1)])))
    }
}

/// A set variable of the running code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetLocal(pub u32);

impl SetLocal {
    /// Runs `body` with this set, whose first content is unspecified.
    pub fn scope(self, body: Code) -> Code {
        body.inside(Op::LetSet(self))
    }

    /// Empties it.
    pub fn clear(self) -> Code {
        Code::leaf(Op::Clear(self))
    }

    /// Puts `site` in.
    pub fn insert(self, site: impl Into<Code>) -> Code {
        site.into().inside(Op::Include(self, true))
    }

    /// Takes `site` out.
    pub fn remove(self, site: impl Into<Code>) -> Code {
        site.into().inside(Op::Include(self, false))
    }

    /// Whether it has `site`.
    pub fn contains(self, site: impl Into<Code>) -> Code {
        Code::new(Op::Contains(SetSource::Local(self)), [0.into(), site.into()])
    }

    /// The number of its sites.
    pub fn size(self) -> Code {
        Code::leaf(Op::Size(self))
    }

    /// Whether it has any site.
    pub fn has_any(self) -> Code {
        Code::leaf(Op::Any(self))
    }

    /// Combines it with another.
    pub fn combine(self, how: Combine, other: Self) -> Code {
        Code::from(0).inside(Op::Combine(self, how, SetSource::Local(other)))
    }

    /// Combines it with the first of a row of the position's sets.
    pub fn combine_stored(self, how: Combine, sets: StoredSet) -> Code {
        Code::from(0).inside(Op::Combine(self, how, SetSource::Stored(sets)))
    }

    /// Combines it with a constant set.
    pub fn combine_fixed(self, how: Combine, sites: SiteSet) -> Code {
        Code::from(0).inside(Op::Combine(self, how, SetSource::Fixed(Shared::new(vec![sites]))))
    }
}

/// Names a block that code can leave early, or a journal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Label(pub u32);

impl Label {
    /// `body`, which may [`leave`](Self::leave). As a truth, this says whether it did.
    pub fn block(self, body: Code) -> Code {
        body.inside(Op::Block(self))
    }

    /// Leaves the block.
    pub fn leave(self) -> Code {
        Code::leaf(Op::Break(self))
    }
}

/// Names a [`Function`](super::Function).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionId(pub u32);

/// Hands out names that are new to a program.
#[derive(Clone, Debug, Default)]
pub struct Names(u32);

impl Names {
    fn fresh(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }

    /// A local of which nothing is known.
    pub fn local(&mut self) -> Local {
        self.bounded(UNBOUNDED)
    }

    /// A local that stays between two numbers, both included.
    pub fn bounded(&mut self, bounds: (i32, i32)) -> Local {
        Local { id: self.fresh(), bounds }
    }

    /// A set.
    pub fn set(&mut self) -> SetLocal {
        SetLocal(self.fresh())
    }

    /// A label.
    pub fn label(&mut self) -> Label {
        Label(self.fresh())
    }

    /// A name for a function.
    pub fn function(&mut self) -> FunctionId {
        FunctionId(self.fresh())
    }

    /// Evaluates `value` once, for a `body` that may use it many times.
    pub fn bind(&mut self, value: Code, body: impl FnOnce(&mut Self, Code) -> Code) -> Code {
        if value.is_atom() {
            return body(self, value);
        }
        let local = self.bounded(value.bounds());
        local.scope(value, body(self, local.get()))
    }
}
