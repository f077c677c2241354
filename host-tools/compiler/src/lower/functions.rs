//! The functions of a game that is being lowered.

use std::collections::BTreeMap;

use pocketlud_ir::{Code, Function, FunctionId, Names, Op};
use pocketlud_language::Call;

use super::shared_numbers::SharedNumber;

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
    pub(super) numbers: Vec<SharedNumber>,
    /// Whether one of those is being lowered, whose parts need no functions of their own.
    pub(super) is_sharing: bool,
}

impl Functions {
    pub fn add(&mut self, names: &mut Names, function: Function) -> FunctionId {
        let id = names.function();
        self.bodies.insert(id, function);
        id
    }

    /// As [`add`](Self::add), unless a function differs from this one only in its names.
    pub fn add_once(&mut self, names: &mut Names, function: Function) -> FunctionId {
        let shape = |function: &Function| {
            let bound = |body: Code, &local| body.inside(Op::Reserve(local));
            function.parameters.iter().fold(function.body.clone(), bound).canonical()
        };
        let wanted = shape(&function);
        let mut known = self.numbers.iter().map(|number| number.function);
        let same = known.find(|id| shape(&self.bodies[id]) == wanted);
        same.unwrap_or_else(|| self.add(names, function))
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
