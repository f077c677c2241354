//! The agents, by name.

use core::fmt;
use core::str::FromStr;

use pocketlud_tables::Search;

use crate::Error;

/// A way of choosing moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum AgentKind {
    /// Any legal move, each as likely as another.
    Random,
    /// Iterative-deepening alpha-beta, with a heuristic.
    AlphaBeta,
    /// Monte-Carlo tree search with uniformly random playouts.
    Uct,
    /// UCT whose playouts prefer moves that have done well anywhere.
    Mast,
    /// Tree search that judges a move also by how it did later in the same line.
    Grave,
    /// UCT that leans towards the moves nearest to a proof.
    PnMcts,
    /// Whichever search suits the game's concepts.
    Portfolio,
    /// Deduction or planning, for a puzzle. In any other game it is the portfolio.
    Solver,
}

impl AgentKind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::AlphaBeta,
        Self::Uct,
        Self::Mast,
        Self::Grave,
        Self::PnMcts,
        Self::Portfolio,
        Self::Solver,
    ];

    /// The name that the command line takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Random => "random",
            Self::AlphaBeta => "alpha-beta",
            Self::Uct => "uct",
            Self::Mast => "mast",
            Self::Grave => "grave",
            Self::PnMcts => "pn-mcts",
            Self::Portfolio => "portfolio",
            Self::Solver => "solver",
        }
    }
}

impl From<Search> for AgentKind {
    fn from(search: Search) -> Self {
        match search {
            Search::AlphaBeta => Self::AlphaBeta,
            Search::Uct => Self::Uct,
            Search::Mast => Self::Mast,
            Search::Grave => Self::Grave,
            Search::PnMcts => Self::PnMcts,
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for AgentKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::ALL.iter().copied().find(|kind| kind.name() == name).ok_or(Error::UnknownAgent)
    }
}
