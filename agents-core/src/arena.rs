//! Dividing the caller's arena.
//!
//! An agent keeps sizes, not references, so that it can own its arena. It cuts the arena up in
//! the same way for every slice.

use bytemuck::Pod;

/// The part of an arena that is not yet given out.
pub(crate) struct Arena<'a>(pub(crate) &'a mut [u32]);

impl<'a> Arena<'a> {
    /// Cuts off `count` items. Sizes were checked when the agent was made.
    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> &'a mut [T] {
        let (taken, rest) = core::mem::take(&mut self.0).split_at_mut(words_for::<T>(count));
        self.0 = rest;
        bytemuck::cast_slice_mut(
            &mut bytemuck::cast_slice_mut::<u32, u8>(taken)[..count * size_of::<T>()],
        )
    }

    /// The same, for a count that is known beforehand.
    pub(crate) fn take_array<T: Pod, const N: usize>(&mut self) -> &'a mut [T; N] {
        self.take(N).first_chunk_mut().expect("so many were taken")
    }

    /// The items that fit in `words`.
    pub(crate) const fn room_for<T>(words: usize) -> usize {
        words * size_of::<u32>() / size_of::<T>()
    }
}

/// The words that `count` items take.
pub(crate) const fn words_for<T>(count: usize) -> usize {
    (count * size_of::<T>()).div_ceil(size_of::<u32>())
}

/// The greatest power of two that is at most `count`, so that a mask can stand for a division.
pub(crate) const fn power_of_two_in(count: usize) -> usize {
    1 << count.ilog2()
}
