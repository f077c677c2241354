//! Untrained tables: alpha-beta for every game, with the terms that its rules suggest.

use crate::selector::Node;
use crate::{Goal, Search, Term};

pub(crate) static TREE: &[Node] = &[Node::Leaf(Search::AlphaBeta)];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[];
