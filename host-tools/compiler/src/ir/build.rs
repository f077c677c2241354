//! Writing IR as if it were Rust.

use std::ops;

use pocketlud_engine::format::Combine;

use super::{
    Action, Arithmetic, Code, Entry, FunctionId, Label, Local, Names, Op, SetLocal, SetSource,
    Shared, SiteSet, Table, UNBOUNDED,
};

pub(crate) fn nothing() -> Code {
    Code { op: Op::Sequence, args: Vec::new() }
}

pub(crate) fn sequence(steps: impl IntoIterator<Item = Code>) -> Code {
    Code::new(Op::Sequence, steps)
}

pub(crate) fn choose(condition: Code, then: impl Into<Code>, otherwise: impl Into<Code>) -> Code {
    Code::new(Op::If, [condition, then.into(), otherwise.into()])
}

pub(crate) fn when(condition: Code, then: Code) -> Code {
    choose(condition, then, nothing())
}

pub(crate) fn all(truths: impl IntoIterator<Item = Code>) -> Code {
    balanced(truths.into_iter().collect(), Code::and).unwrap_or(true.into())
}

pub(crate) fn any(truths: impl IntoIterator<Item = Code>) -> Code {
    balanced(truths.into_iter().collect(), Code::or).unwrap_or(false.into())
}

/// Joins in order, in a tree so shallow that a long list cannot overflow a pass's stack.
fn balanced(mut items: Vec<Code>, join: fn(Code, Code) -> Code) -> Option<Code> {
    if items.len() < 2 {
        return items.pop();
    }
    let second = items.split_off(items.len() / 2);
    Some(join(balanced(items, join)?, balanced(second, join)?))
}

impl Code {
    pub fn leaf(op: Op) -> Self {
        Self { op, args: Vec::new() }
    }

    pub fn act(action: Action, args: impl IntoIterator<Item = Code>) -> Self {
        Self::new(Op::Act(action), args)
    }

    pub fn call(function: FunctionId) -> Self {
        Self::leaf(Op::Call(function))
    }

    /// `op` with this as its only argument.
    pub fn inside(self, op: Op) -> Self {
        Self::new(op, [self])
    }

    pub fn arithmetic(self, operation: Arithmetic, other: impl Into<Self>) -> Self {
        Self::new(Op::Arithmetic(operation), [self, other.into()])
    }

    pub fn equals(self, other: impl Into<Self>) -> Self {
        Self::new(Op::Equal, [self, other.into()])
    }

    pub fn differs(self, other: impl Into<Self>) -> Self {
        !self.equals(other)
    }

    pub fn less(self, other: impl Into<Self>) -> Self {
        Self::new(Op::Less, [self, other.into()])
    }

    pub fn greater(self, other: impl Into<Self>) -> Self {
        other.into().less(self)
    }

    pub fn at_least(self, other: impl Into<Self>) -> Self {
        !self.less(other)
    }

    pub fn at_most(self, other: impl Into<Self>) -> Self {
        !self.greater(other)
    }

    pub fn and(self, other: Self) -> Self {
        choose(self, other, false)
    }

    pub fn or(self, other: Self) -> Self {
        choose(self, true, other)
    }

    /// The entry of a table at this index.
    pub fn look_up(self, entries: Vec<Entry>, default: impl Into<Entry>) -> Self {
        Self::new(Op::Lookup(Table::of_one_row(entries, default.into())), [0.into(), self])
    }

    /// The entry at this index of the row that `key` picks.
    pub fn look_up_in(self, rows: Vec<Shared<Vec<Entry>>>, key: Code, default: Entry) -> Self {
        Self::new(Op::Lookup(Shared::new(Table { rows, default })), [key, self])
    }

    /// The item of this list at `index`, which is negative just past its end.
    pub fn item(&self, index: impl Into<Self>) -> Self {
        Self::new(Op::Item, [self.clone(), index.into()])
    }

    /// Repeats `body` while this holds.
    pub fn repeat(self, body: Self) -> Self {
        Self::new(Op::While, [self, body])
    }

    /// The steps of a sequence, or else this alone.
    pub fn steps(&self) -> &[Self] {
        if self.op == Op::Sequence { &self.args } else { std::slice::from_ref(self) }
    }

    /// Whether using this twice costs no more than keeping it in a local.
    pub fn is_atom(&self) -> bool {
        matches!(
            self.op,
            Op::Constant(_) | Op::List(_) | Op::Local(_) | Op::Mover(_) | Op::Bound(..)
        )
    }
}

impl Local {
    pub fn get(self) -> Code {
        Code::leaf(Op::Local(self))
    }

    pub fn set(self, value: impl Into<Code>) -> Code {
        Code::new(Op::Assign(self), [value.into()])
    }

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

impl SetLocal {
    pub fn scope(self, body: Code) -> Code {
        body.inside(Op::LetSet(self))
    }

    pub fn clear(self) -> Code {
        Code::leaf(Op::Clear(self))
    }

    pub fn insert(self, site: impl Into<Code>) -> Code {
        site.into().inside(Op::Include(self, true))
    }

    pub fn remove(self, site: impl Into<Code>) -> Code {
        site.into().inside(Op::Include(self, false))
    }

    pub fn contains(self, site: impl Into<Code>) -> Code {
        Code::new(Op::Contains(SetSource::Local(self)), [0.into(), site.into()])
    }

    pub fn size(self) -> Code {
        Code::leaf(Op::Size(self))
    }

    pub fn has_any(self) -> Code {
        Code::leaf(Op::Any(self))
    }

    pub fn combine(self, how: Combine, other: Self) -> Code {
        Code::from(0).inside(Op::Combine(self, how, SetSource::Local(other)))
    }

    pub fn combine_fixed(self, how: Combine, sites: SiteSet) -> Code {
        Code::from(0).inside(Op::Combine(self, how, SetSource::Fixed(Shared::new(vec![sites]))))
    }
}

impl Label {
    /// `body`, which may [`leave`](Self::leave). As a truth, this says whether it did.
    pub fn block(self, body: Code) -> Code {
        body.inside(Op::Block(self))
    }

    pub fn leave(self) -> Code {
        Code::leaf(Op::Break(self))
    }
}

impl Names {
    fn fresh(&mut self) -> u32 {
        self.0 += 1;
        self.0
    }

    pub fn local(&mut self) -> Local {
        self.bounded(UNBOUNDED)
    }

    pub fn bounded(&mut self, bounds: (i32, i32)) -> Local {
        Local { id: self.fresh(), bounds }
    }

    pub fn set(&mut self) -> SetLocal {
        SetLocal(self.fresh())
    }

    pub fn label(&mut self) -> Label {
        Label(self.fresh())
    }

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

macro_rules! conversions {
    ($($type:ty: $value:ident => $code:expr;)*) => {$(
        impl From<$type> for Code {
            fn from($value: $type) -> Self {
                $code
            }
        }
    )*};
}

conversions! {
    i32: number => Self::leaf(Op::Constant(number));
    usize: number => (number as i32).into();
    bool: truth => i32::from(truth).into();
    Local: local => local.get();
    &Code: code => code.clone();
    Entry: entry => match entry {
        Entry::Number(number) => number.into(),
        Entry::List(items) => Self::leaf(Op::List(items)),
    };
}

macro_rules! operators {
    ($($operator:ident $method:ident $operation:ident;)*) => {$(
        impl<T: Into<Code>> ops::$operator<T> for Code {
            type Output = Self;

            fn $method(self, other: T) -> Self {
                self.arithmetic(Arithmetic::$operation, other)
            }
        }
    )*};
}

operators! {
    Add add Add;
    Sub sub Subtract;
    Mul mul Multiply;
    Rem rem Remainder;
}

impl ops::Not for Code {
    type Output = Self;

    fn not(self) -> Self {
        self.inside(Op::Not)
    }
}
