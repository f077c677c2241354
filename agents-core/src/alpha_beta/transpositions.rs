//! The transposition table. A new entry always replaces the old, so it needs no ageing.

use bytemuck::{Pod, Zeroable};

use super::frame::Frame;
use super::score::postpone;

const AT_LEAST: u32 = 1 << 6;
const AT_MOST: u32 = 1 << 7;
/// The bits of the depth. All set, they mean that every line was searched to its end.
const DEPTH: u32 = AT_LEAST - 1;
const CHECK: u32 = !0xFF;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Part of the key, the bounds that `value` is, and the depth.
    tag: u32,
    value: i16,
    best_index: u16,
}

/// What an earlier search found in the same position.
pub(super) struct Known {
    /// Its value, if that makes a new search needless.
    pub(super) value: Option<i32>,
    pub(super) is_exhaustive: bool,
    pub(super) best_index: u16,
}

pub(super) struct TranspositionTable<'a>(&'a mut [Entry]);

impl<'a> TranspositionTable<'a> {
    /// The length is a power of two.
    pub(super) fn new(entries: &'a mut [Entry]) -> Self {
        Self(entries)
    }

    #[inline]
    pub(super) fn probe(&self, frame: &Frame, ply: usize) -> Option<Known> {
        let Entry { tag, value, best_index } = self.0[self.slot(frame)];
        if (tag ^ frame.key[1]) & CHECK != 0 {
            return None;
        }
        let value = postpone(value.into(), ply as i32);
        let is_enough = (tag & AT_LEAST != 0 || value <= frame.alpha)
            && (tag & AT_MOST != 0 || value >= frame.beta);
        let is_deep = (tag & DEPTH) as i16 >= frame.depth;
        let value = (is_enough && is_deep).then_some(value);
        Some(Known { value, is_exhaustive: tag & DEPTH == DEPTH, best_index })
    }

    #[inline]
    pub(super) fn store(&mut self, frame: &Frame, ply: usize, is_exhaustive: bool) {
        let at_least = if frame.best > frame.first_alpha.into() { AT_LEAST } else { 0 };
        let at_most = if frame.best < frame.beta { AT_MOST } else { 0 };
        let depth = if is_exhaustive { DEPTH } else { frame.depth as u32 };
        self.0[self.slot(frame)] = Entry {
            tag: frame.key[1] & CHECK | at_least | at_most | depth,
            value: postpone(frame.best, -(ply as i32)) as i16,
            best_index: frame.best_index,
        };
    }

    #[inline]
    fn slot(&self, frame: &Frame) -> usize {
        frame.key[0] as usize & (self.0.len() - 1)
    }
}
