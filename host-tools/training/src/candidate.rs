//! What an experiment compares.

use std::fmt;

use pocketlud_agents::heuristic_data::{HeuristicData, PLAIN_WEIGHTS};
use pocketlud_agents::{AgentKind, DEVICE_WORK_PER_MS, Profile, Settings, TimeStrategy};
use pocketlud_engine::Game;
use pocketlud_tables::{Search, Term};

use pocketlud_arena::kilothon::OPPONENT_MOVES;
use pocketlud_arena::{Entrant, Pace};

/// The searches that the selector picks among. A tie goes to the earlier.
pub(super) const SEARCHES: [Search; 5] =
    [Search::AlphaBeta, Search::Uct, Search::Mast, Search::Grave, Search::PnMcts];

/// Terms with their weights, in percent.
pub(super) type Terms = Vec<(Term, i16)>;

/// A search, with terms that replace those of the heuristic that the rules suggest.
///
/// Its name holds all of that, so results with one heuristic are never taken for another's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Candidate {
    pub(super) search: Search,
    pub(super) terms: Terms,
    pub(super) ablation: Option<Ablation>,
}

/// A way in which a candidate differs from the agent that ships.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ablation {
    /// It counts material and score alone.
    Plain,
    /// It spends its clock by another strategy.
    Time(TimeStrategy),
    /// It spends its clock as the Kilothon's opponent does: evenly on its first moves.
    Flat,
}

impl Candidate {
    pub(super) fn alpha_beta(terms: Terms) -> Self {
        Self { search: Search::AlphaBeta, terms, ablation: None }
    }

    /// Only alpha-beta takes the trained terms.
    pub(super) fn trained(search: Search, terms: &Terms) -> Self {
        let terms = if search == Search::AlphaBeta { terms.clone() } else { Terms::new() };
        Self { search, terms, ablation: None }
    }

    /// Whether its terms change anything in `game`.
    pub(super) fn has_effect(&self, game: &Game<'_>) -> bool {
        let data = HeuristicData::of(game);
        self.terms.iter().any(|&(term, weight)| {
            data.measures(term, game) && data.weights[term as usize] != weight
        })
    }

    /// With the device's memory, and so much of training's time for the whole game.
    pub(super) fn enter(&self, game: &Game<'_>, clock_ms: u32) -> Entrant<'static> {
        /// Stored results count for this much work, however fast the handheld is.
        const WORK_PER_MS: u32 = 1_650;
        let clock_ms = clock_ms * WORK_PER_MS / DEVICE_WORK_PER_MS;
        let mut settings =
            Settings::untrained(self.search.into(), game).with_terms(game, &self.terms);
        let mut pace = Pace::WholeGame(clock_ms, TimeStrategy::default());
        match self.ablation {
            None => {}
            Some(Ablation::Plain) => settings.weights = PLAIN_WEIGHTS,
            Some(Ablation::Time(strategy)) => pace = Pace::WholeGame(clock_ms, strategy),
            Some(Ablation::Flat) => pace = Pace::UntilSpent(clock_ms, clock_ms / OPPONENT_MOVES),
        }
        Entrant::new(settings, Profile::Device, pace)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", AgentKind::from(self.search))?;
        self.terms.iter().try_for_each(|(term, weight)| write!(formatter, " {term:?}={weight}"))?;
        match self.ablation {
            None => Ok(()),
            Some(Ablation::Plain) => formatter.write_str(" plain"),
            Some(Ablation::Time(strategy)) => write!(formatter, " {strategy}"),
            Some(Ablation::Flat) => formatter.write_str(" flat"),
        }
    }
}
