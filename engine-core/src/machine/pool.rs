//! The part of a position whose need no rule states: the stacked pieces, and after them each list.
//!
//! They are packed, and the free places stay 0. So equal positions have equal words however they
//! came about, and a position gets a larger pool by taking zeros on at its end.

use core::ops::Range;

use super::Machine;

impl Machine<'_> {
    #[inline]
    pub(super) fn pool(&self) -> &[u32] {
        self.position.get(self.pool_range()).unwrap_or_default()
    }

    #[inline]
    pub(super) fn pool_mut(&mut self) -> &mut [u32] {
        let range = self.pool_range();
        self.position.get_mut(range).unwrap_or_default()
    }

    #[inline]
    fn pool_range(&self) -> Range<usize> {
        let start = usize::from(self.layout().pool);
        start..start + usize::from(self.layout().pool_capacity)
    }

    /// The places that are taken.
    #[inline]
    pub(super) fn pool_len(&self) -> usize {
        self.stacked_pieces() + self.items_before(self.game.pool.lists)
    }

    /// Moves the places from `at` on up by one, and gives the one that falls free, if there is room.
    pub(super) fn open_place(&mut self, at: usize) -> Option<&mut u32> {
        let len = self.pool_len();
        let rest = self.pool_mut().get_mut(at..=len)?;
        rest.copy_within(..rest.len().checked_sub(1)?, 1);
        rest.first_mut()
    }

    /// Moves the places after `at` down by one, and gives what was there.
    pub(super) fn close_place(&mut self, at: usize) -> Option<u32> {
        let len = self.pool_len();
        let rest = self.pool_mut().get_mut(at..len)?;
        let taken = *rest.first()?;
        rest.copy_within(1.., 0);
        *rest.last_mut()? = 0;
        Some(taken)
    }

    /// Where a hash from `start` stops, so that the size of the pool does not change it.
    #[inline]
    pub(super) fn hash_end(&self, start: usize) -> usize {
        if !self.layout().ends_with_pool() {
            return self.position.len();
        }
        let covers_lists = 2 * start <= self.game.pool.list_ends.into();
        let taken = if covers_lists { self.pool_len() } else { self.stacked_pieces() };
        (usize::from(self.layout().pool) + taken).min(self.position.len())
    }
}
