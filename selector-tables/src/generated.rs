//! Written by `pocketlud tables` from 6695 rounds of matches in 360 games. Do not edit.

#[allow(unused_imports, reason = "the tree may ask about no concept")]
use pocketlud_engine::Concept;

use crate::selector::Node;
use crate::*;

pub(crate) static TREE: &[Node] = &[
    Node::Split(Feature::Has(Concept::HexTiling), 0, 6),
        Node::Split(Feature::TypicalPlies, 6, 5),
            Node::Split(Feature::BoardSites, 9, 4),
                Node::Leaf(Search::AlphaBeta),
                Node::Leaf(Search::Mast),
            Node::Leaf(Search::AlphaBeta),
        Node::Split(Feature::Has(Concept::Remove), 0, 14),
            Node::Split(Feature::Has(Concept::Place), 0, 9),
                Node::Leaf(Search::AlphaBeta),
                Node::Split(Feature::Has(Concept::LookAhead), 0, 11),
                    Node::Leaf(Search::Grave),
                    Node::Split(Feature::TypicalPlies, 106, 13),
                        Node::Leaf(Search::AlphaBeta),
                        Node::Leaf(Search::Grave),
            Node::Split(Feature::Has(Concept::Blocked), 0, 16),
                Node::Leaf(Search::AlphaBeta),
                Node::Split(Feature::Has(Concept::LookAhead), 0, 18),
                    Node::Leaf(Search::Grave),
                    Node::Leaf(Search::AlphaBeta),
];

pub(crate) static TERMS: &[(Goal, &[(Term, i16)])] = &[
    (Goal::Connection, &[(Term::SideProximity, 100), (Term::OwnRegions, -25)]),
];
