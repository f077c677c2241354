//! Lists of remembered values, which follow the stacked pieces in the pool.

use core::ops::Range;

use super::bits::third;
use super::frame::Set;
use super::{Machine, Step};
use crate::Capacity;

impl Machine<'_> {
    /// How many items the lists before `list` have together.
    #[inline]
    pub(super) fn items_before(&self, list: u16) -> usize {
        let pool = &self.game.pool;
        let index = i32::from(list.min(pool.lists)) - 1;
        self.element::<u16>(pool.list_ends, pool.lists, index) as usize
    }

    #[inline]
    fn list_places(&self, list: u16) -> Range<usize> {
        let first = self.stacked_pieces();
        first + self.items_before(list)..first + self.items_before(list.saturating_add(1))
    }

    #[inline]
    pub(super) fn list(&self, list: u16) -> &[u32] {
        self.pool().get(self.list_places(list)).unwrap_or_default()
    }

    #[inline(never)]
    pub(super) fn list_length(&self, list: u16) -> i32 {
        self.items_before(list.saturating_add(1)) as i32 - self.items_before(list) as i32
    }

    #[inline(never)]
    pub(super) fn list_item(&mut self, list: u16, index: i32) -> i32 {
        self.spend(1);
        self.list(list).get(index as usize).map_or(0, |&item| item as i32)
    }

    #[inline(never)]
    pub(crate) fn list_find(&mut self, list: u16, value: i32) -> i32 {
        let items = self.list(list);
        let found = items.iter().position(|&item| item as i32 == value);
        self.spend(2 + found.unwrap_or(items.len()) / 4);
        found.map_or(-1, |index| index as i32)
    }

    /// Puts each item of `list` in `set`, or takes it out.
    #[inline(never)]
    pub(super) fn include_items(&mut self, set: Set, list: u16, member: bool) {
        let items = self.list(list);
        items.iter().for_each(|&item| self.include(set, item as i32, member));
        self.spend(2 + items.len() / 2);
    }

    #[inline(never)]
    pub(crate) fn list_append(&mut self, list: u16, value: i32) -> Step {
        let at = self.list_places(list).end;
        *self.open_place(at).ok_or(Capacity::Remembered)? = value as u32;
        self.resize_list(list, at, 1);
        Ok(())
    }

    #[inline(never)]
    pub(crate) fn list_remove(&mut self, list: u16, index: i32) {
        if let Some(at) = self.list_places(list).nth(index as usize)
            && self.close_place(at).is_some()
        {
            self.resize_list(list, at, -1);
        }
    }

    pub(super) fn set_first_item(&mut self, list: u16, value: u32) {
        let at = self.list_places(list).next().map(|at| usize::from(self.layout().pool) + at);
        at.and_then(|at| self.position.get_mut(at)).into_iter().for_each(|item| *item = value);
    }

    /// Brings the ends in line with a change to the pool `at` a place of `list`.
    fn resize_list(&mut self, list: u16, at: usize, change: i16) {
        let (ends, lists) = (usize::from(self.game.pool.list_ends), self.game.pool.lists);
        for later in list..lists {
            let end = &mut self.halves_mut()[ends + usize::from(later)];
            *end = end.wrapping_add_signed(change);
        }
        self.spend(4 + third(usize::from(lists) + self.pool_len().saturating_sub(at)) / 2);
    }
}
