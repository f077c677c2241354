//! Places in a ludeme tree, and how like a hole's place another is.

use std::collections::BTreeSet;

use pocketlud_language::Node;

use crate::kinship::genome::{named, only_joins};

/// How many ludemes above a place are compared, and how far down from each.
const LEVELS: usize = 3;
const DEPTH: usize = 4;
/// The logarithm of the odds that equal neighbours give, and equal surroundings at the first level.
const NEIGHBOURS: f64 = 3.0;
const SURROUNDINGS: f64 = 3.0;

/// Some arguments of one ludeme, or some items of one list.
pub(super) struct Site<'a> {
    pub nodes: Vec<&'a Node>,
    /// From the game down to the ludeme or list that holds them.
    path: Vec<&'a Node>,
}

/// What is around a [`Site`].
pub(super) struct Setting {
    /// The ludemes above it that do more than join, the nearest first, each with what else it holds.
    hosts: Vec<(String, BTreeSet<String>)>,
    neighbours: BTreeSet<String>,
    /// Its place among the arguments, where their order matters.
    index: Option<usize>,
    pub label: Option<String>,
    pub is_in_list: bool,
    /// The text of what stands beside it, which is no use twice.
    pub beside: Vec<String>,
}

impl<'a> Site<'a> {
    /// The first place of this word.
    pub fn of_word(game: &'a Node, word: &str) -> Option<Self> {
        let mut found = None;
        walk(game, &mut Vec::new(), &mut |path| {
            let node =
                path[path.len() - 1].children().iter().find(|node| node.word() == Some(word));
            if let (None, Some(node)) = (&found, node) {
                found = Some(Self { nodes: vec![node], path: path.to_vec() });
            }
        });
        found
    }

    /// What in `game` serves the same ludeme as the hole does: each argument alone, and together
    /// all those that the hole's neighbours lack.
    pub fn all_like(game: &'a Node, hole: &Setting) -> Vec<Self> {
        let mut sites = Vec::new();
        walk(game, &mut Vec::new(), &mut |path| {
            if hosts(path).next().map(|host| named(host).0).as_ref()
                != hole.hosts.first().map(|host| &host.0)
            {
                return;
            }
            let arguments = named(path[path.len() - 1]).1.iter();
            let arguments = arguments
                .filter(|node| hole.label.is_none() || node.label() == hole.label.as_deref());
            let lacking = Vec::from_iter(
                arguments.clone().filter(|node| !hole.neighbours.contains(&key(node))),
            );
            let together = (lacking.len() > 1 && !hole.is_in_list).then_some(lacking);
            let groups = arguments.map(|node| vec![node]).chain(together);
            sites.extend(groups.map(|nodes| Self { nodes, path: path.to_vec() }));
        });
        sites
    }

    pub fn setting(&self) -> Setting {
        let holder = self.path[self.path.len() - 1];
        let (name, arguments) = named(holder);
        let host = |host: &Node| {
            let mut around = BTreeSet::new();
            named(host).1.iter().for_each(|child| self.gather(child, DEPTH, &mut around));
            (named(host).0, around)
        };
        // Another hole tells nothing.
        let others = arguments.iter().filter(|node| !self.has(node) && !is_marker(node));
        Setting {
            hosts: hosts(&self.path).take(LEVELS).map(host).collect(),
            neighbours: others.map(key).collect(),
            index: arguments.iter().position(|node| self.has(node)).filter(|_| !only_joins(&name)),
            label: self.nodes[0].label().map(str::to_owned),
            is_in_list: holder.is_list(),
            beside: Vec::new(),
        }
    }

    /// The setting, with the text of the neighbours.
    pub fn setting_of_hole(&self) -> Setting {
        let beside =
            self.path[self.path.len() - 1].children().iter().filter(|node| node.head().is_some());
        Setting { beside: beside.map(Node::to_string).collect(), ..self.setting() }
    }

    fn has(&self, node: &Node) -> bool {
        self.nodes.iter().any(|&own| std::ptr::eq(own, node))
    }

    fn gather(&self, node: &Node, depth: usize, around: &mut BTreeSet<String>) {
        if depth > 0 && !self.has(node) && !is_marker(node) {
            let (name, arguments) = named(node);
            let depth = depth - usize::from(!only_joins(&name));
            around.extend((!only_joins(&name)).then_some(name));
            arguments.iter().for_each(|child| self.gather(child, depth, around));
        }
    }
}

impl Setting {
    /// How well what stood in `other` should fit here, from near 0 to 1.
    pub fn fit(&self, other: &Self) -> f64 {
        let mut misfit = NEIGHBOURS * (1.0 - likeness(&self.neighbours, &other.neighbours));
        misfit += f64::from(self.index != other.index);
        for (level, (name, around)) in self.hosts.iter().enumerate() {
            let theirs = other.hosts.get(level).filter(|theirs| theirs.0 == *name);
            let alike = theirs.map_or(0.0, |theirs| likeness(around, &theirs.1).midpoint(1.0));
            misfit += 2.0 * SURROUNDINGS * (1.0 - alike) / f64::from(1 << level);
        }
        (-misfit).exp()
    }
}

/// Visits the path to every ludeme and list.
fn walk<'a>(node: &'a Node, path: &mut Vec<&'a Node>, visit: &mut impl FnMut(&[&'a Node])) {
    if !node.children().is_empty() {
        path.push(node);
        visit(path);
        node.children().iter().for_each(|child| walk(child, path, visit));
        path.pop();
    }
}

fn hosts<'a>(path: &[&'a Node]) -> impl Iterator<Item = &'a Node> {
    path.iter().rev().copied().filter(|node| !node.head().is_none_or(only_joins))
}

/// What tells an argument from its neighbours.
fn key(node: &Node) -> String {
    node.label().map_or_else(|| named(node).0, |label| format!("{label}:"))
}

fn is_marker(node: &Node) -> bool {
    node.word().is_some_and(|word| word.starts_with('?'))
}

/// The share of all their members that both sets have.
pub(super) fn likeness(one: &BTreeSet<String>, other: &BTreeSet<String>) -> f64 {
    let both = one.intersection(other).count();
    match one.len() + other.len() - both {
        0 => 1.0,
        either => both as f64 / either as f64,
    }
}
