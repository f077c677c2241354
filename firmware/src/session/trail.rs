//! The latest turn, kept so that it can be marked and shown again.

use heapless::Vec;
use pocketlud_engine::{Game, Move, Seat};

use crate::memory::take;

/// The most plies that are kept.
pub const MAX_PLIES: usize = 24;

#[derive(Clone, Copy, Debug)]
pub struct Ply {
    pub action: Move,
    pub seat: Seat,
    pub by_person: bool,
}

/// A person's latest turn, or all that the computer has played since, up to one round.
pub struct Trail<'a> {
    plies: Vec<Ply, MAX_PLIES>,
    /// The position before each ply.
    positions: &'a mut [u32],
    words: usize,
}

impl<'a> Trail<'a> {
    /// Keeps as many plies as `memory` holds, and at least one.
    pub fn new(game: Game<'_>, memory: &mut &'a mut [u32]) -> Option<Self> {
        let words = game.position_words();
        let positions = take(memory, words * (memory.len() / words).clamp(1, MAX_PLIES))?;
        Some(Self { plies: Vec::new(), positions, words })
    }

    pub fn clear(&mut self) {
        self.plies.clear();
    }

    pub fn push(&mut self, ply: Ply, before: &[u32]) {
        let is_new_seat = self.plies.iter().all(|earlier| earlier.seat != ply.seat);
        let goes_on =
            |last: &Ply| last.seat == ply.seat || is_new_seat && !last.by_person && !ply.by_person;
        if !self.plies.last().is_some_and(goes_on) {
            self.clear();
        }
        if self.plies.len() * self.words == self.positions.len() {
            self.plies.remove(0);
            self.positions.copy_within(self.words.., 0);
        }
        self.positions[self.plies.len() * self.words..][..self.words].copy_from_slice(before);
        let _there_is_room = self.plies.push(ply);
    }

    pub fn latest(&self) -> Option<Ply> {
        self.plies.last().copied()
    }

    pub fn len(&self) -> usize {
        self.plies.len()
    }

    /// Each ply, with the positions before and after it. The last one led to `now`.
    pub fn steps<'s>(
        &'s self,
        now: &'s [u32],
    ) -> impl Iterator<Item = (Ply, &'s [u32], &'s [u32])> {
        let before = self.positions.chunks(self.words).take(self.plies.len());
        let after = before.clone().skip(1).chain([now]);
        self.plies.iter().zip(before.zip(after)).map(|(&ply, (before, after))| (ply, before, after))
    }
}
