//! Several workers in one tree.
//!
//! Each has a whole line from the root. When they meet, those that stand in the same node tell each
//! other which of its moves are finished and what the best is worth. After that node's first move,
//! each starts with its own share of the rest. One that runs out follows another down, and they
//! share a deeper node, so no worker ever waits for a result.

use super::frame::{Flag, Frame, Node};
use super::score::INFINITY;
use super::stack::Candidate;
use super::{AlphaBeta, Searcher};
use crate::context::{Context, Tally};

/// The moves of a wider node are not shared out.
const MAX_SHARED: usize = 4096;

/// Ranks the untried candidates of a shared frame: this worker's share, then the others' from the
/// end that they come to last, then the one that another is searching.
#[inline(never)]
pub(super) fn prefer_own(
    frame: &mut Frame,
    candidates: &mut [Candidate],
    context: &mut Context<'_, '_>,
) {
    let untried = &mut candidates[frame.next.into()..];
    if !frame.is(Flag::Dealt) {
        frame.set(Flag::Dealt, true);
        let mut own = 0;
        for place in 0..untried.len() {
            let candidate = &mut untried[place];
            candidate.rank &= !Candidate::OWN_SHARE;
            if context.is_own_share(candidate.index().into()) {
                candidate.rank |= Candidate::OWN_SHARE;
                untried.swap(own, place);
                own += 1;
            } else {
                candidate.invert();
            }
        }
        untried[own..].reverse();
        context.charge(untried.len());
    }
    let taken = core::mem::replace(&mut frame.taken, u16::MAX);
    if taken != u16::MAX
        && let Some(place) = untried.iter().position(|candidate| candidate.index() == taken)
    {
        untried[place].rank = taken.into();
        untried[place..].rotate_left(1);
        context.charge(2 + untried.len() / 2);
    }
}

impl AlphaBeta {
    /// Whether workers may take different moves of `frame`. The first move's value spares the others
    /// most of their search, but not with dice, since a roll has an open window.
    #[inline(always)]
    pub(super) fn may_part(&self, frame: &Frame, ply: usize) -> bool {
        frame.next > 0 || self.has_dice && ply > 0
    }
}

impl Searcher<'_> {
    /// Takes in what `other` has found in the nodes that both are searching. If it `gives_way`, it
    /// leaves to `other` a move that both are searching, while there are more.
    pub(crate) fn learn_from(
        &mut self,
        other: &Searcher<'_>,
        tallies: (&mut Tally, &Tally),
        gives_way: bool,
    ) {
        let (tally, theirs) = tallies;
        if other.frames[0].depth > self.frames[0].depth {
            self.frames[0] = other.frames[0];
            self.frames[0].set(Flag::Dealt, false);
            let candidates = self.stack.of(&self.frames[0]).1;
            candidates.copy_from_slice(other.stack.candidates(&other.frames[0]));
            (tally.best, tally.value, self.state.guess) =
                (candidates[0].action, theirs.value, other.state.guess);
            self.return_to(0);
        }
        let mut ply = 0;
        while ply < self.state.ply.min(other.state.ply)
            && is_same_search(&self.frames[ply], &other.frames[ply])
        {
            match self.frames[ply].node {
                Node::CHANCE => self.catch_up(ply, &other.frames[ply]),
                _ => self.share(ply, other, (tally, theirs.value), gives_way),
            }
            ply += 1;
        }
    }

    /// Ends a meeting.
    pub(crate) fn publish(&mut self, table: &mut [u32]) {
        self.table.publish(table, self.state.searches);
        self.frames[..self.state.ply].iter_mut().for_each(|frame| frame.told = frame.next);
    }

    /// Rolls are taken in order, so the worker that is further on has the better sum.
    fn catch_up(&mut self, ply: usize, theirs: &Frame) {
        let ours = &mut self.frames[ply];
        if theirs.next > ours.next {
            (ours.next, ours.best) = (theirs.next, theirs.best);
            ours.raise(Flag::Inexact, theirs.is(Flag::Inexact));
            self.return_to(ply);
        }
    }

    fn share(
        &mut self,
        ply: usize,
        other: &Searcher<'_>,
        (tally, value): (&mut Tally, Option<i16>),
        gives_way: bool,
    ) {
        let (ours, theirs) = (&mut self.frames[ply], &other.frames[ply]);
        let (candidates, their_candidates) =
            (self.stack.of(ours).1, other.stack.candidates(theirs));
        let current = |frame: &Frame, candidates: &[Candidate]| {
            candidates.get(usize::from(frame.next)).map(Candidate::index)
        };
        let searched = current(ours, candidates);
        if theirs.next != theirs.told || !ours.is(Flag::Shared) {
            let finished = &their_candidates[..theirs.next.into()];
            ours.next += set_aside(&mut candidates[ours.next.into()..], finished);
            ours.raise(Flag::Inexact, theirs.is(Flag::Inexact));
            if theirs.best > ours.best {
                (ours.best, ours.best_index) = (theirs.best, theirs.best_index);
                ours.alpha = ours.alpha.max(ours.best);
                let is_best = |candidate: &Candidate| candidate.index() == theirs.best_index;
                let finished = &mut candidates[..ours.next.into()];
                if ply == 0
                    && let Some(place) = finished.iter().position(is_best)
                {
                    (tally.best, tally.value) = (finished[place].action, value);
                    finished[..=place].rotate_right(1);
                }
            }
        }
        ours.set(Flag::Shared, true);
        let taken = current(theirs, their_candidates).filter(|_| other.state.ply > ply + 1);
        let may_part = self.state.may_part(ours, ply);
        ours.taken = taken.filter(|_| may_part).unwrap_or(u16::MAX);
        let has_more =
            ours.next + 1 < ours.len && !theirs.is(Flag::Retrying) && !ours.is_in_doubt();
        if current(ours, candidates) != searched || ours.is_finished() {
            ours.set(Flag::Retrying, false);
            ours.set(Flag::Unreduced, false);
            ours.set(Flag::Aspiring, false);
            self.return_to(ply);
        } else if searched == taken && gives_way && may_part && has_more {
            self.return_to(ply);
        } else if searched == taken && self.state.ply > ply + 1 && theirs.scouted > ours.scouted {
            // Its test of this move has been overtaken, so it joins in theirs.
            if theirs.is(Flag::Retrying) || theirs.scouted < INFINITY {
                ours.set(Flag::Retrying, theirs.is(Flag::Retrying));
                self.return_to(ply);
            }
        }
    }

    /// Drops the frames beneath the one at `ply`.
    fn return_to(&mut self, ply: usize) {
        (self.state.ply, self.state.is_at_top) = (ply + 1, false);
    }
}

/// Whether what one frame finds holds for the other. Only frames within the depth have keys.
fn is_same_search(one: &Frame, other: &Frame) -> bool {
    let search = |frame: &Frame| (frame.key, frame.depth, frame.first_alpha, frame.beta, frame.len);
    let is_passing = one.is(Flag::Passing) || other.is(Flag::Passing);
    one.depth > 0
        && !is_passing
        && usize::from(one.len) <= MAX_SHARED
        && search(one) == search(other)
}

/// Moves those of `untried` that are `finished` to its start, and gives their number. The rest keep
/// their order.
fn set_aside(untried: &mut [Candidate], finished: &[Candidate]) -> u16 {
    let mut marks = [0_u32; MAX_SHARED / 32];
    let mark = |candidate: &Candidate| {
        (usize::from(candidate.index()) % MAX_SHARED / 32, 1 << (candidate.index() % 32))
    };
    finished.iter().map(mark).for_each(|(word, bit)| marks[word] |= bit);
    let mut rest = untried.len();
    for place in (0..untried.len()).rev() {
        let (word, bit) = mark(&untried[place]);
        if marks[word] & bit == 0 {
            rest -= 1;
            if place != rest {
                untried.swap(place, rest);
            }
        }
    }
    rest as u16
}
