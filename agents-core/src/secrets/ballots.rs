//! The real moves that are still in the running, and what the worlds have said of them.

use core::cmp::Reverse;

use bytemuck::{Pod, Zeroable};
use pocketlud_engine::{Engine, Move, WIN};

/// What all the votes together are worth beside a mean value. They tell a quick win from a slow one.
const VOTES_WORTH: i32 = WIN / 20;

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Ballot {
    pub(super) action: Move,
    votes: i32,
    /// The sum of its values in the worlds that have judged all the rivals, and in the present one.
    total: i32,
    pub(super) latest: i32,
}

/// The ballots between slices. They lie in the arena, the best first.
#[derive(Clone, Copy, Default)]
pub(super) struct Count {
    pub(super) len: usize,
    votes: i32,
    /// The worlds that have judged all the rivals.
    pub(super) judges: i32,
}

impl Count {
    pub(super) fn vote(&mut self, ballots: &mut [Ballot], action: Move) {
        let known = ballots[..self.len].iter().position(|ballot| ballot.action == action);
        let Some(ballot) = ballots.get_mut(known.unwrap_or(self.len)) else { return };
        if known.is_none() {
            *ballot = Ballot { action, ..Ballot::default() };
            self.len += 1;
        }
        ballot.votes += 1;
        self.votes += 1;
        self.sort(ballots);
    }

    /// Counts the [`latest`](Ballot::latest) value of each.
    pub(super) fn judge(&mut self, ballots: &mut [Ballot]) {
        ballots[..self.len].iter_mut().for_each(|ballot| ballot.total += ballot.latest);
        self.judges += 1;
        self.sort(ballots);
    }

    /// The mean value of the best.
    pub(super) fn value(&self, ballots: &[Ballot]) -> Option<i32> {
        ballots[0].total.checked_div(self.judges)
    }

    /// An insertion sort, which is small and keeps equals in order.
    fn sort(&self, ballots: &mut [Ballot]) {
        let demerit = |ballot: &Ballot| {
            Reverse(ballot.total / self.judges.max(1) + VOTES_WORTH * ballot.votes / self.votes)
        };
        for next in 1..self.len {
            let place =
                ballots[..next].partition_point(|it| demerit(it) <= demerit(&ballots[next]));
            (place..next).for_each(|at| ballots.swap(at, next));
        }
    }
}

/// The listed move that is most like `action`, which is one of another world.
#[inline(never)]
pub(super) fn counterpart(engine: &mut Engine<'_>, action: Move) -> Option<Move> {
    engine.turn().ok()?;
    // Finding a label can take long.
    if engine.moves().contains(&action) {
        return Some(action);
    }
    let outline = |action: Move| (action.from(), action.to(), engine.game().label(action));
    engine.moves().iter().copied().find(|&own| outline(own) == outline(action))
}
