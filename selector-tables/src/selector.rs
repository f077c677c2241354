//! Walking the decision tree.

use pocketlud_engine::{Concept, Game};

use crate::generated::TREE;
use crate::{Configuration, Feature, Outlook, Search};

/// A node of the tree, which is stored in pre-order.
#[allow(dead_code, reason = "a trained tree may be a single leaf")]
pub(crate) enum Node {
    /// The next node follows if the feature is at most this value, or else the node of this index.
    Split(Feature, u16, u16),
    Leaf(Configuration),
}

/// The trained tree has seen only games whose ludemes suggest a heuristic. Where the rules are logic
/// that is a guess. Alpha-beta gets it if it has foretold how random games end, or if they all end alike.
/// Where moves are made at once, only a tree search keeps a seat from answering what it cannot see.
static FOR_LOGIC: &[Node] = &[
    Node::Split(Feature::Has(Concept::Simultaneous), 0, 8),
    Node::Split(Feature::Has(Concept::TwoPlayers), 0, 3),
    Node::Leaf(Configuration::plain(Search::Mast)),
    Node::Split(Feature::Upsets, 0, 5),
    Node::Leaf(Configuration::plain(Search::AlphaBeta)),
    Node::Split(Feature::Foresight, 59, 7),
    Node::Leaf(Configuration::plain(Search::Mast)),
    Node::Leaf(Configuration::plain(Search::AlphaBeta)),
    Node::Leaf(Configuration::plain(Search::Uct)),
];

/// The configuration that did best in games like `game`.
pub fn configuration_for(game: &Game<'_>, outlook: Outlook) -> Configuration {
    walk(if game.is_logic() { FOR_LOGIC } else { TREE }, |feature| feature.of(game, outlook))
}

fn walk(tree: &[Node], value_of: impl Fn(Feature) -> usize) -> Configuration {
    let mut index = 0;
    loop {
        index = match tree[index] {
            Node::Split(feature, most, _) if value_of(feature) <= most.into() => index + 1,
            Node::Split(_, _, otherwise) => otherwise.into(),
            Node::Leaf(configuration) => return configuration,
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::generated::TERMS;

    #[test]
    fn a_value_on_the_threshold_takes_the_first_branch() {
        let [low, high] = [Search::AlphaBeta, Search::Grave].map(Configuration::plain);
        let tree = [Node::Split(Feature::TypicalMoves, 30, 2), Node::Leaf(low), Node::Leaf(high)];
        assert_eq!(walk(&tree, |_| 30), low);
        assert_eq!(walk(&tree, |_| 31), high);
    }

    #[test]
    fn every_walk_of_the_shipped_tree_ends_at_a_leaf() {
        for (index, node) in TREE.iter().enumerate() {
            if let Node::Split(_, _, otherwise) = *node {
                assert!((index + 2..TREE.len()).contains(&otherwise.into()));
            }
        }
        assert!(matches!(TREE.last(), Some(Node::Leaf(_))));
    }

    #[test]
    fn the_tables_take_at_most_32_kb() {
        let terms: usize = TERMS.iter().map(|(_, terms)| size_of_val(*terms)).sum();
        assert!(size_of_val(TREE) + size_of_val(TERMS) + terms <= 32 << 10);
    }
}
