//! A game's rules, in the form in which they are blended.

use std::collections::BTreeSet;

use pocketlud_language::Node;

use crate::kinship::genome::named;
use crate::tree::Tree;

/// The ludemes that take any number of items in braces, and also one or two without.
const GATHERERS: [&str; 4] = ["and", "or", "start", "end"];

/// A head is a ludeme's whole name, such as `is Line`. Items are put in braces, so that one can always be added.
pub(super) fn rules_of(node: &Node) -> Tree {
    if node.head().is_none() && !node.is_list() {
        return Tree::of(node);
    }
    let (name, arguments) = named(node);
    let mut children = Vec::from_iter(arguments.iter().map(rules_of));
    if GATHERERS.contains(&name.as_str()) && children.iter().all(|child| !child.is_list()) {
        let items = Tree::list(children.extract_if(.., |child| child.word() != "then"));
        children.insert(0, items);
    }
    let tree = if node.is_list() { Tree::list(children) } else { Tree::call(&name, children) };
    node.label().into_iter().fold(tree, Tree::labelled)
}

/// The name that a piece, a region or a rule that places a piece starts with.
pub(super) fn title(tree: &Tree) -> Option<&str> {
    tree.children.first()?.string()
}

/// The share of their ludemes and values that both have.
pub(super) fn likeness(one: &Tree, other: &Tree) -> f64 {
    let [ours, theirs] = [one, other].map(|tree| BTreeSet::from_iter(tree.all().map(Tree::word)));
    ours.intersection(&theirs).count() as f64 / ours.union(&theirs).count() as f64
}

/// The list of a game's equipment.
pub(super) fn equipment(game: &mut Tree) -> Option<&mut Vec<Tree>> {
    let equipment = game.children.iter_mut().find(|child| child.word() == "equipment")?;
    Some(&mut equipment.children.first_mut()?.children)
}

/// Gives a piece another name, also where the number of its owner follows.
pub(super) fn rename(game: &mut Tree, old: &str, new: &str) {
    game.edit(&mut |tree| {
        if let Some(text) = tree.string().filter(|text| without_owner(text) == old) {
            tree.set(Tree::quoted(&format!("{new}{}", &text[old.len()..])));
        }
    });
}

/// `Pawn1` as `Pawn`.
pub(super) fn without_owner(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
}
