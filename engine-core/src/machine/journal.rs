//! What has happened in a game with secrets, so that an agent can go through what its seat saw.
//!
//! The journal shares the ring of the history: three words for a move, before them one for each
//! die that was just rolled, and one for a draw. Playing it again writes the same words, so the
//! next entry is always where the position's history ends.

use bytemuck::cast;

use super::{Machine, Step, Stop};
use crate::Move;
use crate::format::slot;

/// Starts the word of a die. No move rule has this number.
const DIE: [u8; 2] = [u8::MAX; 2];

impl Machine<'_> {
    #[inline(never)]
    pub(super) fn note_move(&mut self, action: Move) -> Step {
        let dice = if self.bytes()[slot::ROLLED] == 0 { 0 } else { self.game.header.dice };
        for die in 0..dice {
            let face = self.bytes()[usize::from(self.layout().faces) + usize::from(die)];
            self.push_history(u32::from_le_bytes([DIE[0], DIE[1], die, face]))?;
        }
        cast::<Move, [u32; 3]>(action).into_iter().try_for_each(|word| self.push_history(word))
    }

    /// Makes a draw of a real game, or else changes nothing.
    #[inline(never)]
    pub(crate) fn note_draw(&mut self, outcome: usize) -> Step {
        let earlier = self.history_range();
        self.push_history(outcome as u32)?;
        self.draw_known(outcome, false).inspect_err(|_| self.set_history_range(earlier))
    }

    /// Does `work` without a change to the first `len` words of the ring, which a rule that looks
    /// ahead would write on.
    pub(crate) fn sealed<T>(&mut self, len: u32, work: impl FnOnce(&mut Self) -> T) -> T {
        self.sealed_history = len;
        let outcome = work(self);
        self.sealed_history = 0;
        outcome
    }

    /// Plays the next move of a journal of `len` words, after its roll, and gives it.
    pub(crate) fn redo_move(&mut self, len: u32) -> Step<Option<Move>> {
        let mut entry = self.journal_ahead(len).iter().copied();
        let (mut faces, mut words) = (0, [0; 3]);
        while entry.clone().next().is_some_and(|word| word.to_le_bytes()[..2] == DIE) {
            entry.next();
            faces += 1;
        }
        for word in &mut words {
            let Some(next) = entry.next() else { return Ok(None) };
            *word = next;
        }
        for index in 0..faces {
            let [.., die, face] = self.journal_ahead(len)[index].to_le_bytes();
            let (array, dice) = (self.layout().faces, self.game.header.dice);
            self.set_element(array, dice.into(), die.into(), face);
            self.bytes_mut()[slot::ROLLED] = 1;
        }
        let action = cast(words);
        self.note_move(action)?;
        self.play(action)?;
        self.redo_draws(len).map(|()| Some(action))
    }

    /// Makes the draws that are due as that journal has them.
    pub(crate) fn redo_draws(&mut self, len: u32) -> Step {
        while self.game.has_draws() && self.outcomes().is_some() {
            let outcome = *self.journal_ahead(len).first().ok_or(Stop::IMPOSSIBLE)?;
            self.note_draw(outcome as usize)?;
        }
        Ok(())
    }

    fn journal_ahead(&self, len: u32) -> &[u32] {
        self.history.get(self.history_range().end as usize..len as usize).unwrap_or_default()
    }
}
