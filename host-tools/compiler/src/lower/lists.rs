//! Lists of values in the position. Unused room stays 0, so that equal lists hash alike.

use super::{Lower, give};
use crate::ir::{Action, Array, Code, Local, Op, Variable, Width, sequence, when};

/// Element 0 is the length, and the items follow.
#[derive(Clone)]
pub(crate) struct List(Array);

impl List {
    pub fn named(name: impl Into<String>) -> Self {
        Self(Variable::new(name, Width::List).array())
    }

    pub fn name(&self) -> &str {
        if let Array::Variable(variable) = &self.0 { &variable.name } else { "" }
    }

    pub fn is(&self, array: &Array) -> bool {
        self.0 == *array
    }

    pub fn is_changed_by(&self, code: &Code) -> bool {
        code.has(&|op| op.stores() == Some(&self.0))
    }

    pub fn len(&self) -> Code {
        self.0.get()
    }

    pub fn first(&self) -> Code {
        self.0.at(1)
    }

    pub fn series(&self, cx: &mut Lower) -> Code {
        let index = cx.names.local();
        index.over_range(1, self.len() + 1, give(self.0.at(index)))
    }

    /// Appends `value`, an atom.
    pub fn push(&self, cx: &mut Lower, value: &Code) -> Code {
        cx.names.bind(self.len() + 1, |_, end| {
            let is_full = end.clone().at_least(Code::leaf(Op::Room(self.0.clone())));
            sequence([
                when(is_full, Code::act(Action::Overflow, [])),
                self.0.set_at(&end, value),
                self.0.set(end),
            ])
        })
    }

    /// Whether it has `value`, an atom.
    pub fn has(&self, cx: &mut Lower, value: &Code) -> Code {
        let (found, index) = (cx.names.label(), cx.names.local());
        found.block(index.over_range(
            1,
            self.len() + 1,
            when(self.0.at(index).equals(value), found.leave()),
        ))
    }

    /// Takes out the first item equal to `value`, an atom.
    pub fn remove(&self, cx: &mut Lower, value: &Code) -> Code {
        let (done, index, later) = (cx.names.label(), cx.names.local(), cx.names.local());
        let close_up = later.over_range(
            index,
            self.len() + 1,
            self.0.set_at(later, self.0.at(later.get() + 1)),
        );
        let take = sequence([close_up, self.0.set(self.len() - 1), done.leave()]);
        done.block(index.over_range(1, self.len() + 1, when(self.0.at(index).equals(value), take)))
    }

    /// In a list of keys that are each followed by a value, whether one is `key`, an atom.
    pub fn has_key(&self, cx: &mut Lower, key: &Code) -> Code {
        let index = cx.names.local();
        index.scope(self.len() - 1, sequence([self.seek_key(index, key), index.get().greater(0)]))
    }

    /// Takes out the last pair with `key`, an atom, and does what `using` makes of its value.
    pub fn take_last_pair(
        &self,
        cx: &mut Lower,
        key: &Code,
        using: impl FnOnce(Code) -> Code,
    ) -> Code {
        let [index, value, later] = [(); 3].map(|()| cx.names.local());
        let take = sequence([
            value.scope(self.0.at(index.get() + 1), using(value.get())),
            later.over_range(
                index,
                self.len() - 1,
                self.0.set_at(later, self.0.at(later.get() + 2)),
            ),
            self.0.set_at(self.len(), 0),
            self.0.set_at(self.len() - 1, 0),
            self.0.set(self.len() - 2),
        ]);
        index.scope(
            self.len() - 1,
            sequence([self.seek_key(index, key), when(index.get().greater(0), take)]),
        )
    }

    /// Moves `index` back to a pair with `key`, or else to before the first.
    fn seek_key(&self, index: Local, key: &Code) -> Code {
        index.get().greater(0).and(self.0.at(index).differs(key)).repeat(index.increase(-2))
    }

    pub fn clear(&self) -> Code {
        self.len()
            .differs(0)
            .repeat(sequence([self.0.set_at(self.len(), 0), self.0.set(self.len() - 1)]))
    }
}
