//! Solving a deduction puzzle: each constraint rules values out, and where none does, a guess is tried.
//!
//! The guess goes to the site with the fewest values for its share in the dead ends so far, and after
//! ever more dead ends all guesses are taken back. One search serves every move of a game, so it
//! goes on where the last budget ended, and once it has a solution each move leads there.

use pocketlud_engine::{Game, Move, MoveKind, WIN};

use super::propagation::{Domains, is_single};
use super::table::{Constraints, number};
use crate::arena::Arena;
use crate::context::Context;
use crate::random::below;

/// The dead ends before the first fresh start.
const FIRST_PATIENCE: u32 = 32;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Stage {
    #[default]
    Fresh,
    /// It looks for a solution that keeps what the player has written.
    Continuing,
    /// There is none, so it looks for any.
    Correcting,
    Solved,
    Unsolvable,
}

#[derive(Clone, Default)]
pub(crate) struct Deduction {
    progress: Progress,
    trail_len: usize,
}

#[derive(Clone, Default)]
struct Progress {
    stage: Stage,
    /// The word of the pending constraints that is looked at next.
    cursor: usize,
    guesses: usize,
    dead_ends: u32,
    /// The dead ends at which it next starts afresh.
    patience: u32,
    /// The first site whose value followed without a guess, which a person can work out too.
    easiest: Option<usize>,
}

pub(super) struct Search<'a> {
    progress: &'a mut Progress,
    domains: Domains<'a>,
    /// For each site, one more than the dead ends at its constraints.
    blame: &'a mut [u32],
    /// The moves on one site.
    twins: &'a mut [Move; Constraints::MAX_VALUES as usize],
}

impl Deduction {
    pub(super) fn words(game: &Game<'_>, table: &Constraints<'_>) -> usize {
        let twins = 3 * usize::from(Constraints::MAX_VALUES);
        game.board_sites() * (3 + 2 * usize::from(table.values))
            + table.lists().div_ceil(32)
            + twins
    }

    pub(super) fn attach<'a>(
        &'a mut self,
        game: &Game<'_>,
        table: Constraints<'a>,
        mut memory: Arena<'a>,
    ) -> Search<'a> {
        let sites = game.board_sites();
        let domains = Domains {
            values: memory.take(sites),
            scratch: memory.take(sites),
            pending: memory.take(table.lists().div_ceil(32)),
            trail: memory.take(sites * usize::from(table.values)),
            trail_len: &mut self.trail_len,
            table,
        };
        Search {
            progress: &mut self.progress,
            domains,
            blame: memory.take(sites),
            twins: memory.take_array(),
        }
    }
}

impl Search<'_> {
    #[inline(never)]
    pub(super) fn step(&mut self, context: &mut Context<'_, '_>) {
        context.charge(2);
        match self.progress.stage {
            Stage::Fresh => self.begin(context, Stage::Continuing),
            Stage::Solved => {
                let action = self.next_move(context);
                // Only another start than the solution's has a wrong value that cannot be erased.
                self.progress.stage = action.map_or(Stage::Fresh, |_| Stage::Solved);
                action.inspect(|&action| context.settle(action, WIN));
            }
            Stage::Unsolvable => context.settle(context.tally.best, -WIN),
            _ => match self.next_pending() {
                Some(list) => self.propagate(context, list),
                None => self.guess(context),
            },
        }
    }

    #[inline(never)]
    fn begin(&mut self, context: &mut Context<'_, '_>, stage: Stage) {
        *self.progress = Progress { stage, patience: FIRST_PATIENCE, ..Progress::default() };
        *self.domains.trail_len = 0;
        self.domains.pending.fill(0);
        self.blame.fill(1);
        let (position, all) =
            (context.engine.position(), u32::MAX >> (32 - self.domains.table.values));
        for site in 0..self.blame.len() {
            let is_kept = stage == Stage::Continuing || position.state(site) != 0;
            self.domains.values[site] = match position.piece(site).filter(|_| is_kept) {
                Some(piece) => 1 << ((piece.number() - 1) % 32),
                None if self.domains.table.list(site).is_empty() => 1,
                None => all,
            };
            self.domains.wake(site);
        }
        context.charge(3 * self.blame.len());
    }

    /// Takes the constraints round and round.
    fn next_pending(&mut self) -> Option<usize> {
        let (pending, cursor) = (&mut *self.domains.pending, &mut self.progress.cursor);
        for _ in 0..=pending.len() {
            match pending.get_mut(*cursor) {
                Some(0) => *cursor += 1,
                Some(word) => {
                    let list = *cursor * 32 + word.trailing_zeros() as usize;
                    *word &= *word - 1;
                    return Some(list);
                }
                None => *cursor = 0,
            }
        }
        None
    }

    fn propagate(&mut self, context: &mut Context<'_, '_>, list: usize) {
        let Some((head, sites)) = self.domains.table.list(list).split_first_chunk() else { return };
        let (before, mut effort) = (*self.domains.trail_len, 2 + 2 * sites.len());
        let holds = self.domains.apply(head.each_ref().map(number), sites, &mut effort).is_some();
        let (progress, narrowed) =
            (&mut *self.progress, &self.domains.trail[before..*self.domains.trail_len]);
        context.charge(effort + 2 * narrowed.len());
        if progress.guesses == 0 && progress.dead_ends == 0 {
            // Of two values the first is as good as a blank, and so is no news.
            let is_news =
                |values: u32| is_single(values) && (values != 1 || self.domains.table.values > 2);
            let mut sites = narrowed.iter().map(|&[site, _]| site as usize);
            progress.easiest =
                progress.easiest.or_else(|| sites.find(|&site| is_news(self.domains.values[site])));
        }
        if holds {
            return;
        }
        for site in sites {
            if let Some(blame) = self.blame.get_mut(number(site)) {
                *blame = (*blame + 1).min(1 << 24);
            }
        }
        progress.dead_ends = progress.dead_ends.saturating_add(1);
        match self.domains.retract() {
            Some((site, value)) => {
                progress.guesses -= 1;
                self.domains.narrow(site, !value);
            }
            None if progress.stage == Stage::Continuing => self.begin(context, Stage::Correcting),
            None => progress.stage = Stage::Unsolvable,
        }
    }

    fn guess(&mut self, context: &mut Context<'_, '_>) {
        let progress = &mut *self.progress;
        context.charge(self.blame.len() / 2);
        context.tally.nodes += 1;
        if progress.dead_ends > progress.patience {
            progress.patience =
                progress.dead_ends.saturating_add(progress.dead_ends / 4 + FIRST_PATIENCE);
            for _ in 0..core::mem::take(&mut progress.guesses) {
                self.domains.retract();
            }
        }
        let (mut best, mut fewest, mut heaviest) = (None, 1, 0);
        for (site, (&values, &blame)) in self.domains.values.iter().zip(&*self.blame).enumerate() {
            if !is_single(values) && values.count_ones() * heaviest < fewest * blame {
                (best, fewest, heaviest) = (Some((site, values)), values.count_ones(), blame);
            }
        }
        let Some((site, mut values)) = best else { return progress.stage = Stage::Solved };
        for _ in 0..below(context.random, fewest as usize) {
            values &= values - 1;
        }
        progress.guesses += 1;
        self.domains.guess(site, values & values.wrapping_neg());
    }

    /// Erases a value that is not the solution's, or else writes one that is.
    fn next_move(&mut self, context: &mut Context<'_, '_>) -> Option<Move> {
        let (position, game) = (context.engine.position(), *context.engine.game());
        let wanted = |site: usize| 1 + self.domains.values[site].trailing_zeros() as usize;
        let urgency = |site: usize| match position.piece(site) {
            _ if self.domains.table.list(site).is_empty() => 0,
            Some(piece) => 4 * u32::from(piece.number() != wanted(site)),
            None if self.progress.easiest == Some(site) => 3,
            None => 1 + u32::from(wanted(site) > 1),
        };
        let site = (0..self.blame.len()).max_by_key(|&site| urgency(site))?;
        context.charge(self.blame.len());
        context.engine.turn().ok()?;
        let moves = context.engine.moves().iter().filter(|action| action.to() == Some(site));
        let count = self.twins.iter_mut().zip(moves).map(|(twin, &action)| *twin = action).count();
        self.twins[..count].iter().copied().find(|&action| {
            let written =
                context.engine.explore(action).ok().and(context.engine.position().piece(site));
            context.restore(context.root);
            game.kind(action) == MoveKind::Remove
                || written.is_some_and(|it| it.number() == wanted(site))
        })
    }
}
