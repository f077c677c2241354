//! Says why a node fits no declaration.

use std::collections::BTreeSet;

use super::bind::{Readings, leading_words};
use super::signature::Parameter;
use super::{Choice, Grammar, Rule, SlotId, ludii, name_of};
use crate::suggest::{clip, did_you_mean, nearest, one_of};
use crate::{Error, Node};

impl Grammar {
    /// No rule has this node's head and leading words.
    pub(super) fn unknown_ludeme(&self, node: &Node) -> Error {
        let head = clip(node.head().unwrap_or_default());
        let Some(rules) = self.by_head.get(head) else {
            if ludii::has_ludeme(head) {
                return not_implemented(node, &format!("the ludeme `{head}`"));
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
                not_implemented(node, &format!("the ludeme `{name} {word}`"))
            }
            Some((next, word)) => {
                Error::invalid(next.span, format!("there is no ludeme `{name} {word}`"))
                    .with_help(did_you_mean(word, expected).unwrap_or(choices))
            }
            None => {
                Error::invalid(node.span, format!("`{name}` lacks its keyword")).with_help(choices)
            }
        }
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
        let open: Vec<_> =
            tried.iter().filter_map(|(_, rule, index)| rule.parameters.get(*index)).collect();

        let name = rules
            .iter()
            .map(|rule| name_of(rule.declaration.signature))
            .min_by_key(|name| name.len());
        let name = name.unwrap_or_default();
        let error = match children.get(furthest) {
            Some(argument) => self.bad_argument(node, name, argument, &open, &rules),
            None => {
                let required = open.iter().filter(|(parameter, _)| !parameter.optional);
                Error::invalid(node.span, format!("`{name}` lacks {}", describe(required.copied())))
            }
        };
        let forms: Vec<_> = rules.iter().take(4).map(|rule| rule.declaration.signature).collect();
        error.or_help(Some(format!("it is written {}", forms.join("\n   or "))))
    }

    /// `argument` fits none of the `open` parameters of the `rules`.
    fn bad_argument(
        &self,
        node: &Node,
        name: &str,
        argument: &Readings,
        open: &[&(Parameter, SlotId)],
        rules: &[&Rule],
    ) -> Error {
        let (given, head) = (argument.node, node.head().unwrap_or_default());
        let alike =
            || open.iter().copied().filter(|(parameter, _)| parameter.label == given.label());
        let slots: Vec<_> = alike().map(|&(_, slot)| slot).collect();
        if let Some(label) = given.label().map(clip).filter(|_| slots.is_empty()) {
            let parameters = rules.iter().flat_map(|rule| &rule.parameters);
            let labels = parameters.filter_map(|(parameter, _)| parameter.label);
            return if labels.clone().any(|known| known == label) {
                Error::invalid(
                    given.span,
                    format!("`{label}:` is out of order or repeated in `{name}`"),
                )
            } else if ludii::ludeme_takes(head, &format!("{label}:")) {
                not_implemented(given, &format!("`{label}:` in `{name}`"))
            } else {
                Error::invalid(given.span, format!("`{name}` has no argument `{label}:`")).or_help(
                    nearest(label, labels).map(|meant| format!("did you mean `{meant}:`?")),
                )
            };
        }
        if let Some(word) = given.word().filter(|_| std::ptr::eq(given, &node.children[0])) {
            if ludii::ludeme_takes(head, word) {
                return not_implemented(node, &format!("the ludeme `{head} {word}`"));
            }
            let words = self.by_head[head]
                .iter()
                .filter_map(|&rule| self.rules[rule].words.first().copied());
            if let Some(help) = did_you_mean(word, words.chain(self.words(&slots)))
                .filter(|_| !ludii::has_word(word))
            {
                return Error::invalid(
                    given.span,
                    format!("`{name}` does not take {}", show(given)),
                )
                .with_help(help);
            }
        }
        let expected =
            if slots.is_empty() { describe(open.iter().copied()) } else { describe(alike()) };
        self.misfit(argument, &slots, &format!("`{name}` takes {expected} here"))
    }

    /// `argument` fits none of the `slots`, of which `expected` speaks.
    pub(super) fn misfit(&self, argument: &Readings, slots: &[SlotId], expected: &str) -> Error {
        let given = argument.node;
        let item_slots: Vec<_> = self
            .choices(slots)
            .filter_map(|choice| if let Choice::List(items) = choice { Some(items) } else { None })
            .collect();
        let fitting = |&slot: &SlotId| {
            let fits = |item: &&Readings| item.node.label.is_none() && self.takes(slot, item);
            argument.children.iter().take_while(fits).count()
        };
        if given.is_list()
            && let Some(item) =
                item_slots.iter().map(fitting).max().and_then(|at| argument.children.get(at))
        {
            return self.misfit(item, &item_slots, expected);
        }
        let error = Error::invalid(given.span, format!("{expected}, not {}", show(given)));
        if item_slots.iter().any(|&slot| self.takes(slot, argument)) {
            return error.with_help("a list takes braces, even with one item: `{...}`");
        }
        match given.word().map(clip) {
            Some(word) if word.starts_with('<') => error.with_help("no option has a value for this marker"),
            Some(word) if word.starts_with('#') => {
                error.with_help("parameters belong in a definition, and count up from #1 with no gap")
            }
            Some(word) if ludii::has_word(word) && !self.has_word(word) && given.integer().is_none() => {
                not_implemented(given, &format!("the keyword `{word}`"))
            }
            Some(word) if self.by_head.contains_key(word) && nearest(word, self.words(slots)).is_none() => {
                error.with_help(format!("a ludeme takes brackets: `({word} ...)`"))
            }
            Some(word) => error.or_help(did_you_mean(word, self.words(slots))),
            None if given.string().is_some_and(|text| text.starts_with(char::is_uppercase)) => error.with_help(
                "if this names a definition, check its spelling; Ludii's own need --ludii or POCKETLUD_LUDII",
            ),
            None => error,
        }
    }

    fn choices(&self, slots: &[SlotId]) -> impl Iterator<Item = Choice> {
        slots.iter().flat_map(|&slot| &self.slots[slot]).copied()
    }

    fn words(&self, slots: &[SlotId]) -> impl Iterator<Item = &'static str> {
        self.choices(slots)
            .filter_map(|choice| if let Choice::Word(word) = choice { Some(word) } else { None })
    }

    fn has_word(&self, word: &str) -> bool {
        self.slots
            .iter()
            .flatten()
            .any(|choice| matches!(choice, Choice::Word(known) if *known == word))
    }
}

fn not_implemented(node: &Node, what: &str) -> Error {
    Error::unsupported(node.span, format!("{what} is not supported"))
        .with_help("`pocketlud grammar` lists what is")
}

fn describe<'a>(parameters: impl Iterator<Item = &'a (Parameter, SlotId)>) -> String {
    let written = parameters.map(|(Parameter { label, takes, .. }, _)| match label {
        Some(label) => format!("{label}:{takes}"),
        None => (*takes).to_owned(),
    });
    one_of(written.collect::<BTreeSet<_>>())
}

/// A node in a few words.
fn show(node: &Node) -> String {
    let first_word = node.children.first().and_then(Node::word);
    match (node.head(), first_word) {
        (Some(head), Some(word)) => format!("`({} {} ...)`", clip(head), clip(word)),
        (Some(head), None) => format!("`({} ...)`", clip(head)),
        (None, _) if node.is_list() => "a list".to_owned(),
        (None, _) => format!("`{}`", clip(&node.to_string())),
    }
}
