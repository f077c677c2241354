//! The transposition table. A bucket holds the deepest entry of this search, and the latest other.
//!
//! The workers share it, and it changes only when they meet. Until then each keeps what it stores
//! in a journal of its own, so what a worker reads never depends on how fast another runs.

use bytemuck::{Pod, Zeroable};

use super::frame::{Flag, Frame};
use super::score::postpone;
use crate::arena::{Arena, words_for};

const AT_LEAST: u32 = 1 << 6;
const AT_MOST: u32 = 1 << 7;
const DEPTH: u32 = AT_LEAST - 1;
/// Every line was searched to its end.
const EXHAUSTIVE: u32 = 1 << 8;
/// The number of the search that stored it, which wraps.
const AGE: u32 = 3 << 9;
const CHECK: u32 = !0x7FF;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Entry {
    /// Part of the key, the age, the bounds that `value` is, and the depth.
    tag: u32,
    value: i16,
    best_index: u16,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Stored {
    key: u32,
    entry: Entry,
}

/// What an earlier search found in the same position.
pub(super) struct Known {
    /// Its value, if that makes a new search needless.
    pub(super) value: Option<i32>,
    pub(super) is_exhaustive: bool,
    pub(super) best_index: u16,
}

/// One worker's view. The lengths of the table and of the journal are powers of two.
pub(super) struct TranspositionTable<'a> {
    shared: &'a [[Entry; 2]],
    journal: &'a mut [Stored],
    /// By the low bits of a key, where the journal may have it.
    latest: &'a mut [u16],
    len: &'a mut u32,
}

impl<'a> TranspositionTable<'a> {
    pub(super) fn journal_words(room: usize) -> usize {
        words_for::<Stored>(room) + words_for::<u16>(room) + 1
    }

    pub(super) fn attach(shared: &'a [u32], room: usize, memory: &mut Arena<'a>) -> Self {
        let (shared, journal) = (bytemuck::cast_slice(shared), memory.take(room));
        Self { shared, journal, latest: memory.take(room), len: &mut memory.take(1)[0] }
    }

    /// Empties the journal into the table, in the search of this `number`.
    pub(super) fn publish(&mut self, table: &mut [u32], number: u8) {
        let table: &mut [[Entry; 2]] = bytemuck::cast_slice_mut(table);
        let age = (u32::from(number) << AGE.trailing_zeros()) & AGE;
        for &Stored { key, entry } in &self.journal[..core::mem::take(self.len) as usize] {
            let [deepest, latest] = &mut table[slot(key, table)];
            let outranks = entry.tag & DEPTH >= deepest.tag & DEPTH || deepest.tag & AGE != age;
            let is_other = (entry.tag ^ deepest.tag) & CHECK != 0;
            if outranks && is_other {
                *latest = *deepest;
            }
            *if outranks || !is_other { deepest } else { latest } =
                Entry { tag: entry.tag | age, ..entry };
        }
    }

    #[inline(always)]
    pub(super) fn probe(&self, frame: &Frame, ply: usize) -> Option<Known> {
        let is_same = |entry: &Entry| (entry.tag ^ frame.key[1]) & CHECK == 0;
        let latest = self.latest[slot(frame.key[0], self.latest)];
        let entry = match self.journal.get(usize::from(latest)) {
            Some(stored) if u32::from(latest) < *self.len && stored.key == frame.key[0] => {
                &stored.entry
            }
            _ => {
                let [deepest, latest] = &self.shared[slot(frame.key[0], self.shared)];
                if is_same(deepest) { deepest } else { latest }
            }
        };
        let &Entry { tag, value, best_index } = Some(entry).filter(|entry| is_same(entry))?;
        let value = postpone(value.into(), ply as i32);
        let is_enough = (tag & AT_LEAST != 0 || value <= frame.alpha)
            && (tag & AT_MOST != 0 || value >= frame.beta);
        let is_exhaustive = tag & EXHAUSTIVE != 0;
        let is_deep = is_exhaustive || (tag & DEPTH) as i32 >= frame.depth;
        let value = (is_enough && is_deep).then_some(value);
        Some(Known { value, is_exhaustive, best_index })
    }

    /// A full journal takes no more.
    #[inline]
    pub(super) fn store(&mut self, frame: &Frame, ply: usize) {
        let Some(stored) = self.journal.get_mut(*self.len as usize) else { return };
        let at_least = if frame.best > frame.first_alpha { AT_LEAST } else { 0 };
        let at_most = if frame.best < frame.beta { AT_MOST } else { 0 };
        let depth = frame.depth as u32 | if frame.is(Flag::Inexact) { 0 } else { EXHAUSTIVE };
        stored.key = frame.key[0];
        stored.entry = Entry {
            tag: frame.key[1] & CHECK | at_least | at_most | depth,
            value: postpone(frame.best, -(ply as i32)) as i16,
            best_index: frame.best_index,
        };
        self.latest[slot(frame.key[0], self.latest)] = *self.len as u16;
        *self.len += 1;
    }
}

#[inline(always)]
fn slot<T>(key: u32, table: &[T]) -> usize {
    key as usize & (table.len() - 1)
}
