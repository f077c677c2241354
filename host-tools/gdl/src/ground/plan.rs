//! A rule as a join of tables.

use rustc_hash::FxHashMap;

use super::table::Table;
use crate::check::Relation;
use crate::rule::{Literal, Pattern, Rule, Sentence, Variables};
use crate::term::Term;

pub struct Plan<'a> {
    pub head: &'a Sentence,
    pub joins: Vec<Join>,
    /// The literals that grounding decides once these variables have values.
    pub filters: Vec<(Variables, &'a Literal)>,
    /// The dynamic sentences that must fail.
    pub negations: Vec<&'a Sentence>,
    /// Whether its instances are kept as clauses.
    pub is_recorded: bool,
}

/// A positive literal.
pub struct Join {
    pub table: usize,
    /// The rule's variable for each column.
    pub columns: Vec<usize>,
    pub variables: Variables,
    /// Whether it is a literal of the clauses.
    pub is_dynamic: bool,
}

/// One table for each different sentence of all bodies.
#[derive(Default)]
pub struct Tables {
    pub all: Vec<Table>,
    by_sentence: FxHashMap<(Term, Vec<Pattern>), usize>,
    /// The tables that an atom of each relation may match, but for those without variables.
    general: FxHashMap<Term, Vec<usize>>,
    /// Those, by their one atom. A game may be written with thousands.
    ground: FxHashMap<Vec<Term>, usize>,
}

impl Tables {
    /// The tables that the atom with this relation and these arguments may match.
    pub fn candidates(&self, atom: &[Term]) -> Vec<usize> {
        self.general
            .get(&atom[0])
            .into_iter()
            .flatten()
            .chain(self.ground.get(atom))
            .copied()
            .collect()
    }

    pub fn plan<'a>(&mut self, rule: &'a Rule, relations: &[Relation]) -> Plan<'a> {
        let is_dynamic = |sentence: &Sentence| relations[sentence.relation.index()].is_dynamic;
        let (joins, filters, negations) = Default::default();
        let is_recorded =
            is_dynamic(&rule.head) && ![Term::TRUE, Term::DOES].contains(&rule.head.relation);
        let mut plan = Plan { head: &rule.head, joins, filters, negations, is_recorded };
        for literal in &rule.body {
            match literal {
                Literal::Holds(sentence) => {
                    plan.joins.push(self.join(sentence, is_dynamic(sentence)))
                }
                Literal::Fails(sentence) if is_dynamic(sentence) => plan.negations.push(sentence),
                _ => plan.filters.push((literal.variables(), literal)),
            }
        }
        plan
    }

    fn join(&mut self, sentence: &Sentence, is_dynamic: bool) -> Join {
        let mut columns = Vec::new();
        let arguments = by_columns(&sentence.arguments, &mut columns);
        let table = *self
            .by_sentence
            .entry((sentence.relation, arguments.clone()))
            .or_insert(self.all.len());
        if table == self.all.len() {
            let terms: Option<Vec<_>> = arguments.iter().map(Pattern::term).collect();
            match terms {
                Some(terms) => {
                    self.ground.extend([([&[sentence.relation], &terms[..]].concat(), table)])
                }
                None => self.general.entry(sentence.relation).or_default().push(table),
            }
            self.all.push(Table::new(arguments, columns.len()));
        }
        Join { table, columns, variables: sentence.variables(), is_dynamic }
    }
}

/// Numbers the variables in the order in which they come, and lists them in `columns`.
fn by_columns(patterns: &[Pattern], columns: &mut Vec<usize>) -> Vec<Pattern> {
    let renumber = |pattern: &Pattern| match pattern {
        Pattern::Ground(_) => pattern.clone(),
        Pattern::Compound(parts) => Pattern::Compound(by_columns(parts, columns)),
        Pattern::Variable(variable) => {
            let column = columns.iter().take_while(|&known| known != variable).count();
            columns.extend((column == columns.len()).then_some(variable));
            Pattern::Variable(column)
        }
    };
    patterns.iter().map(renumber).collect()
}
