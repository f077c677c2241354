//! Generating the moves of a random ply once, where the ply before asks whether there are any.
//!
//! The end rule generates them all, and the next request draws from those. Their work is counted
//! when they are drawn from, so an engine that has lost them counts and plays the same.

use super::{Machine, Step, Stop};

/// Whether the sampler holds the moves of the coming ply.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Foresight {
    Nothing,
    /// The request before this one generated them.
    Inherited,
    /// This request did.
    Fresh,
}

impl Foresight {
    /// Any request may change the position, so the moves last for one.
    #[inline(always)]
    pub fn age(&mut self) {
        *self = if *self == Self::Fresh { Self::Inherited } else { Self::Nothing };
    }
}

impl Machine<'_> {
    #[inline(always)]
    pub(crate) fn forget_foreseen(&mut self) {
        self.foresight = Foresight::Nothing;
    }

    /// Whether the next seat would have a move. After a random move, keeps what it generates.
    #[inline(never)]
    pub(super) fn foresee(&mut self) -> Step<bool> {
        if !core::mem::take(&mut self.intent.draws) || self.moves.len() > 0 {
            return self.next_can_move();
        }
        let outcome = self.as_next_seat(|machine| {
            machine.nested(|machine| {
                let fuel = machine.fuel;
                machine.generate_for_drawing()?;
                machine.sampler.work = fuel.wrapping_sub(machine.fuel) as usize;
                machine.sampler.listed = machine.moves.len();
                machine.has_legal_sample()
            })
        });
        match outcome {
            Ok(true) => {
                self.fuel = self.fuel.wrapping_add(self.sampler.work as i32);
                self.foresight = Foresight::Fresh;
                Ok(true)
            }
            Err(Stop::NeedsRoll) => Ok(true),
            outcome => outcome,
        }
    }

    /// Takes up the moves that the request before has left, and says whether there are such.
    #[inline(always)]
    pub(super) fn inherit_moves(&mut self) -> bool {
        let has_moves = self.foresight == Foresight::Inherited;
        if has_moves {
            self.forget_foreseen();
            self.moves.grow(self.sampler.listed);
            self.spend(self.sampler.work);
        }
        has_moves
    }
}
