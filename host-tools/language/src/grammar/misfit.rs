//! Says why a value is not of the type that its place takes.

use super::bind::Readings;
use super::explain::{lacks_its_capital, not_implemented};
use super::{Choice, Grammar, SlotId, ludii};
use crate::suggest::{clip, did_you_mean, nearest};
use crate::{Error, Node};

/// Help for a string, which is what a call without brackets leaves when nothing defines it.
const UNDEFINED: &str =
    "no definition has this name; for Ludii's, name your copy with --ludii or POCKETLUD_LUDII";

impl Grammar {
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
        if let Some(error) = lacks_its_capital(given, self.words(slots)) {
            return error;
        }
        let error = Error::invalid(given.span, format!("{expected}, not {}", show(given)));
        if item_slots.iter().any(|&slot| self.takes(slot, argument)) {
            return error.with_help("a list takes braces, even with one item: `{...}`");
        }
        match given.word().map(clip) {
            Some(word) if word.starts_with('<') => {
                error.with_help("no option has a value for this marker")
            }
            Some(word) if word.starts_with('#') => error
                .with_help("parameters belong in a definition, and count up from #1 with no gap"),
            Some(word)
                if ludii::has_word(word) && !self.has_word(word) && given.integer().is_none() =>
            {
                not_implemented(given.span, &format!("the keyword `{word}`"))
            }
            Some(word)
                if self.by_head.contains_key(word)
                    && nearest(word, self.words(slots)).is_none() =>
            {
                error.with_help(format!("a ludeme takes brackets: `({word} ...)`"))
            }
            Some(word) => error.or_help(did_you_mean(word, self.words(slots))),
            None if given.string().is_some() => error.with_help(UNDEFINED),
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
