//! Writing nodes back as text.

use pocketlud_language::Node;

const WIDTH: usize = 100;
const INDENT: usize = 4;

/// A node on one line. `respell` may give a string or a keyword another text.
pub(super) fn respelt(node: &Node, respell: &impl Fn(&Node) -> Option<String>) -> String {
    let label = node.label().map(|label| format!("{label}:")).unwrap_or_default();
    let inner =
        || Vec::from_iter(node.children().iter().map(|child| respelt(child, respell))).join(" ");
    match node.head() {
        Some(_) if node.children().is_empty() => node.to_string(),
        Some(head) => format!("{label}({head} {})", inner()),
        None if node.is_list() => format!("{label}{{{}}}", inner()),
        None => respell(node).map_or_else(|| node.to_string(), |text| label + &text),
    }
}

/// A node for a person to read: what does not fit on a line has a line for each argument.
pub(crate) fn indented(node: &Node, margin: usize) -> String {
    let line = node.to_string();
    if margin + line.len() <= WIDTH || node.children().is_empty() {
        return line;
    }
    let label = node.label().map(|label| format!("{label}:")).unwrap_or_default();
    let mut text = label + &node.head().map_or("{".to_owned(), |head| format!("({head}"));
    let is_value = |node: &Node| node.head().is_none() && !node.is_list();
    let (inner, mut column) = (margin + INDENT, Some(margin + text.len()));
    for child in node.children() {
        let argument = indented(child, inner);
        // Values run on, for as long as the line has room and holds nothing but values.
        match column.filter(|column| is_value(child) && column + argument.len() < WIDTH) {
            Some(_) if text.ends_with('{') => {}
            Some(_) => text.push(' '),
            None => text += &format!("\n{:inner$}", ""),
        }
        text += &argument;
        let last_line = text.rsplit_once('\n').map_or(margin + text.len(), |(_, last)| last.len());
        column = is_value(child).then_some(last_line);
    }
    text + if node.is_list() { "}" } else { ")" }
}
