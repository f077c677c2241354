//! The accepted language, derived from the declarations of its ludemes.

mod bind;
mod complete;
mod explain;
mod ludii;
mod misfit;
mod reference;

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::signature::{self, name_of};
pub use crate::signature::{Parameter, Parameters};
pub use complete::Completion;
pub use reference::Article;

use crate::{Alias, Declaration};

/// Binds untyped trees to declarations. It prints as a reference to the language.
#[derive(Debug)]
pub struct Grammar {
    rules: Vec<Rule>,
    /// The indices in `rules` of each head, in order of declaration.
    by_head: HashMap<&'static str, Vec<usize>>,
    aliases: BTreeMap<&'static str, Vec<&'static str>>,
    slots: Vec<Slot>,
    slot_ids: HashMap<&'static str, SlotId>,
    /// The slots that are the items of some list.
    item_slots: BTreeSet<SlotId>,
}

/// A declaration with its signature read.
#[derive(Debug)]
struct Rule {
    declaration: &'static Declaration,
    /// The keywords that follow its head.
    words: Vec<&'static str>,
    parameters: Vec<(Parameter, SlotId)>,
}

/// All that a parameter takes, with aliases followed, in order of preference.
type Slot = Vec<Choice>;
type SlotId = usize;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Choice {
    Integer,
    Decimal,
    String,
    Word(&'static str),
    List(SlotId),
    /// A ludeme that yields this type.
    Ludeme(&'static str),
}

impl Grammar {
    /// The language of these ludemes. Of two that fit, the one declared first is taken.
    pub fn new(
        declarations: impl IntoIterator<Item = &'static Declaration>,
        aliases: impl IntoIterator<Item = &'static Alias>,
    ) -> Self {
        let mut grammar = Self {
            rules: Vec::new(),
            by_head: HashMap::new(),
            aliases: BTreeMap::new(),
            slots: Vec::new(),
            slot_ids: HashMap::new(),
            item_slots: BTreeSet::new(),
        };
        for Alias { name, takes } in aliases {
            grammar.aliases.entry(name).or_default().extend(signature::alternatives(takes));
        }
        for name in grammar.aliases.keys().copied().collect::<Vec<_>>() {
            grammar.slot(name);
        }
        declarations.into_iter().for_each(|declaration| grammar.declare(declaration));
        grammar
    }

    /// The types that some parameter or alias takes, but that nothing yields.
    pub fn undefined_types(&self) -> Vec<&'static str> {
        let yielded: BTreeSet<_> = self.rules.iter().map(|rule| rule.declaration.yields).collect();
        let taken = self.slots.iter().flatten().filter_map(|choice| match choice {
            Choice::Ludeme(name) if !self.aliases.contains_key(name) => Some(*name),
            _ => None,
        });
        taken.collect::<BTreeSet<_>>().difference(&yielded).copied().collect()
    }

    fn declare(&mut self, declaration: &'static Declaration) {
        self.slot(declaration.yields);
        let mut name = name_of(declaration.signature).split(' ');
        self.by_head.entry(name.next().unwrap_or_default()).or_default().push(self.rules.len());
        let parameters = Parameters::of(declaration.signature)
            .map(|parameter| (parameter, self.slot(parameter.takes)))
            .collect();
        self.rules.push(Rule { declaration, words: name.collect(), parameters });
    }

    /// The slot that takes these alternatives. What is named comes first, then what its aliases
    /// name, and so on.
    fn slot(&mut self, takes: &'static str) -> SlotId {
        let id = *self.slot_ids.entry(takes).or_insert(self.slots.len());
        if id < self.slots.len() {
            return id;
        }
        self.slots.push(Slot::new());
        let mut queue: Vec<_> = signature::alternatives(takes).collect();
        let mut next = 0;
        while let Some(&name) = queue.get(next) {
            next += 1;
            let choice = self.choice(name);
            if matches!(choice, Choice::Word(_)) || !self.slots[id].contains(&choice) {
                self.slots[id].push(choice);
                queue.extend(
                    self.aliases
                        .get(name)
                        .filter(|_| !signature::is_word(name))
                        .into_iter()
                        .flatten(),
                );
            }
        }
        id
    }

    fn choice(&mut self, alternative: &'static str) -> Choice {
        if let Some(items) = signature::list_of(alternative) {
            let items = self.slot(items);
            self.item_slots.insert(items);
            return Choice::List(items);
        }
        match alternative {
            "integer" => Choice::Integer,
            "decimal" => Choice::Decimal,
            "string" => Choice::String,
            word if signature::is_word(word) => Choice::Word(word),
            name => Choice::Ludeme(name),
        }
    }
}
