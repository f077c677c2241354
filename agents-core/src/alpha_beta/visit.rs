//! Entering a position: its value, or a frame that will find it.

use pocketlud_engine::Turn;

use super::frame::{Flag, Frame, Node};
use super::score::{self, MAX_PLY, Window};
use super::selectivity::{self, PREVIEW_DEPTH, Selectivity};
use super::stack::Candidate;
use super::victims::{Victims, Wanted};
use super::{MAX_ROLLS, SAMPLED_ROLLS, Searcher};
use crate::context::Context;

/// How far past its depth the search follows captures and unfinished turns.
const QUIESCENCE_PLIES: i32 = 6;

/// An unfinished turn is followed past the depth only through so few choices.
const FEW_MOVES: usize = 12;

/// Where more moves than this all capture, capturing is how the game is played, and never settles.
const FEW_CAPTURES: usize = 3;

impl Searcher<'_> {
    /// Gives the searching agent's value of the engine's position, unless it pushes a frame.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(super) fn visit(
        &mut self,
        context: &mut Context<'_, '_>,
        mut depth: i32,
        window: Window,
        occupied: u16,
    ) -> Option<i32> {
        context.tally.nodes += 1;
        // Until its draws are made, a move has done nothing that could be judged.
        if context.dice.has_draws && depth <= 0 {
            self.frames[self.state.ply - 1].set(Flag::Inexact, true);
            let _a_failure_leaves_them_due = context.engine.draw_at_random(context.random);
        }
        let (position, ply) = (context.engine.position(), self.state.ply);
        self.leaves.enter(ply, position.words());
        // Among several players, the agent's own game may be over before the rest.
        if (position.ending().is_some() || context.engine.game().players() > 2)
            && let Some(utility) = position.utility(context.seat_of(context.me))
        {
            return Some(score::of_utility(utility, ply));
        }
        if context.endgames.is_some()
            && let Some(value) = self.look_up(context, depth)
        {
            return Some(value);
        }
        let (mover, [parent, frame]) = (context.mover(), self.frames[ply - 1..].first_chunk_mut()?);
        let goes_on = mover.number() == parent.mover.into() && depth > -QUIESCENCE_PLIES / 2;
        let has_captured = occupied < parent.occupied && depth > -QUIESCENCE_PLIES;
        let methods = self.state.selectivity;
        if methods.contains(Selectivity::SITUATIONS)
            && occupied >= parent.occupied
            && !goes_on
            && !parent.is(Flag::Passing)
            && context.engine.has_recurred()
        {
            parent.set(Flag::Inexact, true);
            return Some(0);
        }
        let is_in_check = methods.intersects(Selectivity::CHECKS | Selectivity::NULL_MOVES)
            && (depth > 0 || depth == 0 && methods.contains(Selectivity::CHECKS))
            && context.engine.is_in_check();
        // A turn with dice that goes on gets its ply back, until it comes to another roll.
        let is_refunded =
            methods.contains(Selectivity::WHOLE_TURNS) && goes_on && parent.node != Node::CHANCE;
        let is_extended = is_in_check && methods.contains(Selectivity::CHECKS);
        depth = (depth + i32::from(is_extended || is_refunded)).min(parent.depth.max(depth));
        let may_capture = has_captured || depth == 0 && methods.contains(Selectivity::CAPTURES);
        let is_unsettled = self.state.quiescence && (goes_on || may_capture);
        if ply == MAX_PLY || depth <= 0 && !is_unsettled {
            return Some(self.static_evaluation(context));
        }

        let sign = if context.are_allied(context.me, mover) { 1 } else { -1 };
        *frame = Frame::new(self.stack.end(parent), depth, window.times(sign));
        (frame.sign, frame.mover, frame.occupied) = (sign as i8, mover.number() as u8, occupied);
        let mut hint = usize::MAX;
        if depth > 0 {
            let is_loose = methods.contains(Selectivity::SITUATIONS);
            let key = if is_loose { context.situation_key() } else { context.key() };
            frame.set_key(key, context.me);
            frame.set(Flag::InCheck, is_in_check);
            if let Some(known) = self.table.probe(frame, ply) {
                if let Some(value) = known.value {
                    parent.raise(Flag::Inexact, !known.is_exhaustive);
                    return Some(value * sign);
                }
                hint = known.best_index.into();
            }
            if methods.intersects(Selectivity::FUTILITY | Selectivity::NULL_MOVES)
                && !goes_on
                && !is_in_check
                && let Some(value) = match self.state.has_dice {
                    true => self.prune_rolls(context),
                    false => self.prune(context),
                }
            {
                return Some(value);
            }
        } else if !goes_on {
            // The mover may keep the static evaluation in place of a capture.
            let value = self.static_evaluation(context);
            let frame = &mut self.frames[ply];
            (frame.node, frame.best) = (Node::CAPTURES, value * sign);
            frame.alpha = frame.alpha.max(frame.best);
            if frame.best >= frame.beta {
                return Some(value);
            }
        }
        match self.expand(context, hint, is_refunded) {
            Some(()) => None,
            None => Some(self.static_evaluation(context)),
        }
    }

    /// Gives the new frame its candidates and pushes it, unless it must be a leaf.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    fn expand(
        &mut self,
        context: &mut Context<'_, '_>,
        hint: usize,
        is_refunded: bool,
    ) -> Option<()> {
        let ply = self.state.ply;
        let frame = &mut self.frames[ply];
        let mut wanted = Wanted::default();
        if frame.node == Node::CAPTURES && self.state.selectivity.contains(Selectivity::EXCHANGES) {
            wanted = selectivity::wanted(frame, &context.engine.position());
            // The captures that are passed over might have come up to the window.
            frame.best = if wanted.worth > 0 { frame.alpha } else { frame.best };
            let victims = Victims::new(context, self.victim_places);
            if wanted.site.is_some_and(|site| !victims.reaches(site, wanted.worth)) {
                // With no candidates it closes at once, at the value that it has.
                self.state.ply += 1;
                return Some(());
            }
        }
        // A move is checked when it is played, since a cutoff spares most. Two show a choice.
        frame.checked = match frame.node {
            Node::CAPTURES => 0,
            _ if frame.depth > 0 => 2,
            _ => FEW_MOVES as u16 + 1,
        };
        let turn = context.engine.pseudo_legal_turn(frame.checked.into()).ok()?;
        let engine = &*context.engine;
        let (position, moves) = (engine.position(), engine.moves());
        let is_too_wide = frame.depth <= 0 && frame.node == Node::CHOICE && moves.len() > FEW_MOVES;
        let is_charged = is_refunded && turn == Turn::Chance;
        frame.depth -= i32::from(is_charged);
        if is_too_wide || turn == Turn::Over || is_charged && frame.depth <= 0 {
            return None;
        }
        let room = self.stack.push(frame.start, position.words())?.get_mut(..moves.len())?;
        let mut effort = 4 + position.words().len() / 12;
        if turn == Turn::Chance {
            let rolls = context.dice.rolls().filter(|&rolls| rolls <= MAX_ROLLS);
            (frame.node, frame.len, frame.best) = (Node::CHANCE, rolls.unwrap_or(SAMPLED_ROLLS), 0);
        } else if frame.node == Node::CAPTURES && moves.len() > 1 {
            let victims = Victims::new(context, self.victim_places);
            let captures =
                self.ordering.pick_captures(moves, room, (&victims, wanted), frame.mover);
            let is_routine = captures == moves.len() && captures > FEW_CAPTURES;
            frame.len = if is_routine { 0 } else { captures as u16 };
            frame.set(Flag::Rated, true);
            effort += 2 + moves.len() * 3 / 4;
        } else {
            for (index, (candidate, action)) in room.iter_mut().zip(moves).enumerate() {
                *candidate = Candidate::new(*action, index);
            }
            frame.len = moves.len() as u16;
            effort += moves.len() / 4;
            if frame.depth >= PREVIEW_DEPTH && self.state.selectivity.contains(Selectivity::PREVIEW)
            {
                frame.unseen = moves.len().try_into().unwrap_or(0);
            }
            if hint < moves.len() {
                room.swap(0, hint);
            } else {
                let victims = Victims::new(context, self.victim_places);
                self.ordering.rate(room, &victims, frame.mover, ply);
                frame.set(Flag::Rated, true);
                effort += 2 + moves.len() * 3 / 4;
            }
        }
        context.charge(effort);
        (self.state.ply, self.state.is_at_top) = (ply + 1, true);
        if self.state.oversight > 0 && ply == 1 && frame.node == Node::CHOICE && frame.sign < 0 {
            self.overlook(context);
        }
        Some(())
    }

    /// The searching agent's value of the engine's position, by the heuristic.
    #[inline(always)]
    pub(super) fn static_evaluation(&mut self, context: &mut Context<'_, '_>) -> i32 {
        self.frames[self.state.ply - 1].set(Flag::Inexact, true);
        context.evaluate(context.seat_of(context.me))
    }
}
