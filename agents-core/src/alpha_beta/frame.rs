//! What a recursive search would keep on the native stack.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::Seat;

use super::score::{INFINITY, Window};
use crate::random::scramble;

/// What is searched beneath a frame.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Node(u8);

impl Node {
    /// The mover plays one of its moves.
    pub(super) const CHOICE: Self = Self(0);
    /// Past the depth: the mover captures, or leaves things as they are.
    pub(super) const CAPTURES: Self = Self(1);
    /// The dice are rolled.
    pub(super) const CHANCE: Self = Self(2);
}

/// A fact about a frame, as a bit.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    /// Some line beneath it ended in a static evaluation, and not with the game.
    Inexact = 1,
    /// The next candidate beat its scout's window, and is searched again.
    Retrying = 2,
    /// Its candidates have their ranks.
    Rated = 4,
    /// Another worker searches the same node.
    Shared = 8,
    /// This worker's share of the candidates has been put first.
    Dealt = 16,
    /// The next candidate is being searched less deeply.
    Reduced = 32,
    /// It did well so, and is searched again.
    Unreduced = 64,
    /// A null move comes before the candidates.
    Passing = 128,
    /// The mover is in check.
    InCheck = 256,
    /// The root's first candidate is searched with a window around its last value.
    Aspiring = 512,
}

/// One node on the line being searched. Its values are its mover's.
///
/// The narrow fields come first, where a Cortex-M0+ reaches them in one instruction.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub(super) node: Node,
    /// The number of the agent to move.
    pub(super) mover: u8,
    /// 1 if the mover is on the searching agent's side, or else -1.
    pub(super) sign: i8,
    /// So many of the first candidates have yet to be previewed.
    pub(super) unseen: u8,
    flags: u16,
    /// So many candidates are searched even if they are quiet.
    pub(super) hopeful: u16,
    /// The number of candidates or rolls.
    pub(super) len: u16,
    /// The candidate or roll being searched. Those before it are finished.
    pub(super) next: u16,
    /// What `next` was when the workers last met.
    pub(super) told: u16,
    /// Where the engine lists the move that another worker is searching.
    pub(super) taken: u16,
    /// Where the engine lists the best move.
    pub(super) best_index: u16,
    /// How many of the engine's first moves are known to be legal.
    pub(super) checked: u16,
    /// The odds of the roll being searched.
    pub(super) weight: u16,
    pub(super) occupied: u16,
    pub(super) depth: i32,
    pub(super) key: [u32; 2],
    /// Where the stack holds its position, which its candidates follow.
    pub(super) start: u32,
    pub(super) first_alpha: i32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// The best value so far; at a chance node, the searching agent's weighted sum.
    pub(super) best: i32,
    /// Quiet candidates are passed over only while `best` is above this.
    pub(super) floor: i32,
    /// The value that the next candidate is being tested against, or infinity in a full search.
    pub(super) scouted: i32,
}

impl Frame {
    #[inline(always)]
    pub(super) fn new(start: u32, depth: i32, Window { alpha, beta }: Window) -> Self {
        let (first_alpha, best, taken) = (alpha, -INFINITY, u16::MAX);
        let frame = Self { hopeful: u16::MAX, sign: 1, ..Self::zeroed() };
        Self { start, depth, first_alpha, alpha, beta, best, taken, ..frame }
    }

    /// Makes the root ready for its next iteration.
    pub(super) fn deepen(&mut self) {
        let Self { mover, len, checked, occupied, .. } = *self;
        let deeper = Self::new(0, self.depth + 1, Window::OPEN);
        *self = Self { mover, len, checked, occupied, flags: Flag::Rated as u16, ..deeper };
    }

    #[inline(always)]
    pub(super) fn is(&self, flag: Flag) -> bool {
        self.flags & flag as u16 != 0
    }

    #[inline(always)]
    pub(super) fn set(&mut self, flag: Flag, holds: bool) {
        self.flags = self.flags & !(flag as u16) | if holds { flag as u16 } else { 0 };
    }

    /// Sets a flag if it `holds`, and never clears it.
    #[inline(always)]
    pub(super) fn raise(&mut self, flag: Flag, holds: bool) {
        self.flags |= if holds { flag as u16 } else { 0 };
    }

    /// Values depend on who searches, so each agent has keys of its own.
    #[inline]
    pub(super) fn set_key(&mut self, key: u64, searcher: Seat) {
        self.key = [key as u32, (key >> 32) as u32 ^ scramble(searcher.index() as u32)];
    }

    /// Whether the next candidate has been searched, and must be again.
    #[inline(always)]
    pub(super) fn is_in_doubt(&self) -> bool {
        self.flags & (Flag::Retrying as u16 | Flag::Unreduced as u16) != 0
    }

    #[inline(always)]
    pub(super) fn is_finished(&self) -> bool {
        self.next == self.len || self.alpha >= self.beta
    }

    /// The next child's window, in the searching agent's values.
    #[inline(always)]
    pub(super) fn child_window(&self) -> Window {
        Window { alpha: self.alpha, beta: self.beta.min(self.scouted + 1) }.times(self.sign.into())
    }
}
