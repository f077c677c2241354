//! The searches behind one front.

use pocketlud_engine::Game;

use crate::alpha_beta::AlphaBeta;
use crate::arena::Arena;
use crate::context::Context;
use crate::monte_carlo::{MonteCarlo, Policy};
use crate::{AgentKind, Settings};

pub(crate) enum Search {
    /// The move that every search starts with is already a random one.
    Random,
    AlphaBeta(AlphaBeta),
    MonteCarlo(MonteCarlo),
}

impl Search {
    /// The least memory in which any search can run.
    pub(crate) fn min_words(settings: &Settings, game: &Game<'_>) -> usize {
        2048 + 8 * game.position_words() + AlphaBeta::leaf_words(settings, game)
    }

    pub(crate) fn new(settings: &Settings, game: &Game<'_>, memory: &mut [u32]) -> Self {
        let policy = match settings.kind {
            AgentKind::Random => return Self::Random,
            AgentKind::AlphaBeta | AgentKind::Portfolio => {
                return Self::AlphaBeta(AlphaBeta::new(settings, game, memory));
            }
            AgentKind::Uct => Policy::Uct,
            AgentKind::Mast => Policy::Mast,
            AgentKind::Grave => Policy::Grave,
            AgentKind::PnMcts => Policy::ProofNumbers,
        };
        Self::MonteCarlo(MonteCarlo::new(policy, memory))
    }

    /// The engine is at the root, with its moves listed.
    pub(crate) fn start(&mut self, context: &mut Context<'_, '_>, memory: Arena<'_>) {
        match self {
            Self::Random => context.tally.is_settled = true,
            Self::AlphaBeta(search) => search.attach(memory).start(context),
            Self::MonteCarlo(search) => search.attach(memory).start(context),
        }
    }

    /// The engine is where the last slice left it. `work` ends the search if `is_last`.
    pub(crate) fn advance(
        &mut self,
        context: &mut Context<'_, '_>,
        memory: Arena<'_>,
        work: u32,
        is_last: bool,
    ) {
        match self {
            Self::Random => {}
            Self::AlphaBeta(search) => {
                let mut search = search.attach(memory);
                context.run(work, |context| search.step(context));
            }
            Self::MonteCarlo(search) => {
                let mut search = search.attach(memory);
                context.run(work, |context| search.step(context));
                if is_last || context.tally.is_settled {
                    search.conclude(context);
                }
            }
        }
    }
}
