//! The searches behind one front.

use pocketlud_engine::{Engine, Game};

use crate::alpha_beta::AlphaBeta;
use crate::arena::Arena;
use crate::context::Context;
use crate::monte_carlo::{MonteCarlo, Policy, name_best};
use crate::solver::Solver;
use crate::split::{MAX_WORKERS, Split};
use crate::worker::Worker;
use crate::{AgentKind, Settings};

/// One worker's search.
#[derive(Clone)]
pub(crate) enum Search {
    /// The move that every search starts with is already a random one.
    Random,
    AlphaBeta(AlphaBeta),
    MonteCarlo(MonteCarlo),
    Solver(Solver),
}

impl Search {
    /// The least memory in which any search can run.
    pub(crate) fn min_words(settings: &Settings, game: &Game<'_>) -> usize {
        2048 + 8 * game.position_words() + AlphaBeta::leaf_words(settings, game)
    }

    /// Divides so many `words` among the workers, and gives the words of a table that they share.
    pub(crate) fn new(
        settings: &Settings,
        game: &Game<'_>,
        split: Split,
        words: usize,
    ) -> (Self, usize) {
        let policy = match settings.kind {
            AgentKind::Random => return (Self::Random, 0),
            AgentKind::AlphaBeta | AgentKind::Portfolio => {
                let (search, table) = AlphaBeta::new(settings, game, split, words);
                return (Self::AlphaBeta(search), table);
            }
            AgentKind::Solver => return (Self::Solver(Solver::new(game, words)), 0),
            AgentKind::Uct => Policy::Uct,
            AgentKind::Mast => Policy::Mast,
            AgentKind::Grave => Policy::Grave,
            AgentKind::PnMcts => Policy::ProofNumbers,
        };
        (
            Self::MonteCarlo(MonteCarlo::new(
                policy,
                settings.playout_plies,
                words / split.workers,
            )),
            0,
        )
    }

    /// Zeroes the part of a worker's memory that is read before it is written.
    pub(crate) fn clear(&self, memory: &mut [u32]) {
        match self {
            Self::Random | Self::Solver(_) => {}
            Self::AlphaBeta(_) => memory.fill(0),
            Self::MonteCarlo(search) => memory[..search.record_words()].fill(0),
        }
    }

    /// The engine is at the root, and the first worker's has its moves listed.
    pub(crate) fn start(
        &mut self,
        context: &mut Context<'_, '_>,
        table: &[u32],
        memory: Arena<'_>,
    ) {
        match self {
            Self::Random => context.tally.is_settled = true,
            Self::AlphaBeta(search) => search.attach(table, memory).start(context),
            Self::MonteCarlo(search) => search.attach(memory).start(context),
            Self::Solver(solver) => solver.run(context, memory, None),
        }
    }

    /// Goes on from where the engine was left, until the tally has so much `work`.
    pub(crate) fn advance(
        &mut self,
        context: &mut Context<'_, '_>,
        table: &[u32],
        memory: Arena<'_>,
        work: u64,
    ) {
        match self {
            Self::Random => {}
            Self::AlphaBeta(search) => search.attach(table, memory).advance(context, work),
            Self::MonteCarlo(search) => search.attach(memory).advance(context, work),
            Self::Solver(solver) => solver.run(context, memory, Some(work)),
        }
    }
}

/// Lets workers, each with its search's memory, share what they have found.
pub(crate) fn meet<'a>(
    workers: impl Iterator<Item = (&'a mut Worker, Arena<'a>)>,
    table: &mut [u32],
) {
    let mut team = heapless::Vec::<_, MAX_WORKERS>::new();
    team.extend(workers.filter_map(|(worker, memory)| match &mut worker.search {
        Search::AlphaBeta(search) => Some((search.attach(&[], memory), &mut worker.tally)),
        _ => None,
    }));
    // The first worker learns last, so that it has the best move of all.
    for learner in (0..team.len()).rev() {
        for teacher in 0..team.len() {
            if let Ok([(search, tally), (other, theirs)]) =
                team.get_disjoint_mut([learner, teacher])
            {
                search.learn_from(other, (tally, theirs), learner < teacher);
            }
        }
    }
    team.iter_mut().for_each(|(search, _)| search.publish(table));
}

/// Gives the first worker the best move of all trees. The engine is at the root.
pub(crate) fn conclude<'a>(
    workers: impl Iterator<Item = (&'a mut Worker, Arena<'a>)>,
    engine: &mut Engine<'_>,
    root: &[u32],
) {
    let (mut trees, mut first) = (heapless::Vec::<_, MAX_WORKERS>::new(), None);
    for (worker, memory) in workers {
        if let Search::MonteCarlo(search) = &mut worker.search {
            trees.extend([search.attach(memory)]);
            first.get_or_insert(&mut worker.tally);
        }
    }
    if let Some(tally) = first {
        name_best(&mut trees, (engine, root), tally);
    }
}
