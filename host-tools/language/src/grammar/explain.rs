//! Says why a ludeme fits no declaration.

use std::collections::BTreeSet;

use super::bind::{Readings, leading_words};
use super::{Choice, Grammar, Rule, SlotId, ludii, name_of};
use crate::node::Label;
use crate::signature::Parameter;
use crate::suggest::{clip, did_you_mean, nearest, one_of};
use crate::{Error, Node, Span};

/// A parameter that the next argument could fill.
type Open = (Parameter, SlotId);

impl Grammar {
    /// No rule has this node's head and leading words.
    pub(super) fn unknown_ludeme(&self, node: &Node) -> Error {
        let head = clip(node.head().unwrap_or_default());
        let Some(rules) = self.by_head.get(head) else {
            if ludii::has_ludeme(head) {
                return not_implemented(node.span, &format!("the ludeme `{head}`"));
            }
            return Error::invalid(node.span, format!("there is no ludeme `{head}`"))
                .or_help(did_you_mean(head, self.by_head.keys().copied()));
        };
        let rules = rules.iter().map(|&rule| &self.rules[rule].words);
        let matched = rules.clone().map(|words| leading_words(node, words)).max().unwrap_or(0);
        let closest = rules.filter(|words| leading_words(node, words) == matched);
        let expected: BTreeSet<_> =
            closest.filter_map(|words| words.get(matched).copied()).collect();
        let given = node.children.iter().take(matched).filter_map(Node::word);
        let name = [head].into_iter().chain(given).collect::<Vec<_>>().join(" ");
        let choices = format!("it continues with {}", one_of(&expected));
        match node.children.get(matched).and_then(|next| Some((next, clip(next.word()?)))) {
            Some((_, word))
                if ludii::ludeme_takes(head, word) || matched > 0 && ludii::has_word(word) =>
            {
                not_implemented(node.span, &format!("the ludeme `{name} {word}`"))
            }
            Some((next, word)) => lacks_its_capital(next, expected.clone()).unwrap_or_else(|| {
                Error::invalid(next.span, format!("there is no ludeme `{name} {word}`"))
                    .with_help(did_you_mean(word, expected).unwrap_or(choices))
            }),
            None => {
                Error::invalid(node.span, format!("`{name}` lacks its keyword")).with_help(choices)
            }
        }
    }

    /// The refusal of a form that only Ludii has, whose arguments may then be anything.
    pub(super) fn foreign_form(&self, node: &Node) -> Option<Error> {
        let (head, word) = (node.head()?, node.children.first()?.word()?);
        let is_ours = |rule: &Rule| {
            let slots = rule.parameters.iter().flat_map(|&(_, slot)| &self.slots[slot]);
            rule.words.contains(&word)
                || slots
                    .into_iter()
                    .any(|choice| matches!(choice, Choice::Word(known) if *known == word))
        };
        let is_ours = self.rules_named(node).any(|rule| is_ours(&self.rules[rule]));
        (!is_ours && ludii::ludeme_takes(head, word))
            .then(|| not_implemented(node.span, &format!("the ludeme `{head} {word}`")))
    }

    /// Some rules have this node's name, but none takes its arguments.
    pub(super) fn bad_arguments(&self, node: &Node, children: &[Readings]) -> Error {
        let mut tried = Vec::new();
        for rule in self.rules_named(node).map(|rule| &self.rules[rule]) {
            let pairs = self.place(rule, children).tried.into_iter();
            tried.extend(pairs.map(|(next, index)| (rule.words.len() + next, rule, index)));
        }
        // The rules that get furthest are the ones that the author had in mind.
        let furthest = tried.iter().map(|&(next, ..)| next).max().unwrap_or(0);
        tried.retain(|&(next, ..)| next == furthest);
        let mut rules: Vec<&Rule> = tried.iter().map(|&(_, rule, _)| rule).collect();
        rules.dedup_by_key(|rule| rule.declaration.signature);
        let open = tried.iter().filter_map(|&(_, rule, index)| rule.parameters.get(index).copied());
        let mut open: Vec<_> = open.collect();
        let error = if let Some(argument) = children.get(furthest) {
            self.bad_argument(node, argument, &open, &rules)
        } else {
            open.retain(|(parameter, _)| !parameter.optional);
            Error::invalid(
                node.span,
                format!("`{}` lacks {}", shortest_name(&rules), describe(&open)),
            )
        };
        let forms: Vec<_> = rules.iter().take(4).map(|rule| rule.declaration.signature).collect();
        error.or_help(Some(format!("it is written {}", forms.join("\n   or "))))
    }

    /// `argument` of `node` fits none of the `open` parameters of the `rules`.
    fn bad_argument(
        &self,
        node: &Node,
        argument: &Readings,
        open: &[Open],
        rules: &[&Rule],
    ) -> Error {
        let (given, name) = (argument.node, shortest_name(rules));
        let alike: Vec<_> =
            open.iter().copied().filter(|(open, _)| open.label == given.label()).collect();
        let slots: Vec<_> = alike.iter().map(|&(_, slot)| slot).collect();
        if let Some(label) = given.label.as_ref().filter(|_| alike.is_empty()) {
            return bad_label(label, node, rules);
        }
        let expected = describe(if alike.is_empty() { open } else { &alike });
        let error = self.misfit(argument, &slots, &format!("`{name}` takes {expected} here"));
        // A first word may be meant as part of another ludeme's name.
        match (node.head(), given.word()) {
            (Some(head), Some(word)) if std::ptr::eq(given, &node.children[0]) => {
                if ludii::ludeme_takes(head, word) {
                    return not_implemented(node.span, &format!("the ludeme `{head} {word}`"));
                }
                let words =
                    self.by_head[head].iter().flat_map(|&rule| self.rules[rule].words.first());
                lacks_its_capital(given, words.clone().copied())
                    .unwrap_or_else(|| error.or_help(did_you_mean(word, words.copied())))
            }
            _ => error,
        }
    }
}

/// No parameter that is still open in the `rules` has this label of an argument of `node`.
fn bad_label(Label { name: label, span }: &Label, node: &Node, rules: &[&Rule]) -> Error {
    let (label, name) = (clip(label), shortest_name(rules));
    let parameters = rules.iter().flat_map(|rule| &rule.parameters);
    let labels = parameters.filter_map(|(parameter, _)| parameter.label);
    if labels.clone().any(|known| known == label) {
        Error::invalid(*span, format!("`{label}:` is out of order or repeated in `{name}`"))
    } else if node.head().is_some_and(|head| ludii::ludeme_takes(head, &format!("{label}:"))) {
        not_implemented(*span, &format!("`{label}:` in `{name}`"))
    } else {
        Error::invalid(*span, format!("`{name}` has no argument `{label}:`"))
            .or_help(nearest(label, labels).map(|meant| format!("did you mean `{meant}:`?")))
    }
}

fn shortest_name(rules: &[&Rule]) -> &'static str {
    let names = rules.iter().map(|rule| name_of(rule.declaration.signature));
    names.min_by_key(|name| name.len()).unwrap_or_default()
}

/// The refusal of `given` if it is one of the `keywords` but for its capital, which Ludii allows.
pub fn lacks_its_capital<'a>(
    given: &Node,
    keywords: impl IntoIterator<Item = &'a str>,
) -> Option<Error> {
    let (initial, rest) = given.word()?.split_at_checked(1)?;
    let meant = initial.to_uppercase() + rest;
    (keywords.into_iter().any(|keyword| keyword == meant) && !meant.starts_with(initial)).then(
        || {
            Error::unsupported(given.span, "a keyword that starts in lower case is not supported")
                .with_help(format!("did you mean `{meant}`?"))
        },
    )
}

pub fn not_implemented(span: Span, what: &str) -> Error {
    Error::unsupported(span, format!("{what} is not supported"))
        .with_help("`pocketlud grammar` lists what is")
}

fn describe(parameters: &[Open]) -> String {
    let written = parameters.iter().map(|(Parameter { label, takes, .. }, _)| match label {
        Some(label) => format!("{label}:{takes}"),
        None => (*takes).to_owned(),
    });
    one_of(written.collect::<BTreeSet<_>>())
}
