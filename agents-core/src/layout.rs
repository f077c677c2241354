//! Where the parts of an agent lie in its arena.

use core::mem::take;

use pocketlud_engine::Game;

use crate::search::Search;
use crate::shares::roomy_engine;
use crate::{AgentKind, Error, Settings};

/// The words of each part.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) workers: usize,
    pub(crate) position: usize,
    /// For each worker but the first.
    engine: usize,
    /// For each worker, like the search's.
    heuristic: usize,
    /// For the searches and their table together, until the table has its share.
    pub(crate) searches: usize,
    table: usize,
}

/// An arena, cut up.
pub(crate) struct Parts<'a> {
    pub(crate) root: &'a mut [u32],
    /// The position that the caller's engine had reached when the last slice ended.
    pub(crate) put_aside: &'a mut [u32],
    pub(crate) table: &'a mut [u32],
    pub(crate) workers: &'a mut [u32],
}

impl Layout {
    /// Has as many of the settings' workers as `arena` words hold without starving the search.
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        heuristic: usize,
        arena: usize,
    ) -> Result<Self, Error> {
        let (position, search) = (game.position_words(), Search::min_words(settings, game));
        let engine = roomy_engine(game).min(arena / 8).max(game.engine_words());
        let fixed =
            |workers| 2 * position + workers * (position + heuristic) + (workers - 1) * engine;
        let least = fixed(1) + search;
        if arena < least {
            return Err(Error::ArenaTooSmall(least));
        }
        let is_alone = settings.keeps_leaf || settings.kind == AgentKind::Solver;
        let wanted = if is_alone { 1 } else { settings.workers.into() };
        let fits = |&workers: &usize| fixed(workers) + workers * 2 * search <= arena;
        let workers = (2..=wanted.min(crate::MAX_WORKERS)).rfind(fits).unwrap_or(1);
        Ok(Self {
            workers,
            position,
            engine,
            heuristic,
            searches: arena - fixed(workers),
            table: 0,
        })
    }

    pub(crate) fn with_table(self, table: usize) -> Self {
        Self { table, searches: self.searches - table, ..self }
    }

    pub(crate) fn cut<'a>(&self, arena: &'a mut [u32]) -> Parts<'a> {
        let (root, rest) = arena.split_at_mut(self.position);
        let (put_aside, rest) = rest.split_at_mut(self.position);
        let (table, workers) = rest.split_at_mut(self.table);
        Parts { root, put_aside, table, workers }
    }

    /// For each worker, the memory of its engine and all its other memory.
    pub(crate) fn of_workers<'a>(
        &self,
        mut words: &'a mut [u32],
    ) -> impl Iterator<Item = (&'a mut [u32], &'a mut [u32])> + use<'a> {
        let (engine, own) = (self.engine, self.search_start() + self.searches / self.workers);
        (0..self.workers).map(move |worker| {
            let (engine, rest) = take(&mut words).split_at_mut(engine * worker.min(1));
            let memory;
            (memory, words) = rest.split_at_mut(own);
            (engine, memory)
        })
    }

    /// Where the search's part of a worker's memory starts, after its root and its evaluator's.
    pub(crate) fn search_start(&self) -> usize {
        self.position + self.heuristic
    }
}
