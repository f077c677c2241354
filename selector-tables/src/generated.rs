//! Written by `pocketlud tables` from 976 rounds of matches in 43 games. Do not edit.

#[allow(unused_imports, reason = "the tree may ask about no concept")]
use pocketlud_engine::Concept;

use crate::selector::Node;
use crate::*;

pub(crate) static TREE: &[Node] = &[
    Node::Split(Feature::Has(Concept::Connection), 0, 2),
        Node::Leaf(Search::AlphaBeta),
        Node::Leaf(Search::Grave),
];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[
    (Goal::Blockade, &[(Term::CentreProximity, -25), (Term::OwnRegions, -100)]),
    (Goal::Connection, &[(Term::SideProximity, 100)]),
];
