//! The weighted edit distance between two ludeme trees.
//!
//! This is Zhang's constrained distance: nodes are deleted, inserted and changed, but separate
//! subtrees stay separate. That suits rules, and takes time in the product of the two sizes alone.

use std::collections::HashMap;
use std::ops::Range;

use super::genome::{Gene, hash};

/// Of a larger tree, only so many nodes nearest the root are compared.
const MAX_NODES: usize = 1_200;
/// What is saved by changing a node to one of its family, such as `is Line` to `is Full`, or
/// one value to another.
const FAMILY_SAVING: f32 = 0.25;

/// A tree with its nodes in breadth-first order, so that a node's children are a range.
pub(crate) struct Tree(Vec<Node>);

struct Node {
    feature: u64,
    family: u64,
    /// The cost of deleting it or inserting it.
    weight: f32,
    children: Range<usize>,
}

impl Tree {
    /// The uses of one feature share its `weight`, so that saying a thing ten times is little more
    /// than saying it once.
    pub fn of(root: &Gene, part: usize, weight: impl Fn(u64) -> f32) -> Self {
        let (mut genes, mut nodes) = (vec![(root, "")], Vec::new());
        let mut uses = HashMap::<u64, f32>::new();
        while let Some(&(gene, parent)) = genes.get(nodes.len()) {
            let (first, feature) = (genes.len(), gene.feature(part, parent));
            let children = gene.children.iter().take(MAX_NODES - first);
            genes.extend(children.map(|child| (child, gene.host(parent))));
            *uses.entry(feature).or_default() += 1.0;
            let family = match gene.is_ludeme {
                true => hash(&gene.name.split(' ').next()),
                false => hash(&(parent, &gene.label)),
            };
            nodes.push(Node {
                feature,
                family,
                weight: weight(feature),
                children: first..genes.len(),
            });
        }
        nodes.iter_mut().for_each(|node| node.weight /= uses[&node.feature]);
        Self(nodes)
    }

    /// The cost of the cheapest edit, as a share of deleting one tree and inserting the other.
    pub fn distance(&self, other: &Self) -> f64 {
        let whole: f32 = self.0.iter().chain(&other.0).map(|node| node.weight).sum();
        let distance = f64::from(1.0 - self.most_saved(other) / whole);
        // Sums in another order leave a trace between equal trees.
        if distance < 1e-5 { 0.0 } else { distance }
    }

    /// How much of that whole the best edit saves, by keeping or changing nodes.
    fn most_saved(&self, other: &Self) -> f32 {
        let width = other.0.len();
        // For each pair of nodes: between their subtrees, and between the forests beneath them.
        let mut trees = vec![0_f32; self.0.len() * width];
        let mut forests = trees.clone();
        let mut aligned = Vec::new();
        for (i, ours) in self.0.iter().enumerate().rev() {
            for (j, theirs) in other.0.iter().enumerate().rev() {
                aligned.clear();
                aligned.resize(theirs.children.len() + 1, 0_f32);
                for child in ours.children.clone() {
                    let mut diagonal = 0.0;
                    for (column, saved) in
                        trees[child * width..][theirs.children.clone()].iter().enumerate()
                    {
                        let best = (diagonal + saved).max(aligned[column]).max(aligned[column + 1]);
                        diagonal = std::mem::replace(&mut aligned[column + 1], best);
                    }
                }
                let mut forest = aligned[theirs.children.len()];
                let mut tree = 0_f32;
                // Or one of the two goes, with all but one of its children.
                let ours_gone = ours.children.clone().map(|child| child * width + j);
                for pair in ours_gone.chain(theirs.children.clone().map(|child| i * width + child))
                {
                    (tree, forest) = (tree.max(trees[pair]), forest.max(forests[pair]));
                }
                forests[i * width + j] = forest;
                trees[i * width + j] = tree.max(forest + ours.saving(theirs));
            }
        }
        trees[0]
    }
}

impl Node {
    fn saving(&self, other: &Self) -> f32 {
        match (self.feature == other.feature, self.family == other.family) {
            (true, _) => self.weight + other.weight,
            (_, true) => FAMILY_SAVING * (self.weight + other.weight),
            _ => 0.0,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn gene<const N: usize>(name: &str, children: [Gene; N]) -> Gene {
        Gene { name: name.into(), is_ludeme: true, label: String::new(), children: children.into() }
    }

    #[test]
    fn each_edit_costs_the_weight_that_it_touches() {
        let leaf = |name| gene(name, []);
        let tree = |root: &Gene| Tree::of(root, 0, |_| 1.0);
        let base = tree(&gene("if", [leaf("is Line"), leaf("result")]));
        for (other, cost, whole) in [
            (gene("if", [leaf("is Line"), leaf("result")]), 0.0, 6.0),
            (gene("if", [leaf("is Line")]), 1.0, 5.0),
            (gene("if", [gene("not", [leaf("is Line")]), leaf("result")]), 1.0, 7.0),
            (gene("if", [gene("and", [leaf("is Line"), leaf("result")])]), 1.0, 7.0),
            (gene("if", [leaf("is Full"), leaf("result")]), 1.5, 6.0),
            (gene("if", [leaf("no Moves"), leaf("result")]), 2.0, 6.0),
            (gene("if", [leaf("result"), leaf("is Line")]), 2.0, 6.0),
            (leaf("sow"), 4.0, 4.0),
        ] {
            let tree = tree(&other);
            assert!((base.distance(&tree) - cost / whole).abs() < 1e-6, "{other:?}");
            assert_eq!(base.distance(&tree), tree.distance(&base));
        }
    }
}
