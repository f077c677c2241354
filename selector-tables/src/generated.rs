//! Written by `pocketlud tables` from 15530 rounds of matches in 998 games. Do not edit.

#[allow(unused_imports, reason = "the tree may ask about no concept")]
use pocketlud_engine::Concept;

use crate::selector::Node;
use crate::*;

pub(crate) static TREE: &[Node] = &[
    Node::Split(Feature::Has(Concept::Connection), 0, 2),
        Node::Leaf(Configuration::plain(Search::AlphaBeta)),
        Node::Leaf(Configuration::plain(Search::Grave)),
];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[
    (Goal::Connection, &[(Term::SideProximity, 100), (Term::OwnRegions, -25)]),
];
