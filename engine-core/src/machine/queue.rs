//! Repeating and dropping stretches of the queue of deferred actions.

use core::ops::Range;

use super::{Machine, Step, Stop};

impl Machine<'_> {
    fn stretch(&self, start: i32, end: i32) -> Step<Range<usize>> {
        let stretch = start as usize..end as usize;
        self.actions.as_slice().get(stretch.clone()).map(|_| stretch).ok_or(Stop::IMPOSSIBLE)
    }

    #[inline(never)]
    pub(super) fn requeue(&mut self, start: i32, end: i32) -> Step {
        let mut stretch = self.stretch(start, end)?;
        self.spend(stretch.len());
        stretch.try_for_each(|index| self.actions.push(self.actions.as_slice()[index]))
    }

    #[inline(never)]
    pub(super) fn unqueue(&mut self, start: i32, end: i32) -> Step {
        let stretch = self.stretch(start, end)?;
        self.spend(self.actions.len() - stretch.end);
        self.actions.remove(stretch)
    }
}
