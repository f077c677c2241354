//! Entering a position: its value, or a frame that will find it.

use pocketlud_engine::Turn;

use super::frame::{Frame, Node};
use super::score::{self, MAX_PLY, Window};
use super::{MAX_ROLLS, SAMPLED_ROLLS, Searcher};
use crate::context::Context;

/// How far past its depth the search follows captures and unfinished turns.
const QUIESCENCE_PLIES: i16 = 6;

/// An unfinished turn is followed past the depth only through so few choices.
const FEW_MOVES: usize = 12;

impl Searcher<'_> {
    /// Gives the searching agent's value of the engine's position, unless it pushes a frame.
    pub(super) fn visit(
        &mut self,
        context: &mut Context<'_, '_>,
        parent: &Frame,
        depth: i16,
        window: Window,
        occupied: u16,
    ) -> Option<i32> {
        context.tally.nodes += 1;
        let position = context.engine.position();
        self.leaves.enter(self.state.ply, position.words());
        // Among several players, the agent's own game may be over before the rest.
        if (position.ending().is_some() || context.engine.game().players() > 2)
            && let Some(utility) = position.utility(context.seat_of(context.me))
        {
            return Some(score::of_utility(utility, self.state.ply));
        }
        if let Some(value) = self.look_up(context, depth) {
            return Some(value);
        }
        let mover = context.mover();
        let goes_on = mover.number() == parent.mover.into() && depth > -QUIESCENCE_PLIES / 2;
        let has_captured = occupied < parent.occupied && depth > -QUIESCENCE_PLIES;
        let is_unsettled = self.state.quiescence && (goes_on || has_captured);
        if self.state.ply == MAX_PLY || depth <= 0 && !is_unsettled {
            return Some(self.static_evaluation(context));
        }

        let sign = if context.are_allied(context.me, mover) { 1 } else { -1 };
        let mut frame = Frame::new(Node::Choice, parent.end(), depth, window.times(sign));
        (frame.sign, frame.mover) = (sign as i8, mover.number() as u8);
        (frame.occupied, frame.evaluations) = (occupied, self.state.evaluations);
        let mut hint = None;
        if depth > 0 {
            frame.set_key(context.key(), context.me);
            if let Some(known) = self.table.probe(&frame, self.state.ply) {
                if let Some(value) = known.value {
                    self.state.evaluations =
                        self.state.evaluations.wrapping_add((!known.is_exhaustive).into());
                    return Some(value * sign);
                }
                hint = Some(known.best_index);
            }
        } else if !goes_on && let Some(value) = self.stand_pat(context, &mut frame) {
            return Some(value);
        }
        self.expand(context, frame, hint)
    }

    /// Lets the mover keep the heuristic's value in place of a capture. Gives it if that is enough.
    fn stand_pat(&mut self, context: &mut Context<'_, '_>, frame: &mut Frame) -> Option<i32> {
        let value = self.static_evaluation(context);
        frame.set_node(Node::Captures);
        frame.best = value * i32::from(frame.sign);
        frame.alpha = frame.alpha.max(frame.best);
        (frame.best >= frame.beta).then_some(value)
    }

    fn expand(
        &mut self,
        context: &mut Context<'_, '_>,
        mut frame: Frame,
        hint: Option<u16>,
    ) -> Option<i32> {
        // A move is checked when it is played, since a cutoff spares most. Two show a choice.
        let sure = match frame.node() {
            Node::Captures => 1,
            _ if frame.depth > 0 => 2,
            _ => FEW_MOVES + 1,
        };
        let turn = context.engine.pseudo_legal_turn(sure);
        let count = context.engine.moves().len();
        let fits =
            self.stack.room(frame.start, context.root.len()).is_some_and(|room| room >= count);
        let is_too_wide = frame.depth <= 0 && frame.node() == Node::Choice && count > FEW_MOVES;
        if !fits || is_too_wide || !matches!(turn, Ok(Turn::Seat(_) | Turn::Chance)) {
            return Some(self.static_evaluation(context));
        }
        let engine = &*context.engine;
        let rated = self.ordering.rate(engine, frame, self.state.ply, hint, context.trades);
        self.stack.push(&mut frame, engine.position().words(), rated);
        context.charge(6 + 3 * count + context.root.len() / 8);
        if turn == Ok(Turn::Chance) {
            let rolls = context.dice.rolls().filter(|&rolls| rolls <= MAX_ROLLS);
            frame.set_node(Node::Chance);
            (frame.len, frame.best) = (rolls.unwrap_or(SAMPLED_ROLLS), 0);
        }
        self.frames[self.state.ply] = frame;
        self.state.ply += 1;
        None
    }

    /// The searching agent's value of the engine's position, by the heuristic.
    pub(super) fn static_evaluation(&mut self, context: &mut Context<'_, '_>) -> i32 {
        self.state.evaluations = self.state.evaluations.wrapping_add(1);
        context.evaluate(context.seat_of(context.me))
    }

    /// The sites that hold something, where a fall in their number means a capture.
    pub(super) fn occupied(&self, context: &mut Context<'_, '_>) -> u16 {
        if !self.state.sees_captures {
            return 0;
        }
        context.charge(1 + context.engine.game().sites() / 64);
        context.engine.position().occupied_count() as u16
    }
}
