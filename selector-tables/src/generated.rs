//! Written by `pocketlud tables` from 11478 rounds of matches in 995 games. Do not edit.

#[allow(unused_imports, reason = "the tree may ask about no concept")]
use pocketlud_engine::Concept;

use crate::selector::Node;
use crate::*;

pub(crate) static TREE: &[Node] = &[
    Node::Split(Feature::Has(Concept::Connection), 0, 4),
        Node::Split(Feature::Has(Concept::Swap), 0, 3),
            Node::Leaf(Configuration::plain(Search::AlphaBeta)),
            Node::Leaf(Configuration::plain(Search::Grave)),
        Node::Split(Feature::Upsets, 3, 6),
            Node::Leaf(Configuration::plain(Search::AlphaBeta)),
            Node::Leaf(Configuration::plain(Search::Grave)),
];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[
    (Goal::Connection, &[(Term::SideProximity, 100), (Term::OwnRegions, -25)]),
];
