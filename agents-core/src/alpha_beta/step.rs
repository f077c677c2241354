//! One step of the search: down to a child of the top frame, or back up with its value.

use super::frame::{Flag, Node};
use super::ordering::Ordering;
use super::score::{self, INFINITY, Window};
use super::selectivity::{self, Selectivity};
use super::victims::Victims;
use super::{MAX_ROLLS, Searcher, sharing};
use crate::context::Context;

impl Searcher<'_> {
    /// Searches until the tally has so much `work`.
    #[inline(never)]
    #[cfg_attr(target_os = "none", unsafe(link_section = ".text.hot"), allow(unsafe_code))]
    pub(crate) fn advance(&mut self, context: &mut Context<'_, '_>, work: u64) {
        context.run(
            work,
            #[inline(always)]
            |context| self.step(context),
        );
    }

    /// Plays one move or roll, or closes one frame.
    #[inline(always)]
    fn step(&mut self, context: &mut Context<'_, '_>) {
        context.charge(5);
        let frame = &self.frames[self.state.ply - 1];
        let value = match frame.node {
            _ if frame.is_finished() => self.close(context),
            Node::CHANCE => self.roll(context),
            _ => self.play(context),
        };
        if let Some(value) = value {
            self.absorb(context, value);
        }
    }

    #[inline(always)]
    fn play(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        let ply = self.state.ply - 1;
        let frame = &mut self.frames[ply];
        let ((position, candidates), next) = (self.stack.of(frame), usize::from(frame.next));
        if !core::mem::take(&mut self.state.is_at_top) {
            context.restore(position);
        }
        if frame.is(Flag::Passing) {
            return self.pass(context);
        }
        // The table's move is tried before any is rated, since its cutoff spares that.
        if !frame.is_in_doubt()
            && (next > 0
                || frame.is(Flag::Rated)
                || frame.is(Flag::Shared) && self.state.may_part(frame, ply))
        {
            if !frame.is(Flag::Rated) {
                let victims = Victims::new(context, self.victim_places);
                self.ordering.rate(&mut candidates[next..], &victims, frame.mover, ply);
                context.charge(2 + candidates.len() * 3 / 4);
                frame.set(Flag::Rated, true);
            }
            if frame.unseen > 0 {
                self.preview(context);
                return None;
            }
            if frame.is(Flag::Shared) && self.state.may_part(frame, ply) {
                sharing::prefer_own(frame, candidates, context);
            }
            if ply > 0 {
                context.charge(Ordering::bring_forward(candidates, next));
            }
        }
        if next > 0 && !frame.is_in_doubt() && selectivity::is_futile(frame, &candidates[next]) {
            let skipped = candidates[next..].iter().take_while(|it| it.is_quiet()).count();
            // They might have come up to the window, so the table must not hear of less.
            (frame.next, frame.best) = (frame.next + skipped as u16, frame.best.max(frame.alpha));
            frame.set(Flag::Inexact, true);
            self.state.is_at_top = true;
            context.charge(skipped / 8);
            return None;
        }
        let candidate = &candidates[next];
        let is_legal = match candidate.index() < frame.checked {
            true => context.engine.explore(candidate.action).map(|()| true),
            false => context.engine.explore_pseudo_legal(candidate.action),
        };
        if is_legal == Ok(false) {
            frame.next += 1;
            return None;
        }
        // After the first move, the next need only be shown to be no better than the best.
        let is_scouting = frame.best > -INFINITY
            && frame.depth > 1
            && !frame.is(Flag::Retrying)
            && !context.dice.exist();
        frame.scouted = if is_scouting { frame.alpha } else { INFINITY };
        if is_legal.is_err() {
            context.restore(position);
            self.leaves.enter(self.state.ply, position);
            return Some(self.static_evaluation(context));
        }
        let mut occupied = 0;
        if self.state.sees_captures {
            occupied = context.occupied();
            self.ordering.note_capture(frame.mover, &candidate.action, occupied < frame.occupied);
        }
        // A forced move is free, unless every roll or check before it would be free too.
        let is_free =
            frame.len == 1 && frame.depth > 0 && !context.dice.exist() && !frame.is(Flag::InCheck);
        let may_reduce = is_scouting
            && self.state.selectivity.contains(Selectivity::REDUCTIONS)
            && occupied >= frame.occupied;
        let reduction = if may_reduce { selectivity::reduction(frame, candidate) } else { 0 };
        frame.set(Flag::Reduced, reduction > 0);
        let window = match frame.is(Flag::Aspiring) {
            true => selectivity::aspiration(self.state.guess),
            false => frame.child_window(),
        };
        let depth = frame.depth - i32::from(!is_free) - reduction;
        self.visit(context, depth, window, occupied)
    }

    #[inline(never)]
    fn roll(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        let frame = &mut self.frames[self.state.ply - 1];
        let is_exact = context.dice.rolls().is_some_and(|rolls| rolls <= MAX_ROLLS);
        frame.weight = if is_exact { context.dice.weight(frame.next) as u16 } else { 1 };
        context.charge(4);
        if frame.weight == 0 {
            return Some(0);
        }
        self.state.is_at_top = false;
        context.restore(self.stack.of(frame).0);
        if is_exact {
            context.dice.show(context.engine, frame.next);
        } else {
            frame.set(Flag::Inexact, true);
            context.engine.roll_at_random(context.random);
        }
        let (depth, occupied) = (frame.depth, frame.occupied);
        self.visit(context, depth, Window::OPEN, occupied)
    }

    /// Gives the top frame the value of the child that it was searching.
    #[inline(always)]
    fn absorb(&mut self, context: &mut Context<'_, '_>, value: i32) {
        let ply = self.state.ply - 1;
        let frame = &mut self.frames[ply];
        if frame.node == Node::CHANCE {
            frame.best += value * i32::from(frame.weight);
            frame.next += 1;
            return;
        }
        let value = value * i32::from(frame.sign);
        if frame.is(Flag::Passing) {
            return selectivity::absorb_pass(frame, value);
        }
        if frame.is(Flag::Aspiring) {
            let Window { alpha, beta } = selectivity::aspiration(self.state.guess);
            frame.set(Flag::Aspiring, false);
            if value <= alpha || value >= beta {
                return;
            }
        }
        let (does_well, was_reduced) = (value > frame.scouted, frame.is(Flag::Reduced));
        frame.set(Flag::Unreduced, does_well && was_reduced);
        frame.set(Flag::Retrying, does_well && !was_reduced && value < frame.beta);
        if frame.is_in_doubt() {
            return;
        }
        let tried = usize::from(frame.next);
        frame.next += 1;
        if value > frame.best {
            let candidates = self.stack.of(frame).1;
            (frame.best, frame.best_index) = (value, candidates[tried].index());
            frame.alpha = frame.alpha.max(value);
            self.leaves.adopt(ply, context.root.len());
            if ply == 0 {
                context.tally.best = candidates[tried].action;
                context.tally.value = Some(score::utility(value, context) as i16);
                candidates[..=tried].rotate_right(1);
            } else if value >= frame.beta && frame.depth > 0 {
                context.charge(self.ordering.note_cutoff(ply, frame, &candidates[..=tried]));
            }
        }
    }

    /// Pops the top frame and gives its value, or starts the next iteration.
    #[inline(always)]
    fn close(&mut self, context: &mut Context<'_, '_>) -> Option<i32> {
        self.state.is_at_top = false;
        let [.., parent, frame] = &mut self.frames[..self.state.ply] else {
            self.end_iteration(context);
            return None;
        };
        self.state.ply -= 1;
        parent.raise(Flag::Inexact, frame.is(Flag::Inexact));
        if frame.node == Node::CHANCE {
            return Some(frame.best / i32::from(frame.len));
        }
        if frame.depth > 0 {
            self.table.store(frame, self.state.ply);
        }
        Some(frame.best * i32::from(frame.sign))
    }

    #[cold]
    fn end_iteration(&mut self, context: &mut Context<'_, '_>) {
        let root = &mut self.frames[0];
        // A result from past the depth might not be the shortest win or the longest defence.
        let is_decided = !context.dice.exist()
            && score::plies_to_end(root.best).is_some_and(|plies| plies <= root.depth);
        let is_enough = root.depth >= self.state.max_depth
            || context.tally.nodes > self.state.enough_nodes.into();
        context.tally.is_settled = !root.is(Flag::Inexact) || is_decided || is_enough;
        if !context.tally.is_settled {
            let aspires = self.state.selectivity.contains(Selectivity::ASPIRATION)
                && root.depth >= 3
                && score::plies_to_end(root.best).is_none();
            self.state.guess = root.best as i16;
            root.deepen();
            root.set(Flag::Aspiring, aspires);
        }
    }
}
