//! Keeps metadata apart, so that no fault in it stops a game.

use std::collections::HashSet;

use super::{Text, scan};
use crate::{GameOption, Node, Ruleset};

const RULE_FORMS: [&str; 5] = ["game", "match", "define", "option", "rulesets"];

/// Separates the rules from the metadata.
pub fn split(text: &Text) -> (Text, Option<Text>) {
    let Some(mut metadata) = scan::forms(text, &["metadata"]).next() else {
        return (text.clone(), None);
    };
    // Metadata that lacks a bracket or a quote runs on over whatever follows it.
    if scan::group_end(text, metadata.start).is_none() {
        let lines = text[metadata.clone()].match_indices("\n(");
        let mut forms = lines.map(|(at, _)| metadata.start + at + 1);
        metadata.end = forms.find(|&at| is_rule_form(text, at)).unwrap_or(text.len());
    }
    let mut rules = text.slice(0..metadata.start);
    // Anything else that follows is the rest of metadata that closed too early.
    let after = text.slice(metadata.end..text.len());
    for form in scan::forms(&after, &RULE_FORMS).filter(|form| is_rule_form(&after, form.start)) {
        rules.push(&after, form);
    }
    (rules, Some(text.slice(metadata)))
}

/// Whether the bracket at `open` starts a part of the rules, rather than a remark in prose.
fn is_rule_form(text: &str, open: usize) -> bool {
    let head = scan::skip_space(text, open + 1);
    let end = scan::word_end(text, head);
    RULE_FORMS.contains(&&text[head..end]) && text[end..].trim_start().starts_with(['"', '{'])
}

/// Resolves each `(useFor "Option/Item" ...)` for the variant in force.
pub fn keep_applicable(
    metadata: &mut Node,
    options: &[GameOption],
    rulesets: &[Ruleset],
    ruleset: Option<&Ruleset>,
) {
    let mut active: HashSet<_> = options.iter().map(GameOption::setting).collect();
    let in_force = |ruleset: &&Ruleset| {
        !ruleset.options.is_empty() && ruleset.options.iter().all(|item| active.contains(item))
    };
    let ruleset = ruleset.or_else(|| rulesets.iter().find(in_force));
    active.extend(ruleset.map(|ruleset| ruleset.name.clone()));
    resolve(metadata, &|name| active.contains(name));
}

fn resolve(node: &mut Node, is_active: &impl Fn(&str) -> bool) {
    for mut child in std::mem::take(&mut node.children) {
        resolve(&mut child, is_active);
        if child.head() != Some("useFor") {
            node.children.push(child);
            continue;
        }
        let mut parts = child.children.into_iter();
        let holds = |condition: &Node| condition.string().is_some_and(is_active);
        if parts.next().is_some_and(|conditions| conditions.items().iter().all(holds)) {
            node.children.extend(parts);
        }
    }
}
