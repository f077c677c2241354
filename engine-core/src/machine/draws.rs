//! Chance in the middle of a move or of the start: draws among equally likely outcomes.
//!
//! Running code cannot pause. So a draw whose outcome is not known yet undoes the whole run, and
//! once it is known the run starts again. Meanwhile one of the position's lists, the *tape*, holds
//! what is to be run and the outcomes so far. A run uses the tape up, so between plies it is empty.

use super::{Machine, Step, Stop};
use crate::Move;
use crate::format::register;

/// A tape starts with the number of outcomes that are due, the code to run, and a move's registers.
const HEAD: usize = 2 + register::MOVE.len();
/// Tells the start of a tape from an outcome that a run has yet to use.
const DUE: u32 = 1 << 16;
const MAX_OUTCOMES: i32 = u16::MAX as i32;

impl Machine<'_> {
    /// How many outcomes the draw that is due has, if one is.
    #[inline(never)]
    pub(crate) fn outcomes(&self) -> Option<usize> {
        let first = *self.list(self.game.tape()?).first()?;
        (first & DUE != 0).then_some(usize::from(first as u16).max(1))
    }

    /// Stops the listing of moves while a draw is due.
    pub(super) fn await_draws(&mut self) -> Step {
        let failure = self.failed_draw.take();
        self.outcomes().map_or(Ok(()), |_| Err(failure.unwrap_or(Stop::NeedsRoll)))
    }

    /// The next outcome on the tape. A check or a look-ahead has no tape, and sees the first outcome.
    #[inline(never)]
    pub(super) fn draw_outcome(&mut self, outcomes: i32) -> Step<i32> {
        let tape = self.game.tape().ok_or(Stop::IMPOSSIBLE)?;
        if outcomes > MAX_OUTCOMES {
            return Err(Stop::IMPOSSIBLE);
        } else if outcomes <= 1 || !self.intent.is_inside_attempt {
            return Ok(0);
        }
        let Some(&outcome) = self.list(tape).first() else {
            self.wanted_outcomes = outcomes as u16;
            return Err(Stop::NeedsRoll);
        };
        self.list_remove(tape, 0);
        Ok((outcome as i32).clamp(0, outcomes - 1))
    }

    /// Runs the code at `entry` for the present move, or else leaves a draw due.
    #[inline(never)]
    pub(super) fn attempt(&mut self, entry: u16) -> Step {
        let (tape, frame) = (self.game.tape().ok_or(Stop::IMPOSSIBLE)?, self.any_frame());
        let values = register::MOVE.map(|register| frame.get(register));
        if self.list_length(tape) != 0 {
            // A look-ahead from the middle of another attempt, whose tape this is.
            return self.run_drawing(entry, values, false);
        }
        let mut head = [0, entry.into()].into_iter().chain(values);
        head.try_for_each(|value| self.list_append(tape, value))?;
        self.replay_tape(tape, false)
    }

    /// Goes on with `outcome`, or else changes nothing. With `is_preview`, a run that needs another
    /// draw is left as far as it came.
    #[inline(never)]
    pub(crate) fn draw_known(&mut self, outcome: usize, is_preview: bool) -> Step {
        let tape = self.game.tape().ok_or(Stop::IMPOSSIBLE)?;
        let length = self.list_length(tape);
        self.list_append(tape, outcome as i32)?;
        self.replay_tape(tape, is_preview).inspect_err(|_| self.list_remove(tape, length))
    }

    fn replay_tape(&mut self, tape: u16, is_preview: bool) -> Step {
        let &[_, entry, ref values @ ..] =
            self.list(tape).first_chunk::<HEAD>().ok_or(Stop::IMPOSSIBLE)?;
        let values = values.map(|value| value as i32);
        let (saved, actions) = (self.saved.len(), self.actions.len());
        self.save()?;
        (0..HEAD).for_each(|_| self.list_remove(tape, 0));
        let outcome = self.run_drawing(entry as u16, values, true);
        self.actions.truncate(actions);
        if outcome.is_ok() || is_preview && outcome == Err(Stop::NeedsRoll) {
            (0..self.list_length(tape)).for_each(|_| self.list_remove(tape, 0));
            self.saved.truncate(saved);
            return Ok(());
        }
        self.restore_to(saved)?;
        if outcome != Err(Stop::NeedsRoll) {
            return outcome;
        }
        self.set_first_item(tape, DUE | u32::from(self.wanted_outcomes));
        Ok(())
    }

    fn run_drawing(&mut self, entry: u16, values: [i32; 5], has_tape: bool) -> Step {
        let [from, to, bound @ ..] = values.map(|value| value as i16);
        self.nested(|machine| {
            machine.intent.is_inside_attempt = has_tape;
            machine.run_for(Move { rule: 0, from, to, bound }, entry)
        })
    }
}
