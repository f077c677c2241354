//! Monte-Carlo tree search: one tree, and four policies.
//!
//! A step goes down one level of the tree or plays one ply of a playout, so a slice can end
//! anywhere. Each agent maximises its own utility, which is right for any number of players.
//!
//! Each worker grows a tree of its own, and their visits of the root's moves are summed.

mod backup;
mod bias;
mod choice;
pub(crate) mod decoupled;
mod descent;
mod math;
mod node;
mod playout;
mod select;
mod statistics;
mod tree;

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::Seat;

pub(crate) use self::choice::name_best;
use self::node::{Link, MAX_NODES, Node};
use self::playout::{MAX_PLAYOUT_PLIES, Played};
use self::statistics::{Record, Statistics};
use self::tree::{Links, MAX_DEPTH, Tree};
use crate::arena::{Arena, power_of_two_in, words_for};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Policy {
    Uct,
    Mast,
    Grave,
    ProofNumbers,
}

#[derive(Clone, Copy)]
enum Phase {
    /// Trying the root's moves from this one on, in case one wins at once.
    Scan(u16),
    /// Between iterations.
    Rest,
    Descent,
    /// So many plies into a playout.
    Playout(u16),
}

/// A node on the line of this iteration.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Visit {
    node: Link,
    /// Its legal moves; 0 at a chance node, and until they are listed.
    width: u16,
    /// How many moves were played on the way to it.
    played: u8,
    /// The index of the agent that chose the way to it, whose value it holds.
    chooser: u8,
}

impl Visit {
    fn chooser(&self) -> Seat {
        Seat::new(usize::from(self.chooser) + 1).unwrap_or(Seat::FIRST)
    }
}

/// What is known of the root's moves.
#[derive(Clone, Copy, Default)]
struct Root {
    /// How many there are.
    width: usize,
    /// The one that was last named the best.
    named: Option<usize>,
}

/// One worker's search between slices.
#[derive(Clone)]
pub(crate) struct MonteCarlo {
    policy: Policy,
    playout_plies: u16,
    nodes_len: usize,
    records_len: usize,
    trail_len: usize,
    tried_len: usize,
    links: Links,
    /// The agent for which the tree was grown.
    owner: Option<Seat>,
    phase: Phase,
    depth: usize,
    played: usize,
    /// Whether pruning has stopped, because it no longer frees enough.
    is_frozen: bool,
    root: Root,
}

/// The search with its memory.
pub(crate) struct Searcher<'a> {
    policy: Policy,
    playout_plies: u16,
    owner: &'a mut Option<Seat>,
    phase: &'a mut Phase,
    is_frozen: &'a mut bool,
    root: &'a mut Root,
    tree: Tree<'a>,
    statistics: Statistics<'a>,
    path: Line<'a, Visit>,
    /// The moves of this iteration, for a policy with statistics.
    trail: Line<'a, Played>,
    /// Scratch: a bit for each move that has a child.
    tried: &'a mut [u32],
}

/// A stack whose length outlives the slice. What does not fit is left off.
struct Line<'a, T> {
    items: &'a mut [T],
    len: &'a mut usize,
}

impl<T> Line<'_, T> {
    #[inline]
    fn push(&mut self, item: T) {
        if let Some(slot) = self.items.get_mut(*self.len) {
            *slot = item;
            *self.len += 1;
        }
    }

    #[inline]
    fn as_slice(&self) -> &[T] {
        &self.items[..*self.len]
    }

    #[inline]
    fn last(&mut self) -> &mut T {
        &mut self.items[*self.len - 1]
    }
}

impl MonteCarlo {
    pub(crate) fn new(policy: Policy, playout_plies: u16, words: usize) -> Self {
        let playout_plies = playout_plies.min(MAX_PLAYOUT_PLIES);
        let records = |share: usize| power_of_two_in(Arena::room_for::<Record>(words / share));
        let records_len = match policy {
            Policy::Mast => records(6).min(1 << 15),
            Policy::Grave => records(3).min(1 << 18),
            Policy::Uct | Policy::ProofNumbers => 0,
        };
        let trail_len = if records_len > 0 { MAX_DEPTH + usize::from(playout_plies) } else { 0 };
        let tried_len = (words / 64).min(usize::from(u16::MAX) / 32);
        let records = words_for::<Record>(records_len);
        let rest = words_for::<Visit>(MAX_DEPTH) + words_for::<Played>(trail_len) + tried_len;
        Self {
            policy,
            playout_plies,
            nodes_len: Arena::room_for::<Node>(words - records - rest).min(MAX_NODES),
            records_len,
            trail_len,
            tried_len,
            links: Links::EMPTY,
            owner: None,
            phase: Phase::Rest,
            depth: 0,
            played: 0,
            is_frozen: false,
            root: Root::default(),
        }
    }

    /// The words at the start of its memory that hold statistics.
    pub(crate) fn record_words(&self) -> usize {
        words_for::<Record>(self.records_len)
    }

    pub(crate) fn attach<'a>(&'a mut self, mut memory: Arena<'a>) -> Searcher<'a> {
        Searcher {
            statistics: Statistics(memory.take(self.records_len)),
            path: Line { items: memory.take(MAX_DEPTH), len: &mut self.depth },
            trail: Line { items: memory.take(self.trail_len), len: &mut self.played },
            tried: memory.take(self.tried_len),
            tree: Tree { links: &mut self.links, nodes: memory.take(self.nodes_len) },
            policy: self.policy,
            playout_plies: self.playout_plies,
            owner: &mut self.owner,
            phase: &mut self.phase,
            is_frozen: &mut self.is_frozen,
            root: &mut self.root,
        }
    }
}
