//! Finds the declaration of every ludeme in a tree.
//!
//! The first pass goes up from the leaves and notes every way to read each node, whatever
//! surrounds it. So no node is tried twice, and the first one that has no reading is the deepest
//! fault. The second pass goes down, and takes the reading that each parent prefers.

use super::{Choice, Grammar, Rule, SlotId};
use crate::{Call, Error, Node, Result, Term, Value};

/// A node and the ways to read it.
pub struct Readings<'a> {
    pub node: &'a Node,
    /// For a ludeme the rules that it fits; for a list the slots that all of its items fit.
    pub fits: Vec<usize>,
    pub children: Vec<Readings<'a>>,
}

impl Grammar {
    /// Reads `node` as a value of the type `expected`, such as `game`.
    pub fn bind(&self, node: &Node, expected: &str) -> Result<Term> {
        let slot = self.slot_ids.get(expected).ok_or_else(|| {
            Error::unsupported(node.span, format!("no ludeme yields the type `{expected}`"))
        })?;
        let readings = self.read(node)?;
        self.build(&readings, *slot)
            .ok_or_else(|| self.misfit(&readings, &[*slot], &format!("expected `{expected}`")))
    }

    fn read<'a>(&self, node: &'a Node) -> Result<Readings<'a>> {
        let mut fits = self.rules_named(node).collect::<Vec<_>>();
        if node.head().is_some() && fits.is_empty() {
            return Err(self.unknown_ludeme(node));
        }
        let mut children = Vec::with_capacity(node.children.len());
        for child in &node.children {
            children
                .push(self.read(child).map_err(|fault| self.foreign_form(node).unwrap_or(fault))?);
        }
        if node.is_list() {
            let takes = |slot, item: &Readings| item.node.label.is_none() && self.takes(slot, item);
            let slots = self.item_slots.iter().copied();
            fits.extend(slots.filter(|&slot| children.iter().all(|item| takes(slot, item))));
        } else if node.head().is_some() {
            fits.retain(|&rule| self.place(&self.rules[rule], &children).complete);
            if fits.is_empty() {
                return Err(self.bad_arguments(node, &children));
            }
        }
        Ok(Readings { node, fits, children })
    }

    /// The rules whose head and leading words this node starts with.
    pub(super) fn rules_named(&self, node: &Node) -> impl Iterator<Item = usize> {
        let rules = node.head().and_then(|head| self.by_head.get(head)).into_iter().flatten();
        rules.copied().filter(|&rule| {
            let words = &self.rules[rule].words;
            words.len() == leading_words(node, words)
        })
    }

    pub(super) fn takes(&self, slot: SlotId, argument: &Readings) -> bool {
        self.slots[slot].iter().any(|&choice| self.is(argument, choice))
    }

    fn is(&self, Readings { node, fits, .. }: &Readings, choice: Choice) -> bool {
        match choice {
            Choice::Integer => node.integer().is_some(),
            Choice::Decimal => node.decimal().is_some(),
            Choice::String => node.string().is_some(),
            Choice::Word(word) => node.word() == Some(word),
            Choice::List(items) => node.is_list() && fits.contains(&items),
            Choice::Ludeme(name) => node.head().is_some() && self.yielding(fits, name).is_some(),
        }
    }

    fn yielding(&self, rules: &[usize], name: &str) -> Option<&Rule> {
        rules.iter().map(|&rule| &self.rules[rule]).find(|rule| rule.declaration.yields == name)
    }

    /// Gives each argument, in order, the earliest parameter that leaves room for the rest.
    pub(super) fn place(&self, rule: &Rule, children: &[Readings]) -> Placement {
        let arguments = &children[rule.words.len()..];
        let mut search = Search { grammar: self, rule, arguments, placement: Placement::default() };
        search.placement.complete = search.from(0, 0);
        search.placement
    }

    fn build(&self, readings: &Readings, slot: SlotId) -> Option<Term> {
        let Readings { node, fits, children } = readings;
        let value = match *self.slots[slot].iter().find(|&&choice| self.is(readings, choice))? {
            Choice::Integer | Choice::Decimal => {
                node.integer().map(Value::Integer).or(node.decimal().map(Value::Decimal))?
            }
            Choice::String => Value::String(node.string()?.to_owned()),
            Choice::Word(word) => Value::Word(word),
            Choice::List(items) => Value::List(
                children.iter().map(|item| self.build(item, items)).collect::<Option<_>>()?,
            ),
            Choice::Ludeme(name) => {
                let rule = self.yielding(fits, name)?;
                let chosen = self.place(rule, children).chosen;
                let mut args = Vec::with_capacity(chosen.len());
                for (index, argument) in chosen.into_iter().zip(&children[rule.words.len()..]) {
                    let (parameter, slot) = rule.parameters[index];
                    args.push((parameter.name, self.build(argument, slot)?));
                }
                Value::Call(Call { span: node.span, declaration: rule.declaration, args })
            }
        };
        Some(Term { span: node.span, value })
    }
}

/// How many of these keywords a ludeme's arguments start with.
pub fn leading_words(node: &Node, words: &[&str]) -> usize {
    let is = |(child, word): &(&Node, &&str)| child.label.is_none() && child.word() == Some(word);
    node.children.iter().zip(words).take_while(is).count()
}

/// The outcome of placing arguments in a rule's parameters.
#[derive(Default)]
pub struct Placement {
    pub complete: bool,
    /// If it is complete, the parameter of each argument.
    chosen: Vec<usize>,
    /// The pairs of argument and parameter that were tried. One past the last of either is its end.
    pub tried: Vec<(usize, usize)>,
}

struct Search<'a> {
    grammar: &'a Grammar,
    rule: &'a Rule,
    arguments: &'a [Readings<'a>],
    placement: Placement,
}

impl Search<'_> {
    /// Whether the arguments from `next` on fit the parameters from `index` on.
    fn from(&mut self, next: usize, index: usize) -> bool {
        if self.placement.tried.contains(&(next, index)) {
            return false;
        }
        self.placement.tried.push((next, index));
        let Some(&(parameter, slot)) = self.rule.parameters.get(index) else {
            return next == self.arguments.len();
        };
        if let Some(argument) = self.arguments.get(next)
            && argument.node.label() == parameter.label
            && self.grammar.takes(slot, argument)
        {
            self.placement.chosen.push(index);
            if self.from(next + 1, index + 1) {
                return true;
            }
            self.placement.chosen.pop();
        }
        parameter.optional && self.from(next, index + 1)
    }
}
