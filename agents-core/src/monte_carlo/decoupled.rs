//! Decoupled UCT, for moves that are made at once where the rules are logic.
//!
//! Each seat has statistics of its own moves for each set of facts, so none reacts to a choice that
//! it could not see. They lie in a hash table, as the facts do not change within a joint move.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Engine, Error, Game, Move, Seat, WIN};
use rand_core::Rng;

use super::math::{Mean, ONE, over_root, root_of_log};
use crate::arena::{Arena, power_of_two_in};
use crate::random::{Random, scramble};

/// The plies of an iteration that are chosen by their statistics, and that are played in all.
const MAX_PATH: usize = 32;
const MAX_PLIES: u16 = 400;
/// A larger table would take longer to clear than it gains.
const MAX_ENTRIES: usize = 1 << 17;
/// Without some noise, seats that are alike would try their moves in step.
const NOISE: u32 = ONE as u32 / 8;
/// Scrambling keeps 0, where a node and its first move have one key. A few facts would cancel a small number.
const FIRST_KEY: u32 = 0x9e37_79b9;
/// The work of judging one move.
const MOVE_WORK: u64 = 4;

/// What is known of a seat's move in some facts, or of the seat's being there at all.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Entry {
    key: u32,
    visits: u32,
    mean: Mean,
}

/// A choice of the present iteration.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Visit {
    node: u32,
    edge: u32,
    seat: u32,
}

struct Memory<'a> {
    root: &'a mut [u32],
    /// Where the iteration stands between slices.
    present: &'a mut [u32],
    path: &'a mut [Visit],
    table: &'a mut [Entry],
}

impl<'a> Memory<'a> {
    #[inline(never)]
    fn cut(game: &Game<'_>, words: &'a mut [u32]) -> Self {
        let mut arena = Arena(words);
        let (root, present) =
            (arena.take(game.position_words()), arena.take(game.position_words()));
        let path = arena.take(MAX_PATH);
        let table =
            arena.take(power_of_two_in(Arena::room_for::<Entry>(arena.0.len()).min(MAX_ENTRIES)));
        Self { root, present, path, table }
    }

    /// Of the two places of `key`, the one that has it, or else the less visited.
    #[inline(never)]
    fn place(&mut self, key: u32) -> &mut Entry {
        let first = key as usize & (self.table.len() - 1);
        let [one, other] = [first, first ^ 1].map(|place| self.table[place]);
        let takes_other = one.key != key && (other.key == key || other.visits < one.visits);
        &mut self.table[first ^ usize::from(takes_other)]
    }

    fn find(&mut self, key: u32) -> Entry {
        Some(*self.place(key)).filter(|entry| entry.key == key).unwrap_or_default()
    }

    #[inline(never)]
    fn count(&mut self, key: u32, value: i32) {
        let mut entry = Entry { key, ..self.find(key) };
        entry.visits = entry.visits.saturating_add(1).min(i32::MAX as u32);
        entry.mean.add(value, entry.visits);
        *self.place(key) = entry;
    }
}

/// The search between slices.
#[derive(Clone, Copy, Default)]
pub(crate) struct Decoupled {
    /// The plies of the present iteration, and how many of them are on its path.
    plies: u16,
    depth: u16,
    pub(crate) iterations: u64,
}

impl Decoupled {
    /// For the real position where `engine` stands. `arena` must hold two positions and 128 words more.
    pub(crate) fn start(engine: &Engine<'_>, arena: &mut [u32]) -> Self {
        let memory = Memory::cut(engine.game(), arena);
        memory.root.copy_from_slice(engine.position().words());
        memory.present.copy_from_slice(memory.root);
        memory.table.fill(Entry::default());
        Self::default()
    }

    /// Searches for about `slice` work, and gives how much it was. It leaves the engine anywhere.
    #[inline(never)]
    pub(crate) fn advance(
        &mut self,
        engine: &mut Engine<'_>,
        arena: &mut [u32],
        random: &mut Random,
        slice: u64,
    ) -> u64 {
        let (memory, before) = (&mut Memory::cut(engine.game(), arena), engine.work());
        let (mut judged, mut goes_on) = (0, engine.restore(memory.present));
        while judged + engine.work() - before < slice {
            if goes_on.is_err() || engine.position().ending().is_some() || self.plies >= MAX_PLIES {
                judged += MOVE_WORK * u64::from(1 + self.depth);
                self.back_up(engine, memory);
                goes_on = engine.restore(memory.root);
            } else {
                goes_on = self.play(engine, memory, random, &mut judged);
            }
        }
        memory.present.copy_from_slice(engine.position().words());
        judged + engine.work() - before
    }

    /// The most visited move and its utility. It leaves the engine at the real position.
    #[inline(never)]
    pub(crate) fn best(engine: &mut Engine<'_>, arena: &mut [u32]) -> Option<(Move, Option<i32>)> {
        let mut memory = Memory::cut(engine.game(), arena);
        engine.restore(memory.root).and_then(|()| engine.turn()).ok()?;
        let node = node_key(engine);
        let entries =
            engine.moves().iter().map(|&action| (action, memory.find(edge_key(node, action))));
        let (action, entry) =
            entries.max_by_key(|(_, entry)| (entry.visits, entry.mean.value()))?;
        engine.restore(memory.root).ok()?;
        Some((action, (entry.visits > 0).then(|| entry.mean.value() * WIN / ONE)))
    }

    fn play(
        &mut self,
        engine: &mut Engine<'_>,
        memory: &mut Memory<'_>,
        random: &mut Random,
        judged: &mut u64,
    ) -> Result<(), Error> {
        if self.plies == 0 {
            // The seats before the searcher's choose again, over what they really chose.
            engine.set_mover(Seat::FIRST)?;
        }
        let is_in_tree = self.plies == self.depth && usize::from(self.depth) < MAX_PATH;
        self.plies += 1;
        if !is_in_tree {
            return engine.play_at_random(random).map(drop);
        }
        engine.turn()?;
        let (node, seat) = (node_key(engine), engine.position().mover().number() as u32);
        let visits = memory.find(node).visits;
        let curiosity = root_of_log(visits);
        let mut urgency = |action: &&Move| {
            let entry = memory.find(edge_key(node, **action));
            let merit = if entry.visits == 0 {
                8 * ONE
            } else {
                entry.mean.value() + over_root(curiosity, entry.visits)
            };
            merit + (random.next_u32() % NOISE) as i32
        };
        let action = *engine.moves().iter().max_by_key(&mut urgency).ok_or(Error::IllegalMove)?;
        *judged += MOVE_WORK * (2 + engine.moves().len() as u64);
        memory.path[usize::from(self.depth)] = Visit { node, edge: edge_key(node, action), seat };
        self.depth += 1;
        engine.explore(action)?;
        // From facts that are new, a playout follows once the last seat has chosen.
        let is_last = engine.position().mover().number() as u32 <= seat;
        self.plies += u16::from(visits == 0 && is_last);
        Ok(())
    }

    fn back_up(&mut self, engine: &Engine<'_>, memory: &mut Memory<'_>) {
        for index in 0..self.depth.into() {
            let Visit { node, edge, seat } = memory.path[index];
            let utility = Seat::new(seat as usize).and_then(|seat| engine.position().utility(seat));
            memory.count(node, 0);
            memory.count(edge, utility.unwrap_or(0) * ONE / WIN);
        }
        *self = Self { plies: 0, depth: 0, iterations: self.iterations + 1 };
    }
}

/// A hash of the facts, and of the mover.
#[inline(never)]
fn node_key(engine: &Engine<'_>) -> u32 {
    let facts = engine
        .position()
        .fact_words()
        .iter()
        .fold(FIRST_KEY, |key: u32, &word| scramble(key ^ word).wrapping_add(1));
    scramble(facts ^ engine.position().mover().number() as u32)
}

fn edge_key(node: u32, action: Move) -> u32 {
    scramble(node.rotate_left(16) ^ action.number() as u32)
}
