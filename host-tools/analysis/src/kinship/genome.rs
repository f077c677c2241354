//! A game's ludemes without anything that its author was free to name.

use std::collections::{BTreeSet, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use pocketlud_language::Node;

/// The heads whose first keyword says which ludeme is meant, as in `(is Line 3)`.
const FAMILIES: [&str; 16] = [
    "all",
    "count",
    "forEach",
    "forget",
    "is",
    "last",
    "max",
    "move",
    "no",
    "remember",
    "set",
    "sites",
    "size",
    "swap",
    "trackSite",
    "value",
];
/// Keywords that may come first, but are arguments.
const ARGUMENTS: [&str; 6] = ["Mover", "Next", "Prev", "Cell", "Edge", "Vertex"];
/// The ludemes whose arguments mean much the same in any order.
const UNORDERED: [&str; 6] = ["and", "or", "union", "equipment", "start", "end"];

/// The parts in which games are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Equipment,
    Start,
    Play,
    End,
}

/// A node of a ludeme tree. Lists are dissolved, and of equal arguments one is kept.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Gene {
    pub name: String,
    pub is_ludeme: bool,
    pub label: String,
    pub children: Vec<Gene>,
}

/// The tree of each [`Part`].
pub(crate) struct Genome(pub [Gene; 4]);

impl Genome {
    pub fn of(game: &Node) -> Self {
        let mut parts: [Vec<Gene>; 4] = Default::default();
        for child in game.children().iter().filter(|child| child.head().is_some()) {
            let part = if child.head() == Some("rules") { Part::Play } else { Part::Equipment };
            let genes = express(child, part, &mut parts);
            parts[part as usize].extend(genes);
        }
        Self(parts.map(|mut children| {
            children.sort();
            children.dedup();
            Gene { name: String::new(), is_ludeme: false, label: String::new(), children }
        }))
    }

    /// The features of each part, sorted.
    pub fn features(&self) -> [Vec<u64>; 4] {
        std::array::from_fn(|part| {
            let mut features = BTreeSet::new();
            self.0[part]
                .walk("", &mut |gene, parent| features.extend([gene.feature(part, parent)]));
            features.into_iter().collect()
        })
    }

    /// The names of the ludemes that it uses.
    pub fn ludemes(&self) -> BTreeSet<String> {
        let mut names = BTreeSet::new();
        for part in &self.0 {
            part.walk("", &mut |gene, _| names.extend(gene.is_ludeme.then(|| gene.name.clone())));
        }
        names
    }
}

impl Gene {
    /// Visits this gene and all beneath it, each with the name of the ludeme that it serves.
    pub fn walk(&self, parent: &str, visit: &mut impl FnMut(&Self, &str)) {
        visit(self, parent);
        self.children.iter().for_each(|child| child.walk(self.host(parent), visit));
    }

    /// This gene and all beneath it.
    pub fn descendants(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|gene| pending.extend(&gene.children)))
    }

    /// What two games can have in common: a ludeme in a part, or a value in its place.
    pub fn feature(&self, part: usize, parent: &str) -> u64 {
        let place = (!self.is_ludeme).then_some((parent, &self.label));
        hash(&(part, place, &self.name))
    }

    /// The parent of its children. Ludemes that only join are passed over.
    pub fn host<'a>(&'a self, parent: &'a str) -> &'a str {
        if only_joins(&self.name) { parent } else { &self.name }
    }
}

/// The genes that `node` gives to `part`. Those of other parts go to `parts`.
fn express(node: &Node, part: Part, parts: &mut [Vec<Gene>; 4]) -> Vec<Gene> {
    let own_part = match node.head() {
        Some("start") => Part::Start,
        Some("end") => Part::End,
        _ => part,
    };
    let (name, arguments) = named(node);
    let is_piece = part == Part::Equipment && matches!(node.head(), Some("piece" | "tile"));
    let mut children = Vec::new();
    // A list of sites or names says no more about kinship than its first item does.
    let is_data = node.is_list() && arguments.iter().all(is_literal);
    for argument in arguments.iter().take(if is_data { 1 } else { usize::MAX }) {
        if is_piece && argument.head().is_some() {
            let moves = express(argument, Part::Play, parts);
            parts[Part::Play as usize].extend(moves);
        } else {
            children.extend(express(argument, own_part, parts));
        }
    }
    if node.is_list() || UNORDERED.contains(&name.as_str()) {
        let mut seen = HashSet::new();
        children.retain(|child| seen.insert(hash(child)));
    }
    if UNORDERED.contains(&name.as_str()) {
        children.sort();
    }
    if node.is_list() {
        return children;
    }
    let label = node.label().unwrap_or_default().to_owned();
    let gene = Gene { name, is_ludeme: node.head().is_some(), label, children };
    if own_part != part {
        parts[own_part as usize].push(gene);
        return Vec::new();
    }
    vec![gene]
}

fn is_literal(node: &Node) -> bool {
    node.string().is_some() || node.decimal().is_some()
}

/// What a node is, such as `is Line`, `Mover` or `3`, and its arguments. All strings are alike.
pub(crate) fn named(node: &Node) -> (String, &[Node]) {
    let arguments = node.children();
    let Some(head) = node.head() else {
        let value = node.word().map(str::to_owned).or(node.decimal().map(|n| n.to_string()));
        let other = if node.is_list() { "{}" } else { "\"\"" };
        return (value.unwrap_or_else(|| other.to_owned()), arguments);
    };
    let is_name = |word: &&str| {
        word.chars().all(char::is_alphabetic)
            && FAMILIES.contains(&head)
            && (head == "is" || !ARGUMENTS.contains(word))
    };
    let first = arguments.first().filter(|first| first.label().is_none());
    match first.and_then(Node::word).filter(is_name) {
        Some(word) => (format!("{head} {word}"), &arguments[1..]),
        None => (head.to_owned(), arguments),
    }
}

/// Whether what has this name does no more than hold its arguments together.
pub(crate) fn only_joins(name: &str) -> bool {
    matches!(name, "and" | "or" | "{}")
}

pub(crate) fn hash(value: &impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}
