//! Deferring actions, with the notes that later rules may ask for.

use pocketlud_ir::{Action, Array, Code, OFF, Op, Variable, Width, nothing, sequence, when};

use super::Lower;
use super::traces::Trace;
use crate::declaration::Feature;

/// The two ends of a move or an action.
#[derive(Clone, Copy, Debug)]
pub(crate) enum End {
    From,
    To,
}

impl End {
    const BOTH: [Self; 2] = [Self::From, Self::To];

    fn note(self, what: &str, initial: i32) -> Array {
        let note = Variable::new(format!("{what} {self:?}"), Width::Half);
        note.starting_at(initial).outside_situation().array()
    }

    /// Its site in the last move.
    pub fn site(self) -> Array {
        match self {
            Self::From => Array::LastFrom,
            Self::To => Array::LastTo,
        }
    }

    /// Its level in the last move, which is 0 unless that move named one.
    pub fn level(self) -> Array {
        self.note("last level", 0)
    }

    /// Its site in the last action of the last move and its consequences.
    pub fn final_site(self) -> Array {
        self.note("final site", OFF)
    }

    /// Its site in the latest action, while a move is being played.
    fn latest_site(self) -> Array {
        self.note("latest site", OFF)
    }
}

impl Lower {
    /// Does `action` when the batch ends, with its arguments evaluated now.
    pub fn defer(&mut self, action: Code) -> Code {
        let mut bindings = Vec::new();
        let mut atom = |arg: Code| {
            if arg.is_atom() {
                return arg;
            }
            let local = self.names.bounded(arg.bounds());
            bindings.push((local, arg));
            local.get()
        };
        let atoms = action.args.into_iter().map(&mut atom).collect();
        let deferred = self.with_notes(action.op, atoms).inside(Op::Defer);
        bindings.into_iter().rfold(deferred, |body, (local, value)| local.scope(value, body))
    }

    pub fn act<const N: usize>(&mut self, action: Action, args: [Code; N]) -> Code {
        self.defer(Code::act(action, args))
    }

    /// Does an action at once, on the engine's sites, and keeps the notes up.
    fn with_notes(&mut self, op: Op, mut atoms: Vec<Code>) -> Code {
        let Op::Act(action) = &op else { return Code::new(op, atoms) };
        let tracked = self.follow_on_tracks(action, &atoms);
        let delisted = match (action, &atoms[..]) {
            (Action::Carry, [site, _, level, _]) | (Action::Remove, [site, level]) => {
                let is_lowest = level.clone().equals(0).or(self.count_at(site).equals(1));
                when(is_lowest, self.drop_former_piece(site, &0.into()))
            }
            _ => nothing(),
        };
        let noted = match action {
            Action::Carry | Action::CarryMany => {
                let noted = self.note_ends(&atoms[0], &atoms[1]);
                (atoms[0], atoms[1]) = (self.stored(&atoms[0]), self.stored_arrival(&atoms[1]));
                noted
            }
            Action::Place | Action::Remove | Action::SetCount | Action::SetField(_) => {
                let noted = self.note_site(&atoms[0]);
                atoms[0] = self.stored(&atoms[0]);
                noted
            }
            _ => nothing(),
        };
        sequence([tracked, delisted, Code::new(op, atoms), noted])
    }

    /// Notes that an action took place on `site`, if any rule asks.
    pub fn note_site(&self, site: &Code) -> Code {
        self.note_ends(site, site)
    }

    /// Notes that an action went from one site to another, if any rule asks.
    pub fn note_ends(&self, from: &Code, to: &Code) -> Code {
        let ends = End::BOTH.into_iter().zip([from, to]).filter(|&(end, _)| self.asks_for(end));
        let notes = ends.map(|(end, site)| end.latest_site().set(site));
        sequence(notes.chain([Trace::Touched.add(self, to)]))
    }

    /// Lets the rules see where the latest action took place.
    pub fn publish_notes(&self) -> Code {
        let ends = End::BOTH.into_iter().filter(|&end| self.asks_for(end));
        sequence(ends.map(|end| end.final_site().set(end.latest_site().get())))
    }

    fn asks_for(&self, end: End) -> bool {
        let reader = match end {
            End::From => Feature::LastFrom,
            End::To => Feature::LastTo,
        };
        self.survey.has(Feature::AfterConsequences) && self.survey.has(reader)
    }

    /// Defers noting the level at one end of a player's move, if any rule asks.
    pub fn note_level(&mut self, end: End, level: Code) -> Code {
        if !self.asks_for_levels() || self.scope.is_after_choice || level.is(0) || level.is(OFF) {
            return nothing();
        }
        self.defer(end.level().set(level))
    }

    fn asks_for_levels(&self) -> bool {
        self.has_stacks && self.survey.has(Feature::LastLevels)
    }

    /// Forgets the notes of the move before.
    pub fn clear_notes(&self) -> Code {
        let ends = End::BOTH.into_iter().filter(|_| self.asks_for_levels());
        let traces = [Trace::Touched, Trace::Passed].map(|trace| trace.clear(self));
        let levels = ends.map(|end| end.level().set(0));
        sequence(levels.chain([self.note_site(&OFF.into())]).chain(traces))
    }
}
