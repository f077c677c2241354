//! The scale of values: heuristic ones in the middle, and decided games at both ends.

use pocketlud_engine::WIN;

use crate::context::Context;

/// The most frames.
pub(super) const MAX_PLY: usize = 48;

/// Above every value.
pub(super) const INFINITY: i32 = 32_000;

/// A win at the root. Each ply before it takes 1 off.
const VICTORY: i32 = 30_000;

/// The longest win that is known for one.
const MAX_PLIES: i32 = 500;

/// The values that matter to a node's parent.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub(super) alpha: i32,
    pub(super) beta: i32,
}

impl Window {
    pub(super) const OPEN: Self = Self { alpha: -INFINITY, beta: INFINITY };

    /// The same window for the other side, if `sign` is negative.
    #[inline]
    pub(super) fn times(self, sign: i32) -> Self {
        if sign > 0 { self } else { Self { alpha: -self.beta, beta: -self.alpha } }
    }
}

/// A sooner win and a later loss are better.
pub(super) fn of_utility(utility: i32, ply: usize) -> i32 {
    utility * (VICTORY / WIN) - utility.signum() * ply as i32
}

/// The utility that a value promises.
///
/// Where it is to be averaged over imagined worlds, an end counts for more the sooner it comes, and
/// always for more than a lead. Otherwise waiting would look as good as winning.
#[cold]
pub(super) fn utility(value: i32, context: &Context<'_, '_>) -> i32 {
    match (plies_to_end(value), context.shunned.all_but.is_some()) {
        (None, false) => context.evaluator.utility(value),
        (None, true) => context.evaluator.utility(value) * 3 / 4,
        (Some(_), false) => value.signum() * WIN,
        (Some(plies), true) => value.signum() * (WIN - (plies - 1).clamp(0, 10) * (WIN / 50)),
    }
}

/// In how many plies the game is won or lost, if it is.
#[inline]
pub(super) fn plies_to_end(value: i32) -> Option<i32> {
    Some(VICTORY - value.abs()).filter(|&plies| plies <= MAX_PLIES)
}

/// Moves a win or a loss `plies` further away.
#[inline]
pub(super) fn postpone(value: i32, plies: i32) -> i32 {
    plies_to_end(value).map_or(value, |_| value - value.signum() * plies)
}
