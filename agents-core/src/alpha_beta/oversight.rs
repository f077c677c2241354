//! Overlooking replies, as a beginner does.
//!
//! A beginner's eye follows the last two moves: whether the piece that moves can be taken, and what
//! the opponent's last piece could do next. A threat from elsewhere on the board may go unseen.

use super::Searcher;
use super::frame::Flag;
use super::stack::Candidate;
use crate::context::{Context, fingerprint};
use crate::random::scramble;

impl Searcher<'_> {
    /// Drops some candidates of the new frame, which holds the replies to a move of the root. The
    /// same reply is missed after every move.
    #[cold]
    pub(super) fn overlook(&mut self, context: &Context<'_, '_>) {
        let frame = &mut self.frames[1];
        let moved = context.engine.position().last_to();
        let threat = context.engine.game().position(context.root).ok().and_then(|it| it.last_to());
        let is_seen = |candidate: &Candidate| {
            let action = candidate.action;
            let lot = scramble(fingerprint(context.me, action) ^ context.evaluator.seed()) % 100;
            // The first is known to be legal, so one is always left.
            candidate.index() == 0
                || moved.is_some() && action.to() == moved
                || threat.is_some() && action.from() == threat
                || lot >= self.state.oversight.into()
        };
        let (candidates, mut seen) = (self.stack.of(frame).1, 0);
        for place in 0..candidates.len() {
            candidates[seen] = candidates[place];
            seen += usize::from(is_seen(&candidates[seen]));
        }
        frame.len = seen as u16;
        frame.set(Flag::Inexact, true);
    }
}
