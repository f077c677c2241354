//! A node of code: building it, asking about it and walking it.

use std::collections::HashMap;
use std::ops;

use super::fold::fold;
use super::{
    Action, Arithmetic, Array, Entry, FunctionId, Local, LookupTable, Op, PseudoMove, Shared,
    choose,
};

/// The bounds of a value of which nothing is known.
pub const UNBOUNDED: (i32, i32) = (i32::MIN, i32::MAX);

/// The site, level or value that stands for none.
pub const OFF: i32 = -1;

/// An expression or a statement. A truth is a number that is 0 or 1.
///
/// ```
/// use pocketlud_ir::{Code, Names, choose};
///
/// assert_eq!(choose(Code::from(2).less(3), 7, 8), 7.into());
///
/// // What is known of a local's bounds decides a comparison too.
/// let die = Names::default().bounded((1, 6));
/// assert_eq!(die.get().greater(0), true.into());
/// assert_eq!(die.get().less(4).to_string(), "(less v1 4)");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// What it does.
    pub op: Op,
    /// Its operands.
    pub args: Vec<Code>,
}

impl Code {
    /// Builds a node, or something simpler that does the same.
    pub fn new(op: Op, args: impl IntoIterator<Item = Code>) -> Self {
        fold(Self { op, args: args.into_iter().collect() })
    }

    /// A node without arguments.
    pub fn leaf(op: Op) -> Self {
        Self { op, args: Vec::new() }
    }

    /// A change of the position.
    pub fn act(action: Action, args: impl IntoIterator<Item = Code>) -> Self {
        Self::new(Op::Act(action), args)
    }

    /// A call without arguments.
    pub fn call(function: FunctionId) -> Self {
        Self::leaf(Op::Call(function))
    }

    /// `op` with this as its only argument.
    pub fn inside(self, op: Op) -> Self {
        Self::new(op, [self])
    }

    /// The result of `operation` on this and `other`.
    pub fn arithmetic(self, operation: Arithmetic, other: impl Into<Self>) -> Self {
        Self::new(Op::Arithmetic(operation), [self, other.into()])
    }

    /// `==`
    pub fn equals(self, other: impl Into<Self>) -> Self {
        Self::new(Op::Equal, [self, other.into()])
    }

    /// `!=`
    pub fn differs(self, other: impl Into<Self>) -> Self {
        !self.equals(other)
    }

    /// `<`
    pub fn less(self, other: impl Into<Self>) -> Self {
        Self::new(Op::Less, [self, other.into()])
    }

    /// `>`
    pub fn greater(self, other: impl Into<Self>) -> Self {
        other.into().less(self)
    }

    /// `>=`
    pub fn at_least(self, other: impl Into<Self>) -> Self {
        !self.less(other)
    }

    /// `<=`
    pub fn at_most(self, other: impl Into<Self>) -> Self {
        !self.greater(other)
    }

    /// `&&`
    pub fn and(self, other: Self) -> Self {
        choose(self, other, false)
    }

    /// `||`
    pub fn or(self, other: Self) -> Self {
        choose(self, true, other)
    }

    /// The entry of a table at this index.
    pub fn look_up(self, entries: Vec<Entry>, default: impl Into<Entry>) -> Self {
        Self::new(Op::Lookup(LookupTable::of_one_row(entries, default.into())), [0.into(), self])
    }

    /// The entry at this index of the row that `key` picks.
    pub fn look_up_in(self, rows: Vec<Shared<Vec<Entry>>>, key: Code, default: Entry) -> Self {
        Self::new(Op::Lookup(Shared::new(LookupTable { rows, default })), [key, self])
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

    /// Its value, if that is known.
    pub fn constant(&self) -> Option<i32> {
        match self.op {
            Op::Constant(number) => Some(number),
            _ => None,
        }
    }

    /// Whether it is known to be `number`.
    pub fn is(&self, number: i32) -> bool {
        self.constant() == Some(number)
    }

    /// Whether it is the statement that does nothing.
    pub fn is_nothing(&self) -> bool {
        self.op == Op::Sequence && self.args.is_empty()
    }

    /// Whether it asks only whether the next seat would have a move.
    pub(crate) fn asks_for_next_moves(&self) -> bool {
        self.op == Op::Fork
            && self.args[0].steps() == [Self::act(Action::Advance, []), Self::leaf(Op::CanMove)]
    }

    /// The argument at `index`.
    pub fn into_arg(mut self, index: usize) -> Self {
        self.args.swap_remove(index)
    }

    /// The least and the greatest value that this can have.
    pub fn bounds(&self) -> (i32, i32) {
        let span = |a: (i32, i32), b: (i32, i32)| (a.0.min(b.0), a.1.max(b.1));
        match &self.op {
            Op::Constant(number) => (*number, *number),
            Op::Local(local) => local.bounds,
            Op::Bound(_, bounds) => *bounds,
            Op::Within(low, high) => (*low, *high),
            Op::Any(_) | Op::CoversAny(_) | Op::Attacked(_) | Op::Reaches { .. } => (0, 1),
            Op::Foresee | Op::Accept | Op::Exposed { .. } => (0, 1),
            Op::Locate => (OFF, i16::MAX.into()),
            op if op.emits_many() => (0, 1),
            Op::Tally => self.args[0].bounds(),
            Op::Arithmetic(operation) => {
                operation.bounds(self.args[0].bounds(), self.args[1].bounds())
            }
            Op::SumCounts(_) => (0, i32::MAX),
            Op::Mover(players) => (1, *players),
            Op::Owner(most) => (0, *most),
            Op::Equal | Op::Less | Op::Not | Op::Contains(_) | Op::Block(_) | Op::CanMove => (0, 1),
            Op::Load(Array::Slot(_) | Array::Pieces | Array::States) => (0, u8::MAX.into()),
            Op::Load(Array::Counts) | Op::Size(_) => (0, i16::MAX.into()),
            Op::If => span(self.args[1].bounds(), self.args[2].bounds()),
            Op::Let(_) | Op::Reserve(_) | Op::LetSet(_) | Op::Sequence | Op::Fork => {
                self.args.last().map_or(UNBOUNDED, Self::bounds)
            }
            Op::Lookup(table) => {
                let reached = |arg: &Self, len: usize| {
                    let (low, high) = arg.bounds();
                    let end = (i64::from(high) + 1).clamp(0, len as i64) as usize;
                    ((low.max(0) as usize).min(end)..end, low >= 0 && (high as usize) < len)
                };
                let (keys, has_keys) = reached(&self.args[0], table.rows.len());
                let (indices, has_indices) = reached(&self.args[1], table.row(0).len());
                let entries = table.rows[keys].iter().flat_map(|row| &row[indices.clone()]);
                let entries = entries.chain((!has_keys || !has_indices).then_some(&table.default));
                let bounds = entries.map(|entry| entry.number().map_or(UNBOUNDED, |n| (n, n)));
                bounds.reduce(span).unwrap_or(UNBOUNDED)
            }
            _ => UNBOUNDED,
        }
    }

    /// Whether its value is known to lie between these, both included.
    pub fn is_within(&self, least: i32, greatest: i32) -> bool {
        let (low, high) = self.bounds();
        least <= low && high <= greatest
    }

    /// Visits every node, parents first.
    pub fn visit<'a>(&'a self, visit: &mut dyn FnMut(&'a Self)) {
        visit(self);
        self.args.iter().for_each(|arg| arg.visit(visit));
    }

    /// Whether any node passes `test`.
    pub fn has(&self, test: &dyn Fn(&Op) -> bool) -> bool {
        test(&self.op) || self.args.iter().any(|arg| arg.has(test))
    }

    /// The number of nodes that pass `test`.
    pub fn count(&self, test: &dyn Fn(&Op) -> bool) -> usize {
        self.args.iter().map(|arg| arg.count(test)).sum::<usize>() + usize::from(test(&self.op))
    }

    /// How often one run may come to a node that passes `test` on the real position. A loop makes
    /// that the most that there is.
    pub fn times(&self, test: &dyn Fn(&Self) -> bool) -> u8 {
        let of_args = self.args.iter().map(|arg| arg.times(test));
        match self.op {
            _ if test(self) => 1,
            Op::Fork => 0,
            Op::If | Op::Switch => of_args.max().unwrap_or(0),
            Op::While | Op::ForItems(_) | Op::ForMembers(..) => {
                of_args.max().unwrap_or(0).saturating_mul(u8::MAX)
            }
            _ => of_args.fold(0, u8::saturating_add),
        }
    }

    /// The number of nodes.
    pub fn size(&self) -> usize {
        self.count(&|_| true)
    }

    /// Whether it has at most so many nodes, which it stops counting at.
    pub(crate) fn is_no_larger_than(&self, size: usize) -> bool {
        fn left_after(code: &Code, room: usize) -> Option<usize> {
            code.args.iter().try_fold(room.checked_sub(1)?, |room, arg| left_after(arg, room))
        }
        left_after(self, size).is_some()
    }

    /// Rebuilds this node, folded anew, on rewritten arguments.
    pub fn map_args(self, mut rewrite: impl FnMut(Self) -> Self) -> Self {
        // Not being generic, the loop is compiled once for all passes.
        self.rebuild(&mut rewrite)
    }

    fn rebuild(self, rewrite: &mut dyn FnMut(Self) -> Self) -> Self {
        if self.args.is_empty() {
            self
        } else {
            let mut node = self;
            for arg in &mut node.args {
                *arg = rewrite(std::mem::replace(arg, 0.into()));
            }
            fold(node)
        }
    }

    /// Rewrites every node, from the leaves up.
    pub fn rewrite(self, rewrite: &mut dyn FnMut(Self) -> Self) -> Self {
        let rebuilt = self.map_args(|arg| arg.rewrite(rewrite));
        rewrite(rebuilt)
    }

    /// The same, where `rewrite` is also told whether a node is a statement, as this may be.
    pub(crate) fn rewrite_placed(
        self,
        is_statement: bool,
        rewrite: &mut dyn FnMut(Self, bool) -> Self,
    ) -> Self {
        let Self { op, mut args } = self;
        let len = args.len();
        for (index, arg) in args.iter_mut().enumerate() {
            let is_statement = op.takes_statement(index, len, is_statement);
            *arg = std::mem::replace(arg, 0.into()).rewrite_placed(is_statement, rewrite);
        }
        let node = Self { op, args };
        rewrite(if len == 0 { node } else { fold(node) }, is_statement)
    }

    /// The same with the local, set or label of one number given another.
    pub(crate) fn renamed(mut self, old: u32, new: u32) -> Self {
        self.op.names_mut().into_iter().filter(|name| **name == old).for_each(|name| *name = new);
        Self { op: self.op, args: self.args.into_iter().map(|arg| arg.renamed(old, new)).collect() }
    }

    /// Whether it generates a pseudo-legal move anywhere.
    pub fn has_moves(&self) -> bool {
        self.has(&Op::is_move)
    }

    /// Replaces each pseudo-legal move that it generates.
    pub fn rewrite_moves(self, rewrite: &mut dyn FnMut(PseudoMove) -> Self) -> Self {
        match self.op {
            Op::Move(info) => {
                let [from, to, prefix, actions, consequences, check] =
                    self.args.try_into().expect("a move has six parts");
                rewrite(PseudoMove { info, from, to, prefix, actions, consequences, check })
            }
            _ if self.has_moves() => self.map_args(|arg| arg.rewrite_moves(rewrite)),
            _ => self,
        }
    }

    /// Whether any node names the local, set or label with this number.
    pub fn names(&self, id: u32) -> bool {
        self.has(&|op| op.names(id))
    }

    /// Whether it names a set that it does not bind.
    pub fn has_free_set(&self) -> bool {
        fn search(code: &Code, bound: &mut Vec<u32>) -> bool {
            let outer = bound.len();
            if let Op::LetSet(set) = code.op {
                bound.push(set.0);
            }
            let is_free = code.op.clone().sets_mut().iter().any(|set| !bound.contains(set))
                || code.args.iter().any(|arg| search(arg, bound));
            bound.truncate(outer);
            is_free
        }
        search(self, &mut Vec::new())
    }

    /// Whether it leaves a block, or changes a local or a set, that lies outside it.
    pub fn changes_its_surroundings(&self) -> bool {
        let free = self.free_locals();
        self.has(&|op| match op {
            Op::Assign(local) => free.contains(local),
            _ => self.reaches_out(op),
        })
    }

    /// Whether `op`, a part of this, leaves a block or changes a set that lies outside it.
    pub(crate) fn reaches_out(&self, op: &Op) -> bool {
        let lacks = |scope: Op| !self.has(&|other| *other == scope);
        match op {
            Op::Break(label) => lacks(Op::Block(*label)),
            _ => op.changed_sets().into_iter().flatten().any(|set| lacks(Op::LetSet(set))),
        }
    }

    /// Puts `value` wherever `local` is free.
    pub fn substitute(mut self, local: Local, value: &Self) -> Self {
        if self.op == Op::Local(local) {
            return value.clone();
        }
        if self.op.binds() == Some(local) {
            if let [first, _] = &mut self.args[..] {
                *first = first.clone().substitute(local, value);
            }
            return self;
        }
        self.map_args(|arg| arg.substitute(local, value))
    }

    /// The locals that this uses without binding them, in order of first use.
    pub fn free_locals(&self) -> Vec<Local> {
        let mut free = Vec::new();
        self.find_free(&mut Vec::new(), &mut free);
        free
    }

    fn find_free(&self, bound: &mut Vec<Local>, free: &mut Vec<Local>) {
        if let Op::Local(local) | Op::Assign(local) = self.op
            && !bound.contains(&local)
            && !free.contains(&local)
        {
            free.push(local);
        }
        let Some((last, others)) = self.args.split_last() else { return };
        others.iter().for_each(|arg| arg.find_free(bound, free));
        let outer = bound.len();
        bound.extend(self.op.binds());
        last.find_free(bound, free);
        bound.truncate(outer);
    }

    /// A copy with its names numbered by first use, equal for code that differs only in names.
    pub fn canonical(&self) -> Self {
        fn rename(code: &mut Code, numbers: &mut HashMap<u32, u32>) {
            for name in code.op.names_mut() {
                let fresh = numbers.len() as u32;
                *name = *numbers.entry(*name).or_insert(fresh);
            }
            code.args.iter_mut().for_each(|arg| rename(arg, numbers));
        }
        let mut copy = self.clone();
        rename(&mut copy, &mut HashMap::new());
        copy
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
