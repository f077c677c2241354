//! What a recursive search would keep on the native stack.

use bytemuck::{Pod, Zeroable, cast_slice_mut};
use pocketlud_engine::{Move, Seat};

use super::score::{INFINITY, Window};
use crate::arena::{Arena, words_for};
use crate::random::scramble;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Node {
    /// The mover plays one of its moves.
    Choice,
    /// Past the depth: the mover captures, or leaves things as they are.
    Captures,
    Chance,
}

/// One node on the line being searched. Its values are its mover's.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Frame {
    pub(super) key: [u32; 2],
    /// Where the [`Stack`] holds its position, which its candidates follow.
    pub(super) start: u32,
    /// The search's count of evaluations when the frame was pushed.
    pub(super) evaluations: u32,
    pub(super) alpha: i32,
    pub(super) beta: i32,
    /// The best value so far; at a chance node, the searching agent's weighted sum.
    pub(super) best: i32,
    pub(super) first_alpha: i16,
    pub(super) depth: i16,
    position_words: u16,
    /// The number of candidates or rolls.
    pub(super) len: u16,
    /// The candidate or roll being searched.
    pub(super) next: u16,
    /// Where the engine lists the best move.
    pub(super) best_index: u16,
    /// The odds of the roll being searched.
    pub(super) weight: u16,
    pub(super) occupied: u16,
    /// The number of the agent to move.
    pub(super) mover: u8,
    /// 1 if the mover is on the searching agent's side, or else -1.
    pub(super) sign: i8,
    node: u8,
    retrying: u8,
}

impl Frame {
    #[inline]
    pub(super) fn new(node: Node, start: u32, depth: i16, Window { alpha, beta }: Window) -> Self {
        let (node, first_alpha) = (node as u8, alpha as i16);
        Self {
            start,
            alpha,
            beta,
            best: -INFINITY,
            first_alpha,
            depth,
            sign: 1,
            node,
            ..Self::zeroed()
        }
    }

    /// Makes the root ready for its next iteration.
    pub(super) fn deepen(&mut self, evaluations: u32) {
        *self = Self {
            depth: self.depth + 1,
            next: 0,
            alpha: -INFINITY,
            best: -INFINITY,
            evaluations,
            ..*self
        };
    }

    #[inline]
    pub(super) fn node(&self) -> Node {
        match self.node {
            0 => Node::Choice,
            1 => Node::Captures,
            _ => Node::Chance,
        }
    }

    #[inline]
    pub(super) fn set_node(&mut self, node: Node) {
        self.node = node as u8;
    }

    /// Values depend on who searches, so each agent has keys of its own.
    #[inline]
    pub(super) fn set_key(&mut self, key: u64, searcher: Seat) {
        self.key = [key as u32, (key >> 32) as u32 ^ scramble(searcher.index() as u32)];
    }

    /// Whether the next candidate beat its scout's window, and is searched again.
    #[inline]
    pub(super) fn is_retrying(&self) -> bool {
        self.retrying != 0
    }

    #[inline]
    pub(super) fn set_retrying(&mut self, is_retrying: bool) {
        self.retrying = is_retrying.into();
    }

    #[inline]
    pub(super) fn is_finished(&self) -> bool {
        self.next == self.len || self.alpha >= self.beta
    }

    /// The next child's window, in the searching agent's values.
    #[inline]
    pub(super) fn child_window(&self, is_scouting: bool) -> Window {
        let beta = if is_scouting { self.alpha + 1 } else { self.beta };
        Window { alpha: self.alpha, beta }.times(self.sign.into())
    }

    /// Where a child's part of the stack starts.
    #[inline]
    pub(super) fn end(&self) -> u32 {
        let candidates = if self.node() == Node::Chance { 0 } else { self.len.into() };
        self.start + u32::from(self.position_words) + words_for::<Candidate>(candidates) as u32
    }
}

/// A move that waits to be searched.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Candidate {
    pub(super) action: Move,
    /// Where the engine lists it.
    pub(super) index: u16,
    pub(super) promise: u16,
}

impl Candidate {
    #[inline]
    pub(super) fn new(action: Move, index: u16, promise: u16) -> Self {
        Self { action, index, promise }
    }
}

/// The position and the candidates of each frame.
pub(super) struct Stack<'a>(&'a mut [u32]);

impl<'a> Stack<'a> {
    pub(super) fn new(words: &'a mut [u32]) -> Self {
        Self(words)
    }

    /// How many candidates fit after a position at `start`, if the position does.
    #[inline]
    pub(super) fn room(&self, start: u32, position_words: usize) -> Option<usize> {
        let free = self.0.len().checked_sub(start as usize + position_words)?;
        Some(Arena::room_for::<Candidate>(free).min(usize::from(u16::MAX - 1)))
    }

    #[inline]
    pub(super) fn push(
        &mut self,
        frame: &mut Frame,
        position: &[u32],
        candidates: impl Iterator<Item = Candidate>,
    ) {
        let (copy, rest) = self.0[frame.start as usize..].split_at_mut(position.len());
        copy.copy_from_slice(position);
        let whole = words_for::<Candidate>(Arena::room_for::<Candidate>(rest.len()));
        frame.position_words = position.len() as u16;
        for (slot, candidate) in cast_slice_mut(&mut rest[..whole]).iter_mut().zip(candidates) {
            *slot = candidate;
            frame.len += 1;
        }
    }

    #[inline]
    pub(super) fn position(&self, frame: &Frame) -> &[u32] {
        &self.0[frame.start as usize..][..frame.position_words.into()]
    }

    #[inline]
    pub(super) fn candidates(&mut self, frame: &Frame) -> &mut [Candidate] {
        let start = frame.start as usize + usize::from(frame.position_words);
        cast_slice_mut(&mut self.0[start..frame.end() as usize])
    }
}
