//! What code reads and writes of a position.

use std::collections::{BTreeMap, HashMap};
use std::ops::{BitOr, BitOrAssign};

use pocketlud_engine::format::slot;

use crate::{Action, Array, Code, Extent, Function, FunctionId, Op, Relevance, SetSource, Storage};

/// Some parts of a position, a bit each. The rules' own variables share bits once those run out,
/// which only makes a pass more careful.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Footprint(u128);

impl Footprint {
    pub const NONE: Self = Self(0);
    pub const EVERYTHING: Self = Self(u128::MAX);
    /// All that decides who moves next.
    pub const SEATS: Self = Self(Self::TURN.0 | Self::RANKS.0);

    pub const BOARD: Self = Self(1 << 11);

    // The engine's own bytes come first, by their offsets.
    const TURN: Self = Self(1 << slot::MOVER | 1 << slot::NEXT | 1 << slot::PREVIOUS);
    const LAST_MOVE: Self = Self(1 << slot::LAST_FROM);
    const RANKS: Self = Self(1 << slot::RANKS);
    const HISTORY: Self = Self(1 << 12);
    const FIRST_OF_SEARCH: u32 = 13;
    const FIRST_OF_SITUATION: u32 = 64;
    const SITUATION: Self = Self(u128::MAX << Self::FIRST_OF_SITUATION | Self::BOARD.0);

    const fn slot(offset: usize) -> Self {
        Self(1 << offset)
    }

    /// That of `part`. The rules' own get their bits by their places among `variables`.
    fn of(part: Storage, variables: &mut Vec<Storage>) -> Self {
        let situation = |place: u32| Self(1 << (Self::FIRST_OF_SITUATION + place));
        let relevance = match (&part, part.relevance()) {
            (_, Some(relevance)) => relevance,
            (Storage::Array(Array::Slot(offset)), _) => return Self::slot(*offset),
            (Storage::Array(Array::LastFrom | Array::LastTo), _) => return Self::LAST_MOVE,
            (Storage::Array(Array::Ranks), _) => return Self::RANKS,
            (Storage::Array(Array::Scores), _) => return situation(0),
            (Storage::Array(Array::Agents), _) => return situation(1),
            (Storage::Array(Array::Teams), _) => return situation(2),
            (Storage::Array(Array::Faces), _) => return situation(3),
            _ => return Self::BOARD,
        };
        let place = variables.iter().position(|known| *known == part).unwrap_or_else(|| {
            variables.push(part);
            variables.len() - 1
        }) as u32;
        match relevance {
            Relevance::Search => {
                let places = Self::FIRST_OF_SITUATION - Self::FIRST_OF_SEARCH;
                Self(1 << (Self::FIRST_OF_SEARCH + place % places))
            }
            Relevance::Situation => {
                situation(4 + place % (u128::BITS - Self::FIRST_OF_SITUATION - 4))
            }
        }
    }

    fn hashed(extent: Extent) -> Self {
        if extent == Extent::Situation { Self::SITUATION } else { Self::BOARD }
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Footprint {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Footprint {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Effects {
    /// What it asks about.
    pub reads: Footprint,
    /// That, and what its actions depend on.
    pub uses: Footprint,
    pub writes: Footprint,
    /// The part of that which it leaves to a batch around it, and so which outlasts a fork.
    pub deferred: Footprint,
    /// Whether it does more than change the position: it lists moves, say, or stops for a roll.
    pub escapes: bool,
}

impl Effects {
    /// Those of `op` itself, without its arguments or its function.
    fn of_op(op: &Op, variables: &mut Vec<Storage>) -> Self {
        let reads = match op {
            Op::Mover(_) => Footprint::slot(slot::MOVER),
            Op::Owner(_) | Op::Level(_) | Op::SumCounts(_) | Op::AddSighted(_) => Footprint::BOARD,
            Op::LongestLine | Op::Attacked(_) | Op::KeepAimed(..) => Footprint::BOARD,
            Op::EmitRays { .. } => Footprint::BOARD | Footprint::slot(slot::MOVER),
            Op::Hash(extent) => Footprint::hashed(*extent),
            Op::Repeats(extent) => Footprint::hashed(*extent) | Footprint::HISTORY,
            Op::CanMove | Op::LongestTurn | Op::Foresee | Op::Longest(_) | Op::Accept => {
                Footprint::EVERYTHING
            }
            _ => op.loads().map_or(Footprint::NONE, |part| Footprint::of(part, variables)),
        };
        let (uses, writes) = match op {
            Op::Act(action) => Self::of_action(op, action, variables),
            Op::Accept => (Footprint::NONE, Footprint::EVERYTHING),
            Op::Draw(_) => (reads, reads),
            _ => (Footprint::NONE, Footprint::NONE),
        };
        let escapes = op.emits_many()
            || matches!(op, Op::Emit(_) | Op::Longest(_) | Op::Accept | Op::Foresee)
            || matches!(op, Op::Act(Action::NeedRoll | Action::ForgetForeseen))
            || matches!(op, Op::Record(_) | Op::Replay(_) | Op::Seam(_) | Op::Draw(_));
        Self { reads, uses: reads | uses, writes, deferred: Footprint::NONE, escapes }
    }

    /// What an action depends on, and what it changes.
    fn of_action(op: &Op, action: &Action, variables: &mut Vec<Storage>) -> (Footprint, Footprint) {
        let [passes, rolled, ending] =
            [slot::PASSES, slot::ROLLED, slot::ENDING].map(Footprint::slot);
        let written = op.stores().map_or(Footprint::BOARD, |part| Footprint::of(part, variables));
        match action {
            Action::NeedRoll => (rolled, Footprint::NONE),
            Action::ForgetForeseen => (Footprint::NONE, Footprint::NONE),
            Action::RecordMove { .. } => (Footprint::TURN | passes, Footprint::LAST_MOVE | passes),
            Action::SetMover => (Footprint::NONE, Footprint::slot(slot::MOVER)),
            Action::Advance => (Footprint::SEATS, Footprint::TURN | rolled),
            Action::Declare(..) => {
                (Footprint::SEATS, Footprint::RANKS | ending | Footprint::slot(slot::NEXT))
            }
            Action::PushHistory | Action::CutHistory => (Footprint::HISTORY, Footprint::HISTORY),
            Action::Store(_) | Action::StoreSet(..) => (Footprint::NONE, written),
            _ => (written, written),
        }
    }

    /// Whether it only computes a value, as far as the position and the moves go.
    pub fn is_pure(self) -> bool {
        self.writes.is_empty() && !self.escapes
    }
}

/// Whether `op` itself only computes a value, as far as the position and the moves go.
pub(super) fn is_pure(op: &Op) -> bool {
    !matches!(op, Op::Call(_)) && Effects::of_op(op, &mut Vec::new()).is_pure()
}

/// Whether the value of `op` follows from its arguments and the position alone.
pub(super) fn is_plain(op: &Op) -> bool {
    matches!(op, Op::Arithmetic(_) | Op::Equal | Op::Less | Op::Not | Op::SowingEnd)
        || matches!(op, Op::Lookup(_) | Op::Item | Op::Load(_) | Op::Owner(_) | Op::Level(_))
        || matches!(op, Op::Length(_) | Op::ListItem(_) | Op::Find(_))
        || matches!(op, Op::Contains(SetSource::Fixed(_) | SetSource::Stored(_)))
        || matches!(op, Op::Locate | Op::Exposed { .. })
        || matches!(op, Op::CoversAny(_) | Op::LongestLine | Op::Attacked(_) | Op::Hash(_))
}

/// Finds the effects of code, and remembers those of functions.
pub(super) struct Analysis<'a> {
    functions: &'a BTreeMap<FunctionId, Function>,
    known: HashMap<FunctionId, Effects>,
    variables: Vec<Storage>,
}

impl<'a> Analysis<'a> {
    pub fn new(functions: &'a BTreeMap<FunctionId, Function>) -> Self {
        Self { functions, known: HashMap::new(), variables: Vec::new() }
    }

    pub fn effects(&mut self, code: &Code) -> Effects {
        let mut effects = self.of_op(&code.op);
        for arg in &code.args {
            let of_arg = self.effects(arg);
            effects.reads |= of_arg.reads;
            effects.uses |= of_arg.uses;
            effects.writes |= of_arg.writes;
            effects.deferred |= of_arg.deferred;
            effects.escapes |= of_arg.escapes;
        }
        match code.op {
            // What is done on a scratch position shows only in the answers that it leads to.
            Op::Fork => (effects.reads, effects.writes) = (effects.uses, effects.deferred),
            Op::Defer | Op::Record(_) => effects.deferred = effects.writes,
            Op::Batch => {
                (effects.writes, effects.deferred) =
                    (effects.writes | effects.deferred, Footprint::NONE)
            }
            // A journal's actions are done again when its batch ends, wherever they were recorded.
            Op::Journal(_) if code.args[0].op == Op::Fork => {
                effects.deferred = Footprint::EVERYTHING
            }
            _ => {}
        }
        effects
    }

    /// Those of `op` itself and of its function, without its arguments.
    pub fn of_op(&mut self, op: &Op) -> Effects {
        let &Op::Call(id) = op else { return Effects::of_op(op, &mut self.variables) };
        if !self.known.contains_key(&id) {
            let effects = self.effects(&self.functions[&id].body);
            self.known.insert(id, effects);
        }
        self.known[&id]
    }
}
