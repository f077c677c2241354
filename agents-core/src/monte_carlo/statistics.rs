//! How moves have done in playouts: anywhere for MAST, and beneath a node for GRAVE.

use bytemuck::{Pod, Zeroable};

use super::math::Mean;

/// The record of one move. A move that falls on another's slot replaces it.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Record {
    check: u16,
    pub(super) count: u16,
    pub(super) mean: Mean,
}

/// Its length is a power of two, or 0 for a policy that keeps none.
pub(super) struct Statistics<'a>(pub(super) &'a mut [Record]);

impl Statistics<'_> {
    #[inline]
    pub(super) fn get(&self, hash: u32) -> Option<&Record> {
        let (slot, check) = self.place(hash);
        self.0.get(slot).filter(|record| record.check == check && record.count > 0)
    }

    #[inline]
    pub(super) fn add(&mut self, hash: u32, value: i32) {
        let (slot, check) = self.place(hash);
        let Some(record) = self.0.get_mut(slot) else { return };
        if record.check != check {
            *record = Record { check, ..Record::zeroed() };
        }
        record.count = record.count.saturating_add(1);
        record.mean.add(value, record.count.into());
    }

    /// Keeps 0.6 of each count, since the game has moved on.
    pub(super) fn decay(&mut self) {
        for record in self.0.iter_mut() {
            record.count = ((u32::from(record.count) * 154) >> 8) as u16;
        }
    }

    #[inline]
    fn place(&self, hash: u32) -> (usize, u16) {
        ((hash >> 12) as usize & self.0.len().wrapping_sub(1), hash as u16)
    }
}
