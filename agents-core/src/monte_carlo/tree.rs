//! The pool of nodes, which recycles them when it is full.

use core::ops::{Index, IndexMut};

use super::node::{Link, NONE, Node};

/// The most nodes on a line from the root.
pub(super) const MAX_DEPTH: usize = 64;

/// The tree between slices.
#[derive(Clone, Copy)]
pub(super) struct Links {
    pub(super) root: Link,
    /// A list of siblings that are free, with all that is beneath them.
    free: Link,
    /// The first node that was never used.
    fresh: Link,
}

impl Links {
    pub(super) const EMPTY: Self = Self { root: NONE, free: NONE, fresh: 1 };
}

pub(super) struct Tree<'a> {
    pub(super) links: &'a mut Links,
    pub(super) nodes: &'a mut [Node],
}

impl Tree<'_> {
    /// Drops every node, for a root with this key.
    pub(super) fn reset(&mut self, key: u64) {
        *self.links = Links { root: 1, fresh: 2, ..Links::EMPTY };
        self[1] = Node::new(0, key, NONE);
    }

    #[inline]
    pub(super) fn children(&self, parent: Link) -> impl Iterator<Item = (Link, &Node)> {
        let mut next = self[parent].child();
        core::iter::from_fn(move || {
            let link = Some(next).filter(|&link| link != NONE)?;
            next = self[link].sibling();
            Some((link, &self[link]))
        })
    }

    #[inline]
    pub(super) fn child_at(&self, parent: Link, edge: u16) -> Option<Link> {
        self.children(parent).find(|(_, child)| child.edge == edge).map(|(link, _)| link)
    }

    #[inline]
    pub(super) fn is_full(&self) -> bool {
        self.links.free == NONE && self.links.fresh as usize == self.nodes.len()
    }

    pub(super) fn add_child(&mut self, parent: Link, edge: u16, key: u64) -> Option<Link> {
        if self.is_full() {
            return None;
        }
        let mut link = self.links.free;
        if link == NONE {
            link = self.links.fresh;
            self.links.fresh += 1;
        } else {
            self.links.free = self[link].sibling();
            self.free_children(link);
        }
        self[link] = Node::new(edge, key, self[parent].child());
        self[parent].set_child(link);
        Some(link)
    }

    /// Their own children follow as each is reused, so a subtree is freed without being walked.
    fn free_children(&mut self, parent: Link) {
        if let Some((last, _)) = self.children(parent).last() {
            let free = self.links.free;
            self[last].set_sibling(free);
            self.links.free = self[parent].child();
            self[parent].set_child(NONE);
        }
    }

    /// Makes the most visited node with this key the root, if one has `least_visits`.
    pub(super) fn move_root(&mut self, key: u32, mut least_visits: u32) -> bool {
        let mut found = NONE;
        self.walk(|tree, link| {
            let node = &tree[link];
            if node.visits >= least_visits && node.key() == key {
                (found, least_visits) = (link, node.visits + 1);
            }
            node.visits >= least_visits
        });
        let old = self.links.root;
        if found != NONE && found != old {
            // The old root's place takes the node that is kept, and the rest goes.
            let mut kept = self[found];
            kept.set_sibling(NONE);
            self[found].set_child(NONE);
            self.free_children(old);
            self[old] = kept;
        }
        found != NONE
    }

    /// Frees what lies beneath the least visited nodes, and gives how many nodes that is.
    ///
    /// That is a third of the pool or more, unless the root's children take the rest, so the cost
    /// of the walk is constant for each new node.
    pub(super) fn prune(&mut self) -> usize {
        let root = self.links.root;
        let class = |node: &Node| node.visits.max(1).ilog2() as usize;
        let mut children_by_class = [0; 32];
        self.walk(|tree, link| {
            if link != root && tree[link].child() != NONE {
                children_by_class[class(&tree[link])] += tree.children(link).count();
            }
            true
        });
        let (mut freed, mut classes) = (0, 0);
        while freed < self.nodes.len() / 3 && classes < children_by_class.len() {
            freed += children_by_class[classes];
            classes += 1;
        }
        self.walk(|tree, link| {
            if link != root && class(&tree[link]) < classes {
                tree.free_children(link);
            }
            true
        });
        freed
    }

    /// Visits the nodes in pre-order, going beneath those for which `visit` says so.
    fn walk(&mut self, mut visit: impl FnMut(&mut Self, Link) -> bool) {
        let mut next_at = [NONE; MAX_DEPTH + 1];
        let mut depth = 0;
        next_at[0] = self.links.root;
        while depth > 0 || next_at[0] != NONE {
            let link = next_at[depth];
            if link == NONE {
                depth -= 1;
                continue;
            }
            next_at[depth] = self[link].sibling();
            if visit(self, link) && depth < MAX_DEPTH {
                depth += 1;
                next_at[depth] = self[link].child();
            }
        }
    }
}

impl Index<Link> for Tree<'_> {
    type Output = Node;

    #[inline]
    fn index(&self, link: Link) -> &Node {
        &self.nodes[link as usize]
    }
}

impl IndexMut<Link> for Tree<'_> {
    #[inline]
    fn index_mut(&mut self, link: Link) -> &mut Node {
        &mut self.nodes[link as usize]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::scramble;

    const POOL: usize = 300;

    /// Visits a line of a ternary tree, and adds a node at its end.
    fn grow(tree: &mut Tree<'_>, serial: u32) {
        let (mut link, mut choices) = (tree.links.root, scramble(serial));
        loop {
            tree[link].visits += 1;
            let edge = (choices % 3) as u16;
            choices /= 3;
            let child = tree.children(link).find(|(_, child)| child.edge == edge);
            let Some((child, _)) = child else {
                let new = tree.add_child(link, edge, u64::from(serial) << 8).unwrap();
                return tree[new].visits = 1;
            };
            link = child;
        }
    }

    fn size(tree: &mut Tree<'_>) -> usize {
        let mut size = 0;
        tree.walk(|_, _| {
            size += 1;
            true
        });
        size
    }

    #[test]
    fn pruning_is_rare_and_loses_no_node() {
        let (mut links, mut nodes) = (Links::EMPTY, [Node::new(0, 0, NONE); POOL]);
        let mut tree = Tree { links: &mut links, nodes: &mut nodes };
        tree.reset(0);
        for serial in 1..30_000 {
            if tree.is_full() {
                assert_eq!(size(&mut tree), POOL - 1);
                let freed = tree.prune();
                assert!(freed >= POOL / 3);
                assert_eq!(size(&mut tree), POOL - 1 - freed);
            }
            grow(&mut tree, serial);
        }
        let visits: u32 = tree.children(tree.links.root).map(|(_, child)| child.visits).sum();
        assert_eq!(visits, 29_999);
    }

    #[test]
    fn a_new_root_keeps_its_subtree_and_frees_the_rest() {
        let (mut links, mut nodes) = (Links::EMPTY, [Node::new(0, 0, NONE); POOL]);
        let mut tree = Tree { links: &mut links, nodes: &mut nodes };
        tree.reset(0);
        (1..200).for_each(|serial| grow(&mut tree, serial));
        let visits = tree[2].visits;
        assert!(!tree.move_root(12_345, 1));
        assert!(tree.move_root(1, 1));
        assert_eq!(tree[tree.links.root].visits, visits);
        assert_eq!(size(&mut tree), visits as usize);
        (visits..POOL as u32 - 1).for_each(|serial| grow(&mut tree, 1_000 + serial));
        assert!(tree.is_full());
    }
}
