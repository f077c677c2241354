//! The move to play, from the trees of all workers.

use pocketlud_engine::{Engine, WIN};

use super::Searcher;
use super::descent::list_moves;
use super::math::ONE;
use super::select::decisive;
use crate::context::Tally;
use crate::random::scramble;

/// The moves are summed up so many at a time, since the stack is small.
const BATCH: usize = 64;

/// What the trees say of one move.
#[derive(Clone, Copy, Default)]
struct Votes {
    is_forbidden: bool,
    proved: Option<i32>,
    visits: u32,
    /// The sum of their means, in few steps, to break a tie.
    means: i32,
}

impl Votes {
    fn merit(self, trees: usize) -> i32 {
        self.proved.unwrap_or(match self.visits {
            0 => -ONE,
            visits => visits.min(1 << 24) as i32 * 64 + self.means / (ONE / 31 * trees as i32),
        })
    }
}

/// Names the soonest win, the most visited move that is not lost, an untried move, or else the
/// longest defence. The engine is at the `root`, and is left there with no moves listed.
pub(crate) fn name_best(
    searches: &mut [Searcher<'_>],
    (engine, root): (&mut Engine<'_>, &[u32]),
    tally: &mut Tally,
) {
    let Some(edge) = best_edge(searches) else { return };
    tally.value = mean_of(searches, edge).map(|mean| (mean * WIN / ONE) as i16);
    if searches[0].root.named.replace(edge) != Some(edge) && list_moves(engine).is_ok() {
        // An untried move has not been checked.
        let action = engine.moves().get(edge).copied();
        let action = action.filter(|&action| engine.explore_pseudo_legal(action) != Ok(false));
        tally.best = action.unwrap_or(tally.best);
        let restored = engine.restore(root);
        debug_assert!(restored.is_ok(), "the words came from this engine");
    }
}

/// What the move at `edge` is worth: as a tree has proved it, or else by all its playouts.
fn mean_of(searches: &[Searcher<'_>], edge: usize) -> Option<i32> {
    let children = searches.iter().flat_map(|one| one.tree.children(one.tree.links.root));
    let (mut total, mut visits) = (0, 0);
    for (_, child) in children.filter(|(_, child)| usize::from(child.edge) == edge) {
        if let Some(solution) = child.solution() {
            return Some(solution.value);
        }
        total += i64::from(child.mean.value()) * i64::from(child.visits);
        visits += i64::from(child.visits);
    }
    total.checked_div(visits).map(|mean| mean as i32)
}

fn best_edge(searches: &[Searcher<'_>]) -> Option<usize> {
    let children = || searches.iter().flat_map(|one| one.tree.children(one.tree.links.root));
    let width = searches[0].root.width.min(searches[0].most_moves());
    // The latest move to be tried is a random one, so it serves to tell equals apart.
    let salt = u32::from(children().next()?.1.edge) << 16;
    let mut best = None;
    for first in (0..width).step_by(BATCH) {
        let mut votes = [Votes::default(); BATCH];
        for (_, child) in children() {
            if let Some(votes) = votes.get_mut(usize::from(child.edge).wrapping_sub(first)) {
                votes.is_forbidden |= child.is_forbidden();
                votes.proved = votes.proved.max(decisive(child));
                votes.visits = votes.visits.saturating_add(child.visits);
                votes.means += child.mean.value();
            }
        }
        for (edge, votes) in (first..width).zip(votes).filter(|(_, votes)| !votes.is_forbidden) {
            best =
                best.max(Some((votes.merit(searches.len()), scramble(salt ^ edge as u32), edge)));
        }
    }
    best.map(|(.., edge)| edge)
}
