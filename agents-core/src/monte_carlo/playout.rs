//! Playing on from a leaf.

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Error, Move, Seat, Turn};

use super::backup::Outcome;
use super::bias::play_leaning;
use super::math::ONE;
use super::{Phase, Policy, Searcher};
use crate::context::{Context, fingerprint};
use crate::random::below;

/// A playout that lasts this long is always left to the static evaluation.
pub(super) const MAX_PLAYOUT_PLIES: u16 = 400;

/// MAST plays one move in this many at random.
const EXPLORING_ODDS: usize = 10;

/// A move's fingerprint, with the index of its agent in the low four bits.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Played(u32);

impl Played {
    #[inline]
    pub(super) fn new(agent: Seat, action: Move) -> Self {
        Self(fingerprint(agent, action) << 4 | agent.index() as u32)
    }

    #[inline]
    pub(super) fn hash(self) -> u32 {
        self.0
    }

    #[inline]
    pub(super) fn agent(self) -> usize {
        self.0 as usize % 16
    }
}

impl Searcher<'_> {
    /// Plays one ply, unless the playout is over.
    #[inline]
    pub(super) fn play_out(
        &mut self,
        context: &mut Context<'_, '_>,
        plies: u16,
    ) -> Option<Outcome> {
        if context.engine.position().ending().is_some() {
            return Some(Outcome::Over);
        }
        if plies == self.playout_plies {
            return Some(Outcome::Cut);
        }
        *self.phase = Phase::Playout(plies + 1);
        let mover = (!self.trail.items.is_empty()).then(|| context.mover());
        let played = match mover {
            Some(mover)
                if self.policy == Policy::Mast && below(context.random, EXPLORING_ODDS) != 0 =>
            {
                self.play_greedily(context, mover)
            }
            _ => match context.patterns {
                Some(patterns) => play_leaning(context, patterns),
                None => context.engine.play_at_random(context.random),
            },
        };
        let Ok(action) = played else { return Some(Outcome::Unknown) };
        if let Some((mover, action)) = mover.zip(action) {
            context.charge(2);
            self.record(mover, action);
        }
        None
    }

    #[inline]
    pub(super) fn record(&mut self, mover: Seat, action: Move) {
        self.trail.push(Played::new(mover, action));
    }

    /// Plays the move that has done best, or one that has no record yet.
    fn play_greedily(
        &self,
        context: &mut Context<'_, '_>,
        mover: Seat,
    ) -> Result<Option<Move>, Error> {
        if context.engine.turn()? == Turn::Chance {
            context.engine.roll_at_random(context.random);
            if context.engine.turn()? == Turn::Over {
                return Ok(None);
            }
        }
        let moves = context.engine.moves();
        let (before, after) = moves.split_at(below(context.random, moves.len().max(1)));
        let best = after.iter().chain(before).copied().max_by_key(|&action| {
            let record = self.statistics.get(Played::new(mover, action).hash());
            record.map_or(ONE, |record| record.mean.value())
        });
        context.charge(3 + 3 * moves.len() / 2);
        let action = best.ok_or(Error::Impossible)?;
        context.engine.explore(action).map(|()| Some(action))
    }
}
