//! What the editable trees of ludemes have in common.

use pocketlud_language::Node;

/// A node as it is written, without its label.
pub(crate) fn unlabelled(node: &Node) -> String {
    node.to_string().split_off(node.label().map_or(0, |label| label.len() + ":".len()))
}

/// `root` and all beneath it, in the order of the text.
pub(crate) fn preorder<T>(root: &T, children: fn(&T) -> &[T]) -> impl Iterator<Item = &T> {
    let mut pending = vec![root];
    std::iter::from_fn(move || {
        pending.pop().inspect(|node| pending.extend(children(node).iter().rev()))
    })
}
