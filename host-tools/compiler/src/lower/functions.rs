//! The functions of a game that is being lowered.

use std::collections::BTreeMap;

use pocketlud_ir::{Function, FunctionId, Names};
use pocketlud_language::Call;

/// A `(then ...)` that has a function, whose body is lowered only if some move can reach it.
#[derive(Clone)]
pub(crate) struct Consequence {
    pub then: Call,
    /// Whether it is within a test for a threat.
    pub in_threat: bool,
    id: FunctionId,
}

#[derive(Default)]
pub(crate) struct Functions {
    pub bodies: BTreeMap<FunctionId, Function>,
    /// The one that says whether the mover attacks a site, once it is needed.
    pub attacks: Option<FunctionId>,
    consequences: Vec<Consequence>,
}

impl Functions {
    pub fn add(&mut self, names: &mut Names, function: Function) -> FunctionId {
        let id = names.function();
        self.bodies.insert(id, function);
        id
    }

    /// The function of `then`, which may have no body yet.
    pub fn of_consequence(
        &mut self,
        names: &mut Names,
        then: &Call,
        in_threat: bool,
    ) -> FunctionId {
        let is_same = |known: &&Consequence| known.in_threat == in_threat && known.then == *then;
        self.consequences.iter().find(is_same).map(|known| known.id).unwrap_or_else(|| {
            let id = names.function();
            self.consequences.push(Consequence { then: then.clone(), in_threat, id });
            id
        })
    }

    /// The consequence that has the function `id`, if any does.
    pub fn consequence(&self, id: FunctionId) -> Option<Consequence> {
        self.consequences.iter().find(|known| known.id == id).cloned()
    }
}
