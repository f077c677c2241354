//! Written by `pocketlud tables` from 7444 rounds of matches in 360 games. Do not edit.

#[allow(unused_imports, reason = "the tree may ask about no concept")]
use pocketlud_engine::Concept;

use crate::selector::Node;
use crate::*;

pub(crate) static TREE: &[Node] = &[
    Node::Split(Feature::Has(Concept::HexTiling), 0, 4),
        Node::Split(Feature::TypicalPlies, 6, 3),
            Node::Leaf(Search::Mast),
            Node::Leaf(Search::AlphaBeta),
        Node::Split(Feature::Has(Concept::Remove), 0, 6),
            Node::Leaf(Search::Grave),
            Node::Leaf(Search::AlphaBeta),
];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[
    (Goal::Connection, &[(Term::SideProximity, 100), (Term::OwnRegions, -25)]),
];
