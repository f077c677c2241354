//! A stack in borrowed memory, whose size is known only at run time.

use core::ops::Range;

use super::{Step, Stop};
use crate::Capacity;

pub(crate) struct Stack<'a, T> {
    items: &'a mut [T],
    len: usize,
    /// The greatest length before any shrinking.
    high_water: usize,
    capacity: Capacity,
}

impl<'a, T: Copy> Stack<'a, T> {
    pub(super) fn new(items: &'a mut [T], capacity: Capacity) -> Self {
        Self { items, len: 0, high_water: 0, capacity }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    pub(super) fn capacity(&self) -> usize {
        self.items.len()
    }

    pub(super) fn high_water(&self) -> usize {
        self.high_water.max(self.len)
    }

    #[inline]
    pub(crate) fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }

    #[inline]
    pub(super) fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    #[inline]
    pub(super) fn push(&mut self, item: T) -> Step {
        *self.items.get_mut(self.len).ok_or(self.capacity)? = item;
        self.len += 1;
        Ok(())
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, item: T) -> Step {
        *self.as_mut_slice().get_mut(index).ok_or(Stop::IMPOSSIBLE)? = item;
        Ok(())
    }

    /// Takes some items out, and keeps the order of the others.
    pub(super) fn remove(&mut self, range: Range<usize>) -> Step {
        let removed = self.as_slice().get(range.clone()).ok_or(Stop::IMPOSSIBLE)?.len();
        self.as_mut_slice().copy_within(range.end.., range.start);
        self.truncate(self.len - removed);
        Ok(())
    }

    /// The room after the items, to write some that [`grow`](Self::grow) then takes in.
    #[inline]
    pub(super) fn spare(&mut self) -> &mut [T] {
        &mut self.items[self.len..]
    }

    #[inline]
    pub(super) fn grow(&mut self, count: usize) {
        self.len += count;
    }

    /// Takes an item out, and puts the last in its place.
    #[inline]
    pub(super) fn swap_remove(&mut self, index: usize) -> T {
        self.truncate(self.len - 1);
        let last = self.items[self.len];
        core::mem::replace(&mut self.items[index], last)
    }

    #[inline]
    pub(super) fn extend(&mut self, items: &[T]) -> Step {
        let end = self.len + items.len();
        self.items.get_mut(self.len..end).ok_or(self.capacity)?.copy_from_slice(items);
        self.len = end;
        Ok(())
    }

    #[inline]
    pub(super) fn truncate(&mut self, len: usize) {
        self.high_water = self.high_water();
        self.len = self.len.min(len);
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.truncate(0);
    }
}
