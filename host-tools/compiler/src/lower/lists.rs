//! Lists of values in the position.

use super::{Lower, give};
use crate::ir::{Action, Array, Code, Local, Op, Variable, Width, sequence, when};

#[derive(Clone)]
pub(crate) struct List(Array);

impl List {
    pub fn named(name: impl Into<String>) -> Self {
        Self(Variable::new(name, Width::List).array())
    }

    pub fn name(&self) -> &str {
        if let Array::Variable(variable) = &self.0 { &variable.name } else { "" }
    }

    pub fn is_changed_by(&self, code: &Code) -> bool {
        code.has(&|op| op.stores() == Some(&self.0))
    }

    pub fn len(&self) -> Code {
        Code::leaf(Op::Length(self.0.clone()))
    }

    pub fn first(&self) -> Code {
        self.0.at(0)
    }

    pub fn series(&self, cx: &mut Lower) -> Code {
        let index = cx.names.local();
        index.over_range(0, self.len(), give(self.0.at(index)))
    }

    /// Appends `value`.
    pub fn push(&self, value: &Code) -> Code {
        Code::act(Action::Append(self.0.clone()), [value.clone()])
    }

    pub fn has(&self, value: &Code) -> Code {
        self.find(value).at_least(0)
    }

    /// Takes out the first item equal to `value`.
    pub fn remove(&self, value: &Code) -> Code {
        self.remove_at(self.find(value))
    }

    fn find(&self, value: &Code) -> Code {
        value.clone().inside(Op::Find(self.0.clone()))
    }

    fn remove_at(&self, index: impl Into<Code>) -> Code {
        Code::act(Action::RemoveItem(self.0.clone()), [index.into()])
    }

    /// In a list of keys that are each followed by a value, whether one is `key`, an atom.
    pub fn has_key(&self, cx: &mut Lower, key: &Code) -> Code {
        let index = cx.names.local();
        index.scope(self.len() - 2, sequence([self.seek_key(index, key), index.get().at_least(0)]))
    }

    /// Takes out the last pair with `key`, an atom, and does what `using` makes of its value.
    pub fn take_last_pair(
        &self,
        cx: &mut Lower,
        key: &Code,
        using: impl FnOnce(Code) -> Code,
    ) -> Code {
        let [index, value] = [(); 2].map(|()| cx.names.local());
        let take = sequence([
            value.scope(self.0.at(index.get() + 1), using(value.get())),
            self.remove_at(index),
            self.remove_at(index),
        ]);
        index.scope(
            self.len() - 2,
            sequence([self.seek_key(index, key), when(index.get().at_least(0), take)]),
        )
    }

    /// Moves `index` back to a pair with `key`, or else to before the first.
    fn seek_key(&self, index: Local, key: &Code) -> Code {
        index.get().at_least(0).and(self.0.at(index).differs(key)).repeat(index.increase(-2))
    }

    pub fn clear(&self) -> Code {
        self.len().differs(0).repeat(self.remove_at(self.len() - 1))
    }
}
