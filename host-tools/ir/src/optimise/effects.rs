//! What code reads and writes of a position.

use std::collections::{BTreeMap, HashMap};

use crate::{Action, Array, Code, Function, FunctionId, Op, Storage, StoredList};

/// Stands for all the planes and sets of the board.
const BOARD: Storage = Storage::Array(Array::Pieces);

/// Some parts of a position.
#[derive(Clone, Default)]
pub(super) struct Footprint {
    everything: bool,

    parts: Vec<Storage>,
}

impl Footprint {
    const EVERYTHING: Self = Self { everything: true, parts: Vec::new() };

    fn of(part: Storage) -> Self {
        let part = if part.is_of_the_board() { BOARD } else { part };
        Self { everything: false, parts: vec![part] }
    }

    pub fn is_empty(&self) -> bool {
        !self.everything && self.parts.is_empty()
    }

    pub fn add(&mut self, other: &Self) {
        self.everything |= other.everything;
        for part in &other.parts {
            if !self.parts.contains(part) {
                self.parts.push(part.clone());
            }
        }
    }

    pub fn overlaps(&self, other: &Self) -> bool {
        let covers = |all: &Self, some: &Self| all.everything && !some.is_empty();
        covers(self, other)
            || covers(other, self)
            || self.parts.iter().any(|part| other.parts.contains(part))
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
            | Op::EmitRays { .. } => Footprint::of(BOARD),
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
                Footprint::of(Storage::List(StoredList::named("history")))
            }
            Op::Act(_) => Footprint::of(op.stores().unwrap_or(BOARD)),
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
