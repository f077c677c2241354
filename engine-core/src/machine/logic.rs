//! Arrays of bits, and the networks that derive them.

use bytemuck::cast_slice_mut;

use super::{Machine, Step, Stop};
use crate::format::propnet::Propnet;
use crate::{Capacity, Error};

impl Machine<'_> {
    /// The network's bits borrow the room of deferred actions.
    #[inline(never)]
    pub(super) fn derive(&mut self, array: u16, address: i32) -> Step {
        let words = self.game.sets.get(address as usize..);
        let propnet = words.and_then(Propnet::read).ok_or(Stop::IMPOSSIBLE)?;
        let room = cast_slice_mut(self.actions.spare());
        let bits = room.get_mut(..propnet.head.words as usize).ok_or(Capacity::Actions)?;
        let array = self.position.get_mut(array.into()..).unwrap_or_default();
        match propnet.derive(array, bits, &mut self.fuel) {
            Some(()) => Ok(()),
            None if self.fuel < 0 => Err(Stop::Failed(Error::OutOfFuel)),
            None => Err(Stop::IMPOSSIBLE),
        }
    }

    pub(super) fn next_bit(&mut self, array: u16, from: i32, end: i32) -> i32 {
        let (mut mask, mut found) = (u32::MAX << (from & 31), end);
        let mut start = from & !31;
        for &word in self.words_between(array, from, end).iter() {
            if word & mask != 0 {
                found = start + (word & mask).trailing_zeros() as i32;
                break;
            }
            (mask, start) = (u32::MAX, start + 32);
        }
        self.spend(start.abs_diff(from) as usize / 128);
        found
    }

    pub(super) fn keep_bit(&mut self, array: u16, bit: i32, from: i32, end: i32) {
        let words = self.words_between(array, from, end);
        words.fill(0);
        if let Some(word) = words.get_mut(bit.wrapping_sub(from) as usize / 32) {
            *word = 1 << (bit & 31);
        }
        let work = words.len() / 8;
        self.spend(work);
    }

    fn words_between(&mut self, array: u16, from: i32, end: i32) -> &mut [u32] {
        let word = |bit: i32| usize::from(array) + bit as usize / 32;
        self.position.get_mut(word(from)..word(end)).unwrap_or_default()
    }
}
