//! What an experiment compares.

use std::fmt;

use pocketlud_agents::{AgentKind, Settings};
use pocketlud_engine::Game;
use pocketlud_tables::{Search, Term};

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
}

impl Candidate {
    pub(super) fn alpha_beta(terms: Terms) -> Self {
        Self { search: Search::AlphaBeta, terms }
    }

    /// Only alpha-beta takes the trained terms.
    pub(super) fn trained(search: Search, terms: &Terms) -> Self {
        Self {
            search,
            terms: if search == Search::AlphaBeta { terms.clone() } else { Terms::new() },
        }
    }

    pub(super) fn settings(&self, game: &Game<'_>) -> Settings {
        Settings::untrained(self.search.into(), game).with_terms(&self.terms)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}", AgentKind::from(self.search))?;
        self.terms.iter().try_for_each(|(term, weight)| write!(formatter, " {term:?}={weight}"))
    }
}
