//! What code reads and writes of a position.

use std::collections::{BTreeMap, HashMap};

use crate::ir::{Action, Array, Code, Function, FunctionId, Op, Variable, Width};

/// Some parts of a position.
#[derive(Clone, Default)]
pub(super) struct Footprint {
    everything: bool,
    /// All the planes and sets of the board count as [`Array::Pieces`].
    arrays: Vec<Array>,
}

impl Footprint {
    const EVERYTHING: Self = Self { everything: true, arrays: Vec::new() };

    fn of(array: &Array) -> Self {
        let array = if array.is_of_the_board() { Array::Pieces } else { array.clone() };
        Self { everything: false, arrays: vec![array] }
    }

    pub fn is_empty(&self) -> bool {
        !self.everything && self.arrays.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.everything |= other.everything;
        for array in &other.arrays {
            if !self.arrays.contains(array) {
                self.arrays.push(array.clone());
            }
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let covers = |all: &Self, some: &Self| all.everything && !some.is_empty();
        covers(self, other)
            || covers(other, self)
            || self.arrays.iter().any(|array| other.arrays.contains(array))
    }
}

#[derive(Clone, Default)]
pub(super) struct Effects {
    pub reads: Footprint,
    pub writes: Footprint,
}

impl Effects {
    /// Those of `op` itself, without its arguments or its function.
    pub fn of_op(op: &Op) -> Self {
        let reads = match op {
            Op::Owner(_)
            | Op::Level(_)
            | Op::SumCounts(_)
            | Op::AddSighted(_)
            | Op::LongestLine
            | Op::EmitRays { .. } => Footprint::of(&Array::Pieces),
            Op::CanMove | Op::Hash(_) | Op::Repeats(_) | Op::Longest | Op::Fork => {
                Footprint::EVERYTHING
            }
            _ => op.loads().map(Footprint::of).unwrap_or_default(),
        };
        let writes = match op {
            Op::Act(Action::NeedRoll) => Footprint::default(),
            Op::Act(
                Action::RecordMove { .. }
                | Action::SetMover
                | Action::Advance
                | Action::Declare(..),
            ) => Footprint::EVERYTHING,
            // Only what reads everything reads the history, so any name of its own will do.
            Op::Act(Action::PushHistory | Action::CutHistory) => {
                Footprint::of(&Variable::new("history", Width::Word).array())
            }
            Op::Act(_) => Footprint::of(op.stores().unwrap_or(&Array::Pieces)),
            _ => Footprint::default(),
        };
        Self { reads, writes }
    }
}

/// Finds the effects of code, and remembers those of functions.
pub(super) struct Analysis<'a> {
    functions: &'a BTreeMap<FunctionId, Function>,
    known: HashMap<FunctionId, Effects>,
}

impl<'a> Analysis<'a> {
    pub fn new(functions: &'a BTreeMap<FunctionId, Function>) -> Self {
        Self { functions, known: HashMap::new() }
    }

    pub fn effects(&mut self, code: &Code) -> Effects {
        let mut effects = match code.op {
            Op::Call(id) => self.of_function(id),
            _ => Effects::of_op(&code.op),
        };
        for arg in &code.args {
            let of_arg = self.effects(arg);
            effects.reads.add(&of_arg.reads);
            if code.op != Op::Fork {
                effects.writes.add(&of_arg.writes);
            }
        }
        effects
    }

    fn of_function(&mut self, id: FunctionId) -> Effects {
        if !self.known.contains_key(&id) {
            let effects = self.effects(&self.functions[&id].body);
            self.known.insert(id, effects);
        }
        self.known[&id].clone()
    }
}
