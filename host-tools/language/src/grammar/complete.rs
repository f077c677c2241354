//! What may be typed next in a description that is not finished.

use std::collections::BTreeSet;

use super::{Choice, Grammar, Rule, SlotId};
use crate::Declaration;
use crate::expand::string_end;

/// Something that may stand where the author is typing.
#[derive(Debug)]
pub struct Completion {
    /// A ludeme's name, a keyword, or a label with its colon.
    pub text: String,
    /// The ludeme that it names, if it names one.
    pub ludeme: Option<&'static Declaration>,
}

impl Grammar {
    /// What may replace the word that `before` ends in. In a comment or a string, nothing may.
    pub fn complete(&self, before: &str) -> Vec<Completion> {
        let before = before.trim_end_matches(|letter| !ends_word(letter));
        let Some(open) = open_ludemes(before) else { return Vec::new() };
        let mut found = match &open[..] {
            [] => Vec::new(),
            [.., parent, own] if own.is_empty() => self.names(&self.next_choices(parent)),
            [own] if own.is_empty() => self.names(&[Choice::Ludeme("game")]),
            [.., own] => self.arguments(own),
        };
        found.sort_by(|a, b| a.text.cmp(&b.text));
        found.dedup_by(|a, b| a.text == b.text);
        found
    }

    /// The ludemes among `choices`, or all if there are no choices, as inside a definition.
    fn names(&self, choices: &[Choice]) -> Vec<Completion> {
        let ludemes = self.rules.iter().map(|rule| rule.declaration);
        let fitting =
            ludemes.filter(|it| choices.is_empty() || choices.contains(&Choice::Ludeme(it.yields)));
        fitting.map(|it| Completion { text: it.name().into(), ludeme: Some(it) }).collect()
    }

    fn arguments(&self, words: &[&str]) -> Vec<Completion> {
        let plain = |text| Completion { text, ludeme: None };
        let keywords = self.next_choices(words).into_iter().filter_map(|choice| match choice {
            Choice::Word(word) => Some(plain(word.into())),
            _ => None,
        });
        let rest_of_names = self.rules.iter().filter_map(|rule| {
            let rest = rule.declaration.name().strip_prefix(&format!("{} ", words.join(" ")))?;
            Some(Completion { text: rest.into(), ludeme: Some(rule.declaration) })
        });
        let labels = self.begun(words).flat_map(|rule| &rule.parameters);
        let labels = labels.filter_map(|(parameter, _)| Some(format!("{}:", parameter.label?)));
        let is_open = |label: &String| pending_label(words).is_none() && !words.contains(&&**label);
        rest_of_names.chain(keywords).chain(labels.filter(is_open).map(plain)).collect()
    }

    /// All that the next argument of a ludeme that begins with `words` may be, or have in its list.
    fn next_choices(&self, words: &[&str]) -> Vec<Choice> {
        let parameters = self.begun(words).flat_map(|rule| &rule.parameters);
        let open = parameters.filter(|(parameter, _)| parameter.label == pending_label(words));
        let mut slots = Vec::from_iter(open.map(|&(_, slot)| slot));
        let (mut seen, mut choices) = (BTreeSet::<SlotId>::new(), Vec::new());
        while let Some(slot) = slots.pop() {
            for &choice in self.slots[slot].iter().filter(|_| !seen.contains(&slot)) {
                match choice {
                    Choice::List(items) => slots.push(items),
                    _ => choices.push(choice),
                }
            }
            seen.insert(slot);
        }
        choices
    }

    /// The rules with the longest name that `words` begin with.
    fn begun(&self, words: &[&str]) -> impl Iterator<Item = &Rule> {
        let rules = words.first().and_then(|head| self.by_head.get(head)).into_iter().flatten();
        let rules = rules.map(|&rule| &self.rules[rule]);
        let rules = Vec::from_iter(rules.filter(|rule| words[1..].starts_with(&rule.words)));
        let longest = rules.iter().map(|rule| rule.words.len()).max();
        rules.into_iter().filter(move |rule| Some(rule.words.len()) == longest)
    }
}

fn ends_word(letter: char) -> bool {
    letter.is_whitespace() || "(){}:\"/".contains(letter)
}

fn pending_label<'a>(words: &[&'a str]) -> Option<&'a str> {
    words.last()?.strip_suffix(':')
}

/// The words of each ludeme that is still open at the end of `text`, the outermost first.
///
/// A string or a finished ludeme stands as an empty word.
fn open_ludemes(mut text: &str) -> Option<Vec<Vec<&str>>> {
    let mut open: Vec<Vec<&str>> = Vec::new();
    while let Some(first) = text.chars().next() {
        let (word, rest) = match first {
            '/' if text.starts_with("//") => (None, text.split_once('\n')?.1),
            '"' => (Some(""), &text[string_end(text, 0)?..]),
            '(' => {
                open.push(Vec::new());
                (None, &text[1..])
            }
            ')' => (open.pop().map(|_| ""), &text[1..]),
            '/' => (Some("/"), &text[1..]),
            _ if ends_word(first) => (None, &text[first.len_utf8()..]),
            _ => {
                let end = text.find(ends_word).unwrap_or(text.len());
                let (word, rest) = text.split_at(end + usize::from(text[end..].starts_with(':')));
                (Some(word), rest)
            }
        };
        open.last_mut().into_iter().for_each(|words| words.extend(word));
        text = rest;
    }
    Some(open)
}
