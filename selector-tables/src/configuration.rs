//! What the selector picks: a search, and how it is set up.

use crate::Term;

/// A search that the selector can pick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Search {
    /// Alpha-beta.
    AlphaBeta,
    /// UCT.
    Uct,
    /// MAST.
    Mast,
    /// GRAVE.
    Grave,
    /// PN-MCTS.
    PnMcts,
}

/// A whole way to play a game that was never learnt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// The search.
    pub search: Search,
    /// Whether alpha-beta prunes and extends, by the methods that suit the rules.
    pub is_selective: bool,
    /// The plies after which a playout is left to the heuristic.
    pub cut_off: Option<u16>,
    /// Weights, in percent, that replace those which the rules suggest.
    pub terms: &'static [(Term, i16)],
}

impl Configuration {
    /// The search as it is by its own name.
    pub const fn plain(search: Search) -> Self {
        Self { search, is_selective: false, cut_off: None, terms: &[] }
    }

    /// The same, with a selective alpha-beta.
    pub const fn selective(self) -> Self {
        Self { is_selective: true, ..self }
    }

    /// The same, with playouts of at most so many plies.
    pub const fn cut_off(self, plies: u16) -> Self {
        Self { cut_off: Some(plies), ..self }
    }

    /// The same, with these weights.
    pub const fn with_terms(self, terms: &'static [(Term, i16)]) -> Self {
        Self { terms, ..self }
    }
}
