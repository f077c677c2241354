//! Generating and playing moves, for the caller and for rules that look ahead.
//!
//! A point of the rules may have a check that its moves must pass, such as not leaving the king
//! attacked. Checks are costly, so each is put off until its move is needed.

use super::{Machine, Purpose, Step, Stop, hash_words};
use crate::Move;
use crate::format::{Point, slot};

const FORCED_PASS: Move = Move { point: 0, from: -1, to: -1, bound: [0; 3] };

/// Scales 32 random bits to a number below `bound`.
#[inline]
pub(crate) fn below(bits: u32, bound: usize) -> usize {
    ((u64::from(bits) * bound as u64) >> 32) as usize
}

impl Machine<'_> {
    #[inline]
    pub(super) fn point(&self, action: Move) -> Step<Point> {
        self.game.points.get(usize::from(action.point)).copied().ok_or(Stop::IMPOSSIBLE)
    }

    #[inline]
    pub(super) fn save(&mut self) -> Step {
        self.spend(2 + self.position.len() / 4);
        self.saved.extend(self.position)
    }

    #[inline]
    pub(super) fn restore(&mut self) -> Step {
        self.restore_to(self.saved.len().wrapping_sub(self.position.len()))
    }

    /// Goes back to the copy that was saved when the saved words were `mark` long.
    #[inline]
    pub(super) fn restore_to(&mut self, mark: usize) -> Step {
        let saved = self.saved.as_slice().get(mark..);
        let copy = saved.and_then(|saved| saved.get(..self.position.len()));
        self.position.copy_from_slice(copy.ok_or(Stop::IMPOSSIBLE)?);
        self.saved.truncate(mark);
        Ok(())
    }

    /// Runs `look`, and undoes all that it did to the position and the moves.
    fn supposing<T>(&mut self, look: impl FnOnce(&mut Self) -> Step<T>) -> Step<T> {
        let (saved, moves) = (self.saved.len(), self.moves.len());
        self.save()?;
        let outcome = look(self);
        self.moves.truncate(moves);
        self.restore_to(saved).and(outcome)
    }

    #[inline(always)]
    pub(super) fn emit(&mut self, action: Move) -> Step {
        if self.purpose != Purpose::Probing {
            self.moves.push(action)
        } else if self.is_legal(action)? {
            Err(Stop::FoundMove)
        } else {
            Ok(())
        }
    }

    #[inline]
    fn is_legal(&mut self, action: Move) -> Step<bool> {
        match self.point(action)?.check {
            0 => Ok(true),
            check => Ok(self.run(check, action)? != 0),
        }
    }

    /// Adds the moves that the rules offer to the list, unchecked.
    #[inline]
    fn generate(&mut self, purpose: Purpose) -> Step {
        let outer = core::mem::replace(&mut self.purpose, purpose);
        let outcome = self.run(self.game.header.generate, Move::default());
        self.purpose = outer;
        outcome.map(drop)
    }

    /// Keeps the moves from `mark` on that `keep` accepts, in order.
    #[inline]
    fn retain(&mut self, mark: usize, keep: impl Fn(&mut Self, Move) -> Step<bool>) -> Step {
        let mut kept = mark;
        for index in mark..self.moves.len() {
            let action = self.moves.as_slice()[index];
            if keep(self, action)? {
                self.moves.as_mut_slice()[kept] = action;
                kept += 1;
            }
        }
        self.moves.truncate(kept);
        Ok(())
    }

    pub(crate) fn list_moves(&mut self) -> Step {
        self.generate(Purpose::Listing)?;
        self.spend(self.moves.len() / 2);
        self.retain(0, Self::is_legal)?;
        if self.moves.len() == 0 { self.moves.push(FORCED_PASS) } else { Ok(()) }
    }

    /// Lists the legal moves that are wanted, and says whether any other is legal.
    pub(crate) fn list_wanted(&mut self, is_wanted: &dyn Fn(Move) -> bool) -> Step<bool> {
        self.generate(Purpose::Listing)?;
        let has_others = core::cell::Cell::new(false);
        self.retain(0, |machine, action| {
            if is_wanted(action) {
                return machine.is_legal(action);
            }
            has_others.set(has_others.get() || machine.is_legal(action)?);
            Ok(false)
        })?;
        Ok(has_others.get())
    }

    /// A seat that must roll first is taken to have a move.
    pub(super) fn can_move(&mut self) -> Step<bool> {
        match self.generate(Purpose::Probing) {
            Ok(()) => Ok(false),
            Err(Stop::FoundMove | Stop::NeedsRoll) => Ok(true),
            Err(stop) => Err(stop),
        }
    }

    #[inline]
    pub(crate) fn play(&mut self, action: Move) -> Step {
        self.run(self.point(action)?.play, action).map(drop)
    }

    /// Plays a move for good, or else changes nothing.
    pub(crate) fn commit(&mut self, action: Move) -> Step {
        self.save()?;
        self.play(action).or_else(|stop| self.restore_to(0).and(Err(stop)))?;
        self.saved.clear();
        self.raise_history_floor();
        Ok(())
    }

    /// A random number below `bound`.
    #[inline]
    pub(super) fn below(&mut self, bound: usize) -> usize {
        let bits = self.random;
        self.random = hash_words(bits, &[]);
        below(bits, bound)
    }

    /// Draws among the offered moves until one passes its check, which is uniform over the legal.
    pub(crate) fn play_any(&mut self, random: u32) -> Step<Move> {
        (self.random, self.drawn, self.drawn_among) = (random, FORCED_PASS, 0);
        self.generate(Purpose::Drawing)?;
        let action = loop {
            let Some(last) = self.moves.len().checked_sub(1) else { break self.drawn };
            let index = self.below(last + 1 + self.drawn_among);
            let Some(&action) = self.moves.as_slice().get(index) else { break self.drawn };
            if self.is_legal(action)? {
                break action;
            }
            self.moves.as_mut_slice().swap(index, last);
            self.moves.truncate(last);
        };
        self.moves.clear();
        self.play(action).map(|()| action)
    }

    pub(super) fn keep_longest(&mut self, mark: usize) -> Step {
        let is_wanted = matches!(self.purpose, Purpose::Listing | Purpose::Drawing);
        if !is_wanted || self.moves.len() <= mark.saturating_add(1) {
            return Ok(());
        }
        let (mut kept, mut longest) = (mark, 0);
        for index in mark..self.moves.len() {
            let action = self.moves.as_slice()[index];
            let length = self.turn_length(action)?;
            if length > longest {
                (kept, longest) = (mark, length);
            }
            if length == longest {
                self.moves.as_mut_slice()[kept] = action;
                kept += 1;
            }
        }
        self.moves.truncate(kept);
        Ok(())
    }

    /// The most plies in a turn that starts with `action`. The scratch positions bound its depth.
    fn turn_length(&mut self, action: Move) -> Step<u32> {
        self.supposing(|machine| {
            let mover = machine.mover();
            machine.play(action)?;
            if machine.mover() != mover || machine.bytes()[slot::ENDING] != 0 {
                return Ok(1);
            }
            let mark = machine.moves.len();
            match machine.generate(Purpose::Measuring) {
                Err(Stop::NeedsRoll) => return Ok(1),
                outcome => outcome?,
            }
            machine.retain(mark, Self::is_legal)?;
            (mark..machine.moves.len()).try_fold(1, |longest, index| {
                Ok(longest.max(1 + machine.turn_length(machine.moves.as_slice()[index])?))
            })
        })
    }
}
