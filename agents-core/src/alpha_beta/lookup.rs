//! Asking the game's endgame table in place of searching.

use pocketlud_engine::WIN;

use super::frame::Flag;
use super::{Searcher, score};
use crate::context::Context;
use crate::endgame::{EndgameTable, Pits, Solved};

/// A seed, as the heuristic counts it.
const SEED: i32 = 100;

/// The table shares the seeds of a cycle equally, which a game may not. So a margin is only sure
/// from this size on, and each seed up to it is worth much more than a seed.
const SURE_MARGIN: i32 = 4;
const TOWARDS_SURE: i32 = 8 * SEED;

impl Searcher<'_> {
    /// The searching agent's value of the engine's unfinished position, if the table settles it.
    #[inline(never)]
    pub(super) fn look_up(&mut self, context: &mut Context<'_, '_>, depth: i32) -> Option<i32> {
        let value = match context.endgames? {
            EndgameTable::Solved(table) => self.result(context, table)?,
            EndgameTable::Pits(table) => self.margin(context, table, depth)?,
        };
        Some(if context.mover() == context.me { value } else { -value })
    }

    fn result(&self, context: &mut Context<'_, '_>, table: &Solved<'_>) -> Option<i32> {
        context.charge(30 + 4 * context.engine.game().sites());
        let value = i32::from(table.value(&context.engine.position())?);
        let plies = (i32::from(Solved::WON) - value.abs()).max(0) as usize;
        Some(score::of_utility(value.signum() * WIN, self.state.ply + plies))
    }

    /// Until a seed is taken the search goes on, since only it sees a position come back, and
    /// how soon the seeds that the table promises can be had.
    fn margin(&mut self, context: &mut Context<'_, '_>, table: &Pits, depth: i32) -> Option<i32> {
        context.charge(2);
        let in_play = table.rows.in_play(&context.engine.position());
        if in_play > table.seeds.into() {
            return None;
        }
        if in_play == table.rows.in_play(&context.engine.game().position(context.root).ok()?) {
            if depth > 0 {
                return None;
            }
            self.frames[self.state.ply - 1].set(Flag::Inexact, true);
        }
        context.charge(16);
        let position = context.engine.position();
        let (margin, [own, other]) = (table.margin(&position)?, table.rows.stored(&position));
        let value = margin.clamp(-SURE_MARGIN, SURE_MARGIN) * TOWARDS_SURE + margin * SEED;
        Some((value + own - other).clamp(-crate::heuristic::LIMIT, crate::heuristic::LIMIT))
    }
}
