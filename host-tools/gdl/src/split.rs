//! Splitting rules by variable elimination.
//!
//! A rule has an instance for each value of all its variables together. The literals that share a
//! variable which the head lacks can become a rule of their own, whose head lacks it too. Then the
//! instances of the two add up, where they multiplied.

use crate::check::Relation;
use crate::rule::{Literal, Rule, Sentence, Variables, each, union};
use crate::sheet::Sheet;
use crate::term::{Term, Terms};

/// Replaces the rules that are needed with their parts.
pub fn rules(sheet: &mut Sheet, relations: &mut Vec<Relation>) {
    let whole = std::mem::take(&mut sheet.rules);
    let mut splitter = Splitter { terms: &mut sheet.terms, relations, parts: Vec::new() };
    for mut rule in whole {
        if splitter.relations[rule.head.relation.index()].is_needed {
            splitter.split(&mut rule);
        }
        sheet.rules.push(rule);
    }
    sheet.rules.extend(splitter.parts);
}

struct Splitter<'a> {
    terms: &'a mut Terms,
    relations: &'a mut Vec<Relation>,
    parts: Vec<Rule>,
}

impl Splitter<'_> {
    fn split(&mut self, rule: &mut Rule) {
        let is_move =
            |literal: &&Literal| literal.positive().is_some_and(|it| it.relation == Term::DOES);
        // What only a move decides stays in one piece, which the circuit knows for a set of moves.
        for of_move in Vec::from_iter(rule.body.iter().filter(is_move).map(Literal::variables)) {
            let others = rule.body.iter().filter(|literal| self.is_dynamic(literal));
            let others =
                others.filter(|literal| !is_move(literal) || literal.variables() != of_move);
            let own = of_move & !rule.head.variables() & !union(others.map(Literal::variables));
            if own != 0 && rule.body.iter().filter(|literal| self.is_dynamic(literal)).count() > 1 {
                self.eliminate(rule, own);
            }
        }
        loop {
            let sets = Vec::from_iter(rule.body.iter().map(Literal::variables));
            let all = union(sets.iter().copied());
            let company =
                |variable: Variables| union(sets.iter().copied().filter(|set| set & variable != 0));
            let inner = each(all & !rule.head.variables()).map(|variable| 1 << variable);
            match inner.min_by_key(|&variable| company(variable).count_ones()) {
                Some(variable) if company(variable) != all => self.eliminate(rule, variable),
                _ => return,
            }
        }
    }

    fn is_dynamic(&self, literal: &Literal) -> bool {
        literal.sentence().is_some_and(|it| self.relations[it.relation.index()].is_dynamic)
    }

    /// Moves the literals that have any of `variables` to a rule of their own.
    fn eliminate(&mut self, rule: &mut Rule, variables: Variables) {
        let mut body = Vec::from_iter(
            rule.body.extract_if(.., |literal| literal.variables() & variables != 0),
        );
        if body.is_empty() {
            return;
        }
        let inside = union(body.iter().map(Literal::variables));
        let kept =
            inside & (rule.head.variables() | union(rule.body.iter().map(Literal::variables)));
        let is_dynamic = self.relations[rule.head.relation.index()].is_dynamic
            && body.iter().any(|literal| self.is_dynamic(literal));
        // The rest of the rule still says which values are worth trying, and some have no others.
        for literal in &rule.body {
            match (literal, literal.variables() & inside) {
                (_, 0) => {}
                (_, shared) if shared == literal.variables() && !self.is_dynamic(literal) => {
                    body.push(literal.clone())
                }
                (Literal::Holds(_), shared) => {
                    body.push(self.define(&rule.head, shared, vec![literal.clone()], false))
                }
                _ => {}
            }
        }
        rule.body.push(self.define(&rule.head, kept, body, is_dynamic));
    }

    /// A new relation of `variables`. Unless it `is_dynamic`, it holds wherever `body` could.
    fn define(
        &mut self,
        parent: &Sentence,
        variables: Variables,
        body: Vec<Literal>,
        is_dynamic: bool,
    ) -> Literal {
        let head = Sentence::of(self.terms.fresh_word(), variables, parent.span);
        self.relations.push(self.relations[parent.relation.index()].helper(is_dynamic));
        self.parts.push(Rule { head: head.clone(), body });
        Literal::Holds(head)
    }
}
