//! The integers and the sets that running code keeps.
//!
//! Most boards have at most 64 sites. A set of those lies in two registers, and the interpreter is
//! compiled a second time for them, without loops over words or checks of their bounds.

use core::cell::Cell;

use super::{Machine, Step};
use crate::format::{NARROW_WORDS, Register, SetSlot, register};
use crate::{Capacity, Move};

/// The words that any register, or any narrow set, lies within. So no access needs a check.
pub(super) const WINDOW: usize = 255 + NARROW_WORDS;

/// Cells, because the windows of successive frames overlap.
pub(super) type Registers = [Cell<u32>; WINDOW];

/// A set of sites in a frame.
pub(super) type Set<'a> = &'a [Cell<u32>];

#[derive(Clone, Copy)]
pub(super) struct Frame<'a, const WIDE: bool> {
    registers: &'a Registers,
    /// The sets, which follow the registers if they are `WIDE`.
    sets: &'a [Cell<u32>],
    set_words: usize,
    /// The words from one slot to the next.
    stride: usize,
}

impl<'a, const WIDE: bool> Frame<'a, WIDE> {
    #[inline(always)]
    pub fn get(self, register: Register) -> i32 {
        self.registers[usize::from(register.0)].get() as i32
    }

    #[inline(always)]
    pub fn half(self, register: Register) -> i16 {
        self.get(register) as i16
    }

    #[inline(always)]
    pub fn set(self, register: Register, value: i32) {
        self.registers[usize::from(register.0)].set(value as u32);
    }

    #[inline(always)]
    pub fn sites(self, SetSlot(slot): SetSlot) -> Set<'a> {
        let slot = usize::from(slot);
        match WIDE {
            true => {
                let start = slot * self.stride;
                self.sets.get(start..start + self.set_words).unwrap_or_default()
            }
            false => &self.registers[slot..slot + NARROW_WORDS],
        }
    }

    /// The set that follows the one in `slot`.
    #[inline(always)]
    pub fn sites_after(self, SetSlot(slot): SetSlot) -> Set<'a> {
        self.sites(SetSlot(slot.wrapping_add(if self.stride > 1 { 1 } else { NARROW_WORDS as u8 })))
    }

    /// Where one of a row of sets starts.
    #[inline(always)]
    pub fn row(self, sets: u16, row: Register) -> usize {
        let words = if WIDE { self.set_words } else { NARROW_WORDS };
        usize::from(sets) + usize::from(self.get(row) as u16) * words
    }
}

impl<'a> Machine<'a> {
    #[inline(always)]
    pub(super) fn frame<const WIDE: bool>(&self) -> Frame<'a, WIDE> {
        let sets = self.frames.get(self.game.header.needs.registers.into()..).unwrap_or_default();
        let (registers, set_words) = (self.registers, self.set_words);
        Frame { registers, sets, set_words, stride: if WIDE { set_words } else { 1 } }
    }

    /// The frame of a board of either size, for code that is compiled only once.
    #[inline(always)]
    pub(super) fn any_frame(&self) -> Frame<'a, true> {
        match self.set_words > NARROW_WORDS {
            true => self.frame(),
            false => Frame { sets: self.registers, stride: 1, ..self.frame() },
        }
    }

    /// Runs the code at `entry`. Any look-ahead that it leaves open is undone.
    #[inline(always)]
    pub(super) fn run(&mut self, entry: u16) -> Step {
        if self.set_words > NARROW_WORDS { self.run_wide(entry) } else { self.run_narrow(entry) }
    }

    /// The same, with the registers of a move.
    #[inline(always)]
    pub(super) fn run_for(&mut self, action: Move, entry: u16) -> Step {
        let (frame, [a, b, c]) = (self.frame::<false>(), action.bound);
        for (register, value) in register::MOVE.into_iter().zip([action.from, action.to, a, b, c]) {
            frame.set(register, value.into());
        }
        self.run(entry)
    }

    /// Gives `look` a frame of its own, so that it may run code while other code is running.
    #[inline(always)]
    pub(super) fn nested<T>(&mut self, look: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let outer = (self.frames, self.registers);
        let frames =
            self.frames.get(self.frame_words..).filter(|rest| rest.len() >= self.frame_words);
        let frames = frames.ok_or(Capacity::LookAhead)?;
        (self.frames, self.registers) = (frames, frames.first_chunk().ok_or(Capacity::LookAhead)?);
        let intent = core::mem::take(&mut self.intent);
        let outcome = look(self);
        ((self.frames, self.registers), self.intent) = (outer, intent);
        outcome
    }
}
