//! Generating and playing moves, for the caller and for rules that look ahead.
//!
//! A move rule may have a check that its moves must pass, such as not leaving the king
//! attacked. Checks are costly, so each is put off until its move is needed.

use super::bits::third;
use super::{Machine, Purpose, Step, Stop};
use crate::Move;
use crate::format::{MoveRule, slot};

pub(super) const FORCED_PASS: Move = Move { rule: 0, from: -1, to: -1, bound: [0; 3] };

impl Machine<'_> {
    #[inline(always)]
    pub(super) fn rule(&self, action: Move) -> Step<&MoveRule> {
        self.game.rules.get(usize::from(action.rule)).ok_or(Stop::IMPOSSIBLE)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn save(&mut self) -> Step {
        self.spend(3 + third(self.position.len()) / 2);
        self.saved.extend(self.position)
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn restore(&mut self) -> Step {
        self.restore_to(self.saved.len().wrapping_sub(self.position.len()))
    }

    /// Goes back to the copy that was saved when the saved words were `mark` long.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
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
        if self.purpose == Purpose::Probing { self.probe(action) } else { self.moves.push(action) }
    }

    /// Stops the search for a move, if `action` is legal.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn probe(&mut self, action: Move) -> Step {
        self.spend(1);
        let is_legal =
            self.rule(action)?.check == 0 || self.nested(|machine| machine.is_legal(action))?;
        if is_legal { Err(Stop::FoundMove) } else { Ok(()) }
    }

    /// If only whether there is a move matters, asks that of those listed from `mark` on.
    #[inline]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn probe_listed(&mut self, mark: usize) -> Step {
        while self.purpose == Purpose::Probing && self.moves.len() > mark {
            let action = self.moves.swap_remove(self.moves.len() - 1);
            self.probe(action).inspect_err(|_| self.moves.truncate(mark))?;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn is_legal(&mut self, action: Move) -> Step<bool> {
        match self.rule(action)?.check {
            0 => Ok(true),
            check => match self.run_for(action, check) {
                Err(Stop::Rejected) => Ok(false),
                outcome => outcome.map(|()| true),
            },
        }
    }

    /// Plays `action` if it is legal, and says whether it was. A check that has to play most of
    /// the move goes on from there.
    #[inline(always)]
    pub(crate) fn play_if_legal(&mut self, action: Move) -> Step<bool> {
        let MoveRule { play, check, .. } = *self.rule(action)?;
        if check != 0 {
            self.intent.attempts = true;
            let outcome = self.run_for(action, check);
            let is_played = !core::mem::take(&mut self.intent.attempts);
            match outcome {
                Err(Stop::Rejected) if !is_played => return Ok(false),
                Ok(()) if !is_played => {}
                outcome => return outcome.map(|()| true),
            }
        }
        self.moves.clear();
        self.run_for(action, play).map(|()| true)
    }

    /// Makes the scratch position of a check the real one if its move is to be played, and says
    /// whether it did.
    #[inline(always)]
    pub(super) fn accept(&mut self) -> bool {
        let attempts = core::mem::take(&mut self.intent.attempts);
        if attempts {
            self.saved.clear();
            self.moves.clear();
        }
        attempts
    }

    /// Adds the pseudo-legal moves to the list, unchecked.
    #[inline]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn generate(&mut self, purpose: Purpose) -> Step {
        let outer = core::mem::replace(&mut self.purpose, purpose);
        let outcome = self.run(self.game.header.generate);
        self.purpose = outer;
        outcome
    }

    /// Keeps the moves from `mark` on that `keep` accepts, in order.
    #[inline]
    fn retain(&mut self, mark: usize, mut keep: impl FnMut(&mut Self, Move) -> Step<bool>) -> Step {
        let mut kept = mark;
        for index in mark..self.moves.len() {
            let action = *self.moves.as_slice().get(index).ok_or(Stop::IMPOSSIBLE)?;
            if keep(self, action)? {
                self.moves.set(kept, action)?;
                kept += 1;
            }
        }
        self.moves.truncate(kept);
        Ok(())
    }

    /// Lists the pseudo-legal moves, and checks them until the first `sure` are legal.
    pub(crate) fn list_moves(&mut self, sure: usize) -> Step {
        self.generate(Purpose::Listing)?;
        self.spend(self.moves.len() / 8);
        let (mut legal, mut checked) = (0, 0);
        while self.has_checks && legal < sure && checked < self.moves.len() {
            let action = self.moves.as_slice()[checked];
            checked += 1;
            if self.is_legal(action)? {
                self.moves.set(legal, action)?;
                legal += 1;
            }
        }
        if legal < checked {
            self.moves.remove(legal..checked)?;
        }
        if self.moves.len() == 0 { self.moves.push(FORCED_PASS) } else { Ok(()) }
    }

    /// Lists the legal moves that are wanted, and says whether any other is legal.
    pub(crate) fn list_wanted(&mut self, is_wanted: &dyn Fn(Move) -> bool) -> Step<bool> {
        self.generate(Purpose::Listing)?;
        let mut has_others = false;
        self.retain(0, |machine, action| {
            if is_wanted(action) {
                return machine.is_legal(action);
            }
            has_others = has_others || machine.is_legal(action)?;
            Ok(false)
        })?;
        Ok(has_others)
    }

    /// A seat that must roll first is taken to have a move.
    pub(super) fn can_move(&mut self) -> Step<bool> {
        match self.nested(|machine| machine.generate(Purpose::Probing)) {
            Ok(()) => Ok(false),
            Err(Stop::FoundMove | Stop::NeedsRoll) => Ok(true),
            Err(stop) => Err(stop),
        }
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn next_can_move(&mut self) -> Step<bool> {
        self.as_next_seat(Self::can_move)
    }

    /// Handing the move on changes only the first words, so the position needs no copy.
    #[inline(always)]
    pub(super) fn as_next_seat<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let (seats, rolled) = (self.position[0], self.bytes()[slot::ROLLED]);
        self.advance();
        let outcome = look(self);
        (self.position[0], self.bytes_mut()[slot::ROLLED]) = (seats, rolled);
        outcome
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, action: Move) -> Step {
        self.run_for(action, self.rule(action)?.play)
    }

    /// Plays a move for good, or else changes nothing.
    pub(crate) fn commit(&mut self, action: Move) -> Step {
        self.save()?;
        let noted = if self.game.has_secrets() { self.note_move(action) } else { Ok(()) };
        noted.and_then(|()| self.play(action)).or_else(|stop| self.restore_to(0).and(Err(stop)))?;
        self.saved.clear();
        self.raise_history_floor();
        Ok(())
    }

    /// How many moves are listed. Those that follow will be compared, so they must be listed too.
    pub(super) fn mark_moves(&mut self) -> usize {
        if self.purpose == Purpose::Drawing {
            self.purpose = Purpose::Listing;
        }
        self.moves.len()
    }

    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn keep_longest(&mut self, mark: usize, weights: Option<u16>) -> Step {
        if self.purpose != Purpose::Listing || self.moves.len() <= mark.saturating_add(1) {
            return Ok(());
        }
        let (mut kept, mut longest) = (mark, 0);
        for index in mark..self.moves.len() {
            let action = self.moves.as_slice()[index];
            let (length, _) = self.nested(|machine| machine.turn_length(action, weights))?;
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

    /// The most plies, or with `weights` the most weight, in a turn from `action` on: where that
    /// starts the turn, and where it comes later. The scratch positions bound its depth.
    fn turn_length(&mut self, action: Move, weights: Option<u16>) -> Step<(u32, u32)> {
        self.supposing(|machine| {
            let mover = machine.mover();
            machine.play(action)?;
            let own = match weights.map(|at| machine.halves().get(at.into()..)) {
                None => (1, 1),
                Some(Some(&[first, later, ..])) => (first.into(), later.into()),
                Some(_) => return Err(Stop::IMPOSSIBLE),
            };
            if machine.mover() != mover || machine.bytes()[slot::ENDING] != 0 {
                return Ok(own);
            }
            let rest = machine.rest_of_turn(weights)?;
            Ok((own.0 + rest, own.1 + rest))
        })
    }

    /// The same for the best move of the seat to move, as it counts later in a turn.
    fn rest_of_turn(&mut self, weights: Option<u16>) -> Step<u32> {
        let mark = self.moves.len();
        match self.generate(Purpose::Measuring) {
            Err(Stop::NeedsRoll) => return Ok(0),
            outcome => outcome?,
        }
        self.retain(mark, Self::is_legal)?;
        // Only a move that is the best as a start is legal.
        let mut best = (0, 0);
        for index in mark..self.moves.len() {
            best = best.max(self.turn_length(self.moves.as_slice()[index], weights)?);
        }
        Ok(best.1)
    }

    #[inline(never)]
    pub(super) fn longest_turn(&mut self) -> Step<u32> {
        self.nested(|machine| machine.supposing(|machine| machine.rest_of_turn(None)))
    }
}
