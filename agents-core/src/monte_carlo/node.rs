//! A node of the tree.

use bytemuck::{Pod, Zeroable};

use super::math::{Mean, ONE};

/// A node's place in the pool. Place 0 is never used, and stands for none.
pub(super) type Link = u32;

pub(super) const NONE: Link = 0;

/// The links have 24 bits.
pub(super) const MAX_NODES: usize = 1 << 24;

/// The proof number of what cannot be proved.
pub(super) const UNPROVABLE: u16 = u16::MAX;

/// A position, seen by the agent whose move led to it.
///
/// It keeps the place of that move among the pseudo-legal ones, which is a sixth of the move's size.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Node {
    /// The first child; above it 0, or one more than the plies to a proved end.
    child_and_end: u32,
    /// The next sibling; above it the high byte of the key.
    sibling_and_key: u32,
    pub(super) visits: u32,
    pub(super) mean: Mean,
    /// The index of the move, or the number of the roll, that leads here.
    pub(super) edge: u16,
    key: u16,
    /// The leaves still to prove for a win of the tree's owner, and of its opponents.
    pub(super) proofs: [u16; 2],
}

const _: () = assert!(size_of::<Node>() <= 24);

const LINK: u32 = MAX_NODES as u32 - 1;

impl Node {
    pub(super) fn new(edge: u16, key: u64, sibling: Link) -> Self {
        let key = Self::shorten(key);
        let sibling_and_key = sibling | key >> 16 << 24;
        Self { sibling_and_key, edge, key: key as u16, proofs: [1; 2], ..Self::zeroed() }
    }

    /// The part of a position's key that a node keeps.
    pub(super) fn shorten(key: u64) -> u32 {
        key as u32 >> 8
    }

    #[inline]
    pub(super) fn key(&self) -> u32 {
        self.sibling_and_key >> 24 << 16 | u32::from(self.key)
    }

    #[inline]
    pub(super) fn child(&self) -> Link {
        self.child_and_end & LINK
    }

    #[inline]
    pub(super) fn set_child(&mut self, child: Link) {
        self.child_and_end = self.child_and_end & !LINK | child;
    }

    #[inline]
    pub(super) fn sibling(&self) -> Link {
        self.sibling_and_key & LINK
    }

    #[inline]
    pub(super) fn set_sibling(&mut self, sibling: Link) {
        self.sibling_and_key = self.sibling_and_key & !LINK | sibling;
    }

    #[inline]
    pub(super) fn solution(&self) -> Option<Solution> {
        let plies = ((self.child_and_end >> 24) as u8).checked_sub(1)?;
        Some(Solution { value: self.mean.value(), plies })
    }

    pub(super) fn solve(&mut self, Solution { value, plies }: Solution) {
        self.child_and_end = self.child() | u32::from(plies.saturating_add(1)) << 24;
        self.mean = Mean::exactly(value);
    }

    /// Marks a move that failed its check. To proofs it is a loss for `side`, 0 for the tree's owner.
    pub(super) fn forbid(&mut self, side: usize) {
        self.solve(Solution { value: -ONE, plies: 0 });
        (self.visits, self.proofs[side], self.proofs[1 - side]) = (0, UNPROVABLE, 0);
    }

    #[inline]
    pub(super) fn is_forbidden(&self) -> bool {
        self.visits == 0 && self.solution().is_some()
    }

    pub(super) fn unsolve(&mut self) {
        self.child_and_end = self.child();
    }
}

/// A proved value, and the plies until the game ends with it.
#[derive(Clone, Copy)]
pub(super) struct Solution {
    pub(super) value: i32,
    pub(super) plies: u8,
}

impl Solution {
    #[inline]
    pub(super) fn is_win(self) -> bool {
        self.value == ONE
    }

    #[inline]
    pub(super) fn is_loss(self) -> bool {
        self.value == -ONE
    }

    /// Higher for a better value, then for a sooner win or a later loss.
    #[inline]
    pub(super) fn merit(self) -> i32 {
        self.value * 256 - self.value.signum() * i32::from(self.plies)
    }
}
