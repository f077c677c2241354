//! A tree of ludemes that can be edited.

use std::collections::BTreeSet;
use std::fmt;

use pocketlud_language::Node;

use crate::kinship::genome::named;
use crate::syntax::unlabelled;

/// The ludemes that take any number of items in braces, and also one or two without.
const GATHERERS: [&str; 4] = ["and", "or", "start", "end"];
const LIST: &str = "{}";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Twig {
    /// With its colon, or empty.
    pub label: String,
    /// A ludeme's name, such as `is Line`; or a value as it is written; or `{}`.
    pub name: String,
    pub is_value: bool,
    pub children: Vec<Twig>,
}

impl Twig {
    /// Items are put in braces, so that one can always be added.
    pub fn of(node: &Node) -> Self {
        let label = node.label().map(|label| format!("{label}:")).unwrap_or_default();
        if node.head().is_none() && !node.is_list() {
            let name = unlabelled(node);
            return Self { label, name, is_value: true, children: Vec::new() };
        }
        let (name, arguments) = named(node);
        let mut children = Vec::from_iter(arguments.iter().map(Self::of));
        if GATHERERS.contains(&name.as_str()) && children.iter().all(|child| !child.is_list()) {
            let items = children.extract_if(.., |child| child.name != "then").collect();
            let (label, name) = (String::new(), LIST.to_owned());
            children.insert(0, Self { label, name, is_value: false, children: items });
        }
        Self { label, name, is_value: false, children }
    }

    pub fn is_list(&self) -> bool {
        self.name == LIST
    }

    /// This twig and all on it.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || pending.pop().inspect(|twig| pending.extend(&twig.children)))
    }

    /// The text, if this is a string.
    pub fn string(&self) -> Option<&str> {
        self.name.strip_prefix('"')?.strip_suffix('"')
    }

    /// The name that a piece, a region or a rule that places a piece starts with.
    pub fn title(&self) -> Option<&str> {
        self.children.first()?.string()
    }

    /// The share of their ludemes and values that both have.
    pub fn likeness(&self, other: &Self) -> f64 {
        let [ours, theirs] =
            [self, other].map(|twig| BTreeSet::from_iter(twig.all().map(|it| &it.name)));
        ours.intersection(&theirs).count() as f64 / ours.union(&theirs).count() as f64
    }

    /// The list of a game's equipment.
    pub fn equipment(&mut self) -> Option<&mut Vec<Self>> {
        let equipment = self.children.iter_mut().find(|child| child.name == "equipment")?;
        Some(&mut equipment.children.first_mut()?.children)
    }

    /// Gives a piece another name, also where the number of its owner follows.
    pub fn rename(&mut self, old: &str, new: &str) {
        if let Some(text) = self.string().filter(|text| without_owner(text) == old) {
            self.name = format!("\"{new}{}\"", &text[old.len()..]);
        }
        self.children.iter_mut().for_each(|child| child.rename(old, new));
    }
}

/// `Pawn1` as `Pawn`.
pub(super) fn without_owner(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}

impl fmt::Display for Twig {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.label)?;
        if self.is_value {
            return f.write_str(&self.name);
        }
        let [open, name, close] =
            if self.is_list() { ["{", "", "}"] } else { ["(", &self.name, ")"] };
        write!(f, "{open}{name}")?;
        for (index, child) in self.children.iter().enumerate() {
            write!(f, "{}{child}", if index == 0 && self.is_list() { "" } else { " " })?;
        }
        f.write_str(close)
    }
}
