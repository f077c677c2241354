//! The position and the candidates of each frame.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};
use pocketlud_engine::Move;

use super::frame::{Frame, Node};
use super::ordering::MAX_HISTORY;
use crate::arena::{Arena, words_for};

/// The bits of a candidate's index. They bound the moves of a node.
const INDEX_BITS: u32 = 14;
const MAX_CANDIDATES: usize = 1 << INDEX_BITS;

/// A move that waits to be searched.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Candidate {
    pub(super) action: Move,
    /// The greatest is tried first. From the top: whether it is this worker's share, its promise,
    /// and where the engine lists it.
    pub(super) rank: u32,
}

impl Candidate {
    pub(super) const OWN_SHARE: u32 = 1 << (16 + INDEX_BITS);

    #[inline(always)]
    pub(super) fn new(action: Move, index: usize) -> Self {
        Self { action, rank: index as u32 }
    }

    /// Where the engine lists it.
    #[inline(always)]
    pub(super) fn index(&self) -> u16 {
        (self.rank % MAX_CANDIDATES as u32) as u16
    }

    /// Gives it a promise, where it had none.
    #[inline(always)]
    pub(super) fn promise(&mut self, promise: u16) {
        self.rank |= u32::from(promise) << INDEX_BITS;
    }

    /// Whether it is neither a capture nor a killer.
    #[inline(always)]
    pub(super) fn is_quiet(&self) -> bool {
        (self.rank >> INDEX_BITS) as u16 <= MAX_HISTORY
    }

    /// Puts a `value`, in hundredths of a pawn, in the place of a quiet move's history.
    #[inline]
    pub(super) fn foresee(&mut self, value: i32) {
        let most = i32::from(MAX_HISTORY);
        self.rank &= !(u32::from(MAX_HISTORY) << INDEX_BITS);
        self.promise((most / 2 + value).clamp(0, most) as u16);
    }

    /// Makes the best history the worst.
    #[inline]
    pub(super) fn invert(&mut self) {
        self.rank ^= u32::from(MAX_HISTORY) << INDEX_BITS;
    }
}

pub(super) struct Stack<'a> {
    pub(super) words: &'a mut [u32],
    pub(super) position_words: usize,
}

impl Stack<'_> {
    /// Puts `position` at `start`, and gives the room for candidates after it.
    #[inline(always)]
    pub(super) fn push(&mut self, start: u32, position: &[u32]) -> Option<&mut [Candidate]> {
        let words = self.words.get_mut(start as usize..)?;
        let (copy, rest) = words.split_at_mut_checked(position.len())?;
        copy.copy_from_slice(position);
        let room = Arena::room_for::<Candidate>(rest.len()).min(MAX_CANDIDATES);
        Some(cast_slice_mut(&mut rest[..words_for::<Candidate>(room)]))
    }

    /// The position and the candidates of `frame`.
    #[inline(always)]
    pub(super) fn of(&mut self, frame: &Frame) -> (&[u32], &mut [Candidate]) {
        let end = self.end(frame) as usize;
        let words = &mut self.words[frame.start as usize..end];
        let (position, candidates) = words.split_at_mut(self.position_words);
        (position, cast_slice_mut(candidates))
    }

    #[inline]
    pub(super) fn candidates(&self, frame: &Frame) -> &[Candidate] {
        let start = frame.start as usize + self.position_words;
        cast_slice(&self.words[start..self.end(frame) as usize])
    }

    /// Where a child's part starts.
    #[inline(always)]
    pub(super) fn end(&self, frame: &Frame) -> u32 {
        let candidates = if frame.node == Node::CHANCE { 0 } else { frame.len.into() };
        frame.start + (self.position_words + words_for::<Candidate>(candidates)) as u32
    }
}
