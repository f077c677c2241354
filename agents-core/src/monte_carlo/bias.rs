//! Leaning towards the moves that a game's patterns favour, in playouts and in the tree.

use pocketlud_engine::{Error, Move};
use rand_core::Rng;

use super::math::ONE;
use super::node::Node;
use crate::context::Context;
use crate::learnt::patterns::{Patterns, UNIT, View};
use crate::random::scramble;

/// How many moves a playout draws, to set against the replies to the last one.
const DRAWS: usize = 2;

/// Quantiles of the Gumbel distribution, in [`UNIT`]s. The greatest of some scores with this noise
/// added is a draw in proportion to their exponentials.
const GUMBEL: [i8; 16] = [-20, -14, -10, -7, -4, -1, 2, 4, 7, 10, 14, 18, 22, 28, 37, 55];

/// The logarithm of 2, in [`UNIT`]s.
const DOUBLING: i32 = 11;

/// What a [`UNIT`] of score adds to the value of an untried move.
const LEANING: i32 = ONE / 5;

/// The visits at which a move has half of that left.
const FADING_VISITS: i32 = 6;

/// Plays one ply of a playout.
pub(super) fn play_leaning(
    context: &mut Context<'_, '_>,
    patterns: &Patterns<'_>,
) -> Result<Option<Move>, Error> {
    let (game, mut work) = (*context.engine.game(), 0);
    let played = context.engine.play_favoured(context.random, |offers, random| {
        let (mut best, mut noise) = ((i32::MIN, None), random.next_u32());
        let draws = if offers.left() > 1 { DRAWS } else { return offers.draw(noise) };
        work = patterns.steps.candidates((&game, offers), draws, random, |view, action, share| {
            noise = scramble(noise);
            let odds = DOUBLING * share.ilog2() as i32 + i32::from(GUMBEL[noise as usize >> 28]);
            let score = patterns.score(view, action) + odds;
            if score > best.0 {
                best = (score, Some(action));
            }
        });
        best.1
    });
    context.charge(6 + work);
    played
}

/// What the patterns add to the value of `action`, whose node is `child` if it has been tried.
#[inline(never)]
pub(super) fn leaning(
    patterns: &Patterns<'_>,
    view: &View<'_>,
    action: Move,
    child: Option<&Node>,
) -> i32 {
    let visits = child.map_or(0, |child| child.visits.min(1 << 20) as i32);
    let score = patterns.score(view, action).clamp(-5 * UNIT, 4 * UNIT);
    score * (LEANING * FADING_VISITS / UNIT) / (FADING_VISITS + visits)
}
