//! Laying out a position with only what the game uses.
//!
//! What hashes cover comes last, in order of how many cover it, so that each hash is of one
//! stretch of words: the engine's own bytes, the sets, the counters, the situation, the board.
//! The pool ends the position, so that it can grow while a game is played.

use std::collections::HashMap;

use pocketlud_engine::format::{Field, Layout, Needs, Pool, set_words, slot};

use crate::equipment::Equipment;
use crate::ir::{Action, Array, Code, Extent, Op, Program, Relevance, Variable, Width};

/// Which facts each site has room for, beside its piece.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Planes {
    pub stacks: bool,
    pub counts: bool,
    pub states: bool,
    pub values: bool,
}

impl Planes {
    pub fn of(program: &Program, stacks: bool, counts: bool) -> Self {
        let sets = |field| !stacks && program.has(|op| *op == Op::Act(Action::SetField(field)));
        Self {
            stacks,
            counts: counts || stacks,
            states: sets(Field::State),
            values: sets(Field::Value),
        }
    }
}

/// The sizes that the rules do not state.
#[derive(Clone, Debug)]
pub(crate) struct Capacities {
    /// For stacked pieces and the items of lists together.
    pub pool: usize,
    /// The places of the pool to keep free for a search.
    pub headroom: usize,
    pub needs: Needs,
}

/// Where an array is, in units of its width. For a list, the offset is its number.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    pub width: Width,
    pub offset: usize,
    pub len: usize,
}

pub(crate) struct Plan {
    pub capacities: Capacities,
    pub places: HashMap<Array, Place>,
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

impl Plan {
    pub fn new(
        program: &Program,
        equipment: &Equipment,
        planes: Planes,
        capacities: Capacities,
    ) -> Self {
        let (players, sites) = (equipment.players, equipment.sites);
        let mut used = Vec::new();
        for body in program.bodies() {
            body.visit(&mut |node| {
                let array = node.op.loads().or(node.op.stores());
                used.extend(array.filter(|array| !used.contains(array)));
            });
        }
        let mut plan = Self {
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
        plan.place(Array::Ranks, Width::Byte, players);
        plan.place(Array::Occupied, Width::Set, 1);
        let owners = equipment.pieces.iter().map(|piece| piece.owner).fold(players, usize::max);
        plan.place(Array::Owned, Width::Set, owners + 1);
        if used.contains(&&Array::Kinds) {
            plan.place(Array::Kinds, Width::Set, equipment.pieces.len());
        }
        if program.has(|op| matches!(op, Op::Repeats(_) | Op::Act(Action::PushHistory))) {
            plan.history = plan.reserve(Width::Word, 2);
        }

        plan.key_start = plan.reserve(Width::Word, 0);
        plan.place_variables(&used, Relevance::Search);
        plan.situation_start = plan.reserve(Width::Word, 0);
        if used.contains(&&Array::Scores) {
            plan.place(Array::Scores, Width::Word, players + 1);
        }
        plan.place_variables(&used, Relevance::Situation);
        if plan.lists > 0 {
            plan.list_ends = plan.reserve(Width::Half, plan.lists);
        }
        for array in [Array::Agents, Array::Teams].into_iter().filter(|array| used.contains(&array))
        {
            plan.place(array, Width::Byte, players + 1);
        }
        if !equipment.dice.is_empty() {
            plan.place(Array::Faces, Width::Byte, equipment.dice.len());
        }

        plan.board_start = plan.reserve(Width::Word, 0);
        if planes.stacks {
            plan.stack_ends = plan.reserve(Width::Half, sites);
        }
        for (array, width, is_needed) in [
            (Array::Counts, Width::Half, planes.counts),
            (Array::Values, Width::Half, planes.values),
            (Array::States, Width::Byte, planes.states),
            (Array::Pieces, Width::Byte, true),
        ] {
            if is_needed {
                plan.place(array, width, sites);
            }
        }
        if planes.stacks || plan.lists > 0 {
            plan.pool = plan.reserve(Width::Word, plan.capacities.pool);
        }
        plan
    }

    fn place_variables(&mut self, used: &[&Array], relevance: Relevance) {
        let mut variables: Vec<_> = (used.iter())
            .filter_map(|&array| match array {
                Array::Variable(variable) if variable.relevance == relevance => {
                    Some((array, variable))
                }
                _ => None,
            })
            .collect();
        variables.sort_by_key(|(_, variable)| variable.width);
        for (array, variable) in variables {
            self.place(array.clone(), variable.width, variable.len);
        }
    }

    fn place(&mut self, array: Array, width: Width, len: usize) {
        let offset = self.reserve(width, len);
        self.places.insert(array, Place { width, offset, len });
    }

    fn reserve(&mut self, width: Width, len: usize) -> usize {
        let (unit, units) = match width {
            Width::Byte => (1, len),
            Width::Half => (2, len),
            Width::List => {
                self.lists += 1;
                return self.lists - 1;
            }
            Width::Word => (4, len),
            Width::Set => (4, len * self.set_words),
        };
        let offset = self.bytes.div_ceil(unit);
        self.bytes = (offset + units) * unit;
        offset
    }

    /// Where `array` is. One without room has no elements, and so reads as 0.
    pub fn locate(&self, array: &Array) -> Place {
        let single = |width, offset| Place { width, offset, len: 1 };
        match array {
            Array::Slot(offset) => single(Width::Byte, *offset),
            Array::LastFrom => single(Width::Half, slot::LAST_FROM / 2),
            Array::LastTo => single(Width::Half, slot::LAST_TO / 2),
            _ => {
                *self.places.get(array).unwrap_or(&Place { width: Width::Byte, offset: 0, len: 0 })
            }
        }
    }

    pub fn hash_start(&self, extent: Extent) -> usize {
        match extent {
            Extent::Board => self.board_start,
            Extent::Situation => self.situation_start,
        }
    }

    pub fn pool(&self) -> Pool {
        let headroom = if self.pool == 0 { 0 } else { self.capacities.headroom as u16 };
        Pool { list_ends: self.list_ends as u16, lists: self.lists as u16, headroom }
    }

    /// What the engine is told, unless the position is too large to address.
    pub fn layout(&self, program: &Program) -> Option<Layout> {
        let offset = |array| self.locate(&array).offset as u16;
        let mut last_move_matters = false;
        program.visit_reachable(&at_start_of_turn(&program.generate), &mut |node| {
            last_move_matters |= matches!(node.op, Op::Load(Array::LastFrom | Array::LastTo));
        });
        let unused_dice = self.places.iter().find(|(array, _)| {
            matches!(array, Array::Variable(variable) if variable.name == Variable::UNUSED_DICE)
        });
        Some(Layout {
            words: u16::try_from(self.bytes).ok()?.div_ceil(4),
            key_start: self.key_start as u16,
            last_move_matters,
            pieces: offset(Array::Pieces),
            counts: offset(Array::Counts),
            states: offset(Array::States),
            values: offset(Array::Values),
            sets: offset(Array::Occupied),
            kinds: offset(Array::Kinds),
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
