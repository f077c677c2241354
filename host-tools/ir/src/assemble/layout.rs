//! Laying out a position with only what the game uses.
//!
//! What hashes cover comes last, in order of how many cover it, so that each hash is of one
//! stretch of words: the engine's own bytes, the sets, the counters, the situation, the board.
//! The pool ends the position, so that it can grow while a game is played.

use std::collections::HashMap;

use pocketlud_engine::format::{Layout, Needs, Pool, set_words, slot};

use crate::{
    Action, Array, Code, Dimensions, Extent, Op, Program, Relevance, Storage, StoredSet, Variable,
    Width,
};

/// The sizes that the rules do not state.
#[derive(Clone, Debug)]
pub struct Capacities {
    /// For stacked pieces and the items of lists together.
    pub pool: usize,
    /// The places of the pool to keep free for a search.
    pub headroom: usize,
    /// The room for moves, actions, history and saved positions.
    pub needs: Needs,
}

/// What a part of a position is measured in. Variables are laid out in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Unit {
    Set,
    Word,
    List,
    Half,
    Byte,
}

impl From<Width> for Unit {
    fn from(width: Width) -> Self {
        match width {
            Width::Word => Self::Word,
            Width::Half => Self::Half,
            Width::Byte => Self::Byte,
        }
    }
}

/// Where a part is, in its units. For a list, the offset is its number.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub unit: Unit,
    pub offset: usize,
    pub len: usize,
}

pub(super) struct PositionLayout {
    pub capacities: Capacities,
    places: HashMap<Storage, Place>,
    set_words: usize,
    bytes: usize,
    /// The first word that each kind of hash covers.
    key_start: usize,
    situation_start: usize,
    board_start: usize,
    history: usize,
    list_ends: usize,
    lists: usize,
    stack_ends: usize,
    pool: usize,
}

impl PositionLayout {
    pub fn new(program: &Program, dimensions: &Dimensions, capacities: Capacities) -> Self {
        let &Dimensions { players, sites, planes, .. } = dimensions;
        let mut used = Vec::new();
        for body in program.bodies() {
            body.visit(&mut |node| {
                let part = node.op.loads().or(node.op.stores());
                used.extend(part.filter(|part| !used.contains(part)));
            });
        }
        let mut layout = Self {
            capacities,
            places: HashMap::new(),
            set_words: set_words(sites),
            bytes: slot::RANKS,
            key_start: 0,
            situation_start: 0,
            board_start: 0,
            history: 0,
            list_ends: 0,
            lists: 0,
            stack_ends: 0,
            pool: 0,
        };
        layout.place(&Array::Ranks, Unit::Byte, players);
        layout.place(&StoredSet::Occupied, Unit::Set, 1);
        let owners = dimensions.owners.iter().copied().fold(players, usize::max);
        layout.place(&StoredSet::Owned, Unit::Set, owners + 1);
        if used.contains(&Storage::Set(StoredSet::Kinds)) {
            layout.place(&StoredSet::Kinds, Unit::Set, dimensions.owners.len());
        }
        let repeats = program.has(|op| matches!(op, Op::Repeats(_) | Op::Act(Action::PushHistory)));
        if repeats || planes.secrets {
            layout.history = layout.reserve(Unit::Word, 2);
        }

        layout.key_start = layout.reserve(Unit::Word, 0);
        let of_match = Storage::Array(Array::of_match(players));
        let of_match = used.iter().position(|part| *part == of_match).map(|at| used.remove(at));
        layout.place_variables(&used, Relevance::Search);
        // The engine finds a match's scores just before those of its game.
        of_match.iter().for_each(|part| layout.place(part.clone(), Unit::Word, players + 1));
        layout.situation_start = layout.reserve(Unit::Word, 0);
        if of_match.is_some() || used.contains(&Storage::Array(Array::Scores)) {
            layout.place(&Array::Scores, Unit::Word, players + 1);
        }
        layout.place_variables(&used, Relevance::Situation);
        if layout.lists > 0 {
            layout.list_ends = layout.reserve(Unit::Half, layout.lists);
        }
        for array in
            [Array::Agents, Array::Teams].iter().filter(|&array| used.contains(&array.into()))
        {
            layout.place(array, Unit::Byte, players + 1);
        }
        if !dimensions.dice.is_empty() {
            layout.place(&Array::Faces, Unit::Byte, dimensions.dice.len());
        }

        layout.board_start = layout.reserve(Unit::Word, 0);
        if planes.stacks {
            layout.stack_ends = layout.reserve(Unit::Half, sites);
        }
        for (array, unit, is_needed) in [
            (Array::Counts, Unit::Half, planes.counts),
            (Array::Values, Unit::Half, planes.values),
            (Array::States, Unit::Byte, planes.states),
            (Array::Pieces, Unit::Byte, true),
        ] {
            if is_needed {
                layout.place(&array, unit, sites);
            }
        }
        if planes.stacks || layout.lists > 0 {
            layout.pool = layout.reserve(Unit::Word, layout.capacities.pool);
        }
        layout
    }

    fn place_variables(&mut self, used: &[Storage], relevance: Relevance) {
        let size = |part: &Storage| match part {
            Storage::Array(Array::Variable(variable)) => (variable.width.into(), variable.len),
            Storage::List(_) => (Unit::List, 1),
            _ => (Unit::Set, 1),
        };
        let mut variables: Vec<_> =
            used.iter().filter(|part| part.relevance() == Some(relevance)).collect();
        variables.sort_by_key(|part| size(part).0);
        for part in variables {
            let (unit, len) = size(part);
            self.place(part.clone(), unit, len);
        }
    }

    fn place(&mut self, part: impl Into<Storage>, unit: Unit, len: usize) {
        let offset = self.reserve(unit, len);
        self.places.insert(part.into(), Place { unit, offset, len });
    }

    fn reserve(&mut self, unit: Unit, len: usize) -> usize {
        let (bytes, count) = match unit {
            Unit::Byte => (1, len),
            Unit::Half => (2, len),
            Unit::List => {
                self.lists += 1;
                return self.lists - 1;
            }
            Unit::Word => (4, len),
            Unit::Set => (4, len * self.set_words),
        };
        let offset = self.bytes.div_ceil(bytes);
        self.bytes = (offset + count) * bytes;
        offset
    }

    /// Where `part` is. One without room has no elements, and so reads as 0.
    pub fn locate(&self, part: impl Into<Storage>) -> Place {
        let single = |unit, offset| Place { unit, offset, len: 1 };
        match part.into() {
            Storage::Array(Array::Slot(offset)) => single(Unit::Byte, offset),
            Storage::Array(Array::LastFrom) => single(Unit::Half, slot::LAST_FROM / 2),
            Storage::Array(Array::LastTo) => single(Unit::Half, slot::LAST_TO / 2),
            part => {
                *self.places.get(&part).unwrap_or(&Place { unit: Unit::Byte, offset: 0, len: 0 })
            }
        }
    }

    /// The first word that a hash covers, and how many unless it goes on to the end.
    pub fn hashed(&self, extent: Extent) -> (u16, Option<u16>) {
        let owned = self.locate(&StoredSet::Owned);
        let words = |sets: usize| (sets * self.set_words) as u16;
        match extent {
            Extent::Board => (self.board_start as u16, None),
            Extent::Situation => (self.situation_start as u16, None),
            Extent::Owners(first) => {
                (owned.offset as u16 + words(first), Some(words(owned.len - first)))
            }
        }
    }

    /// The table of an [`Instruction::Secrets`](pocketlud_engine::format::Instruction::Secrets).
    pub fn secrets(&self) -> Vec<i32> {
        let (mut flags, mut levels, mut public) = (0, -1, Vec::new());
        for (part, &Place { unit, offset, len }) in &self.places {
            let is_public = match part {
                Storage::Array(Array::Variable(variable)) => variable.is_public,
                Storage::Array(array) => {
                    matches!(array, Array::Scores | Array::Agents | Array::Teams | Array::Faces)
                }
                _ => false,
            };
            match unit {
                Unit::List if part.holds_secrets() => levels = offset as i32,
                _ if part.holds_secrets() => flags = offset,
                Unit::Word if is_public => public.push([4 * offset, 4 * len]),
                Unit::Half if is_public => public.push([2 * offset, 2 * len]),
                Unit::Byte if is_public => public.push([offset, len]),
                _ => {}
            }
        }
        public.sort_unstable();
        // The engine reads these halves without a sign.
        let half = |number: usize| i32::from(number as i16);
        let head = [half(flags), levels, half(2 * public.len())];
        head.into_iter().chain(public.into_iter().flatten().map(half)).collect()
    }

    pub fn pool(&self) -> Pool {
        let headroom = if self.pool == 0 { 0 } else { self.capacities.headroom as u16 };
        Pool { list_ends: self.list_ends as u16, lists: self.lists as u16, headroom }
    }

    /// What the engine is told, unless the position is too large to address.
    pub fn for_engine(&self, program: &Program) -> Option<Layout> {
        let offset = |array: Array| self.locate(&array).offset as u16;
        let mut last_move_matters = false;
        program.visit_reachable(&at_start_of_turn(&program.generate), &mut |node| {
            last_move_matters |= matches!(node.op, Op::Load(Array::LastFrom | Array::LastTo));
        });
        let unused_dice = self.places.iter().find(|(part, _)| { matches!(part, Storage::Array(Array::Variable(variable)) if variable.name == Variable::UNUSED_DICE)
        });
        Some(Layout {
            words: u16::try_from(self.bytes).ok()?.div_ceil(4),
            key_start: self.key_start as u16,
            last_move_matters,
            pieces: offset(Array::Pieces),
            counts: offset(Array::Counts),
            states: offset(Array::States),
            values: offset(Array::Values),
            sets: self.locate(&StoredSet::Occupied).offset as u16,
            kinds: self.locate(&StoredSet::Kinds).offset as u16,
            stack_ends: self.stack_ends as u16,
            pool: self.pool as u16,
            pool_capacity: if self.pool == 0 { 0 } else { self.capacities.pool as u16 },
            scores: offset(Array::Scores),
            agents: offset(Array::Agents),
            teams: offset(Array::Teams),
            faces: offset(Array::Faces),
            unused_dice: unused_dice.map_or(0, |(_, place)| place.offset as u16),
            history: self.history as u16,
        })
    }
}

/// `code` without the branches that only a later ply of a turn takes.
fn at_start_of_turn(code: &Code) -> Code {
    code.clone().rewrite(&mut |node| match (&node.op, &node.args[..]) {
        (Op::Equal, [Code { op: Op::Mover(_), .. }, other]) if *other == Array::PREVIOUS.get() => {
            false.into()
        }
        _ => node,
    })
}
