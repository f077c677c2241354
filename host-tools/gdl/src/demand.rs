//! Grounding a relation only for the arguments that it is asked about: the method of magic sets.
//!
//! Rule sheets are written for a prover that works down from a question, so a relation may have
//! far more atoms than are ever wanted, or a variable to which only its callers give a value. Each
//! rule of such a relation gets a guard, which holds for what the literals before a call could ask.

use std::collections::BTreeMap;

use pocketlud_language::Result;
use rustc_hash::FxHashSet;

use crate::check::Relation;
use crate::limits;
use crate::rule::{Literal, Rule, Sentence, Variables, bound_by};
use crate::sheet::Sheet;
use crate::term::Term;

/// A relation, and whether a call gives each of its arguments.
type Call = (Term, Vec<bool>);

/// Guards the relations among `seeds`, and all that depend on them.
pub fn guard(sheet: &mut Sheet, relations: &mut Vec<Relation>, seeds: &[Term]) -> Result<()> {
    let guarded = dependants(sheet, relations, seeds);
    // What is grounded only in part cannot decide a negation, so the gates have to.
    guarded.iter().for_each(|relation| relations[relation.index()].make_dynamic());
    let rules =
        Vec::from_iter(sheet.rules.extract_if(.., |rule| guarded.contains(&rule.head.relation)));
    let (mut guards, mut size) = (BTreeMap::<Call, Term>::new(), 0);
    let mut waiting =
        Vec::from_iter(Term::ASKED.map(|relation| (relation, None::<(Term, Vec<bool>)>)));
    while let Some((relation, guard)) = waiting.pop() {
        for rule in rules.iter().filter(|rule| rule.head.relation == relation) {
            let mut body = Vec::new();
            if let Some((guard, given)) = &guard {
                let Some(own) = narrowed(&rule.head, *guard, given) else { continue };
                body.push(Literal::Holds(own));
            }
            for literal in in_order(&rule.body, bound_by(&body)) {
                if let Some(sentence) = literal.sentence().filter(|it| {
                    guarded.contains(&it.relation) && !Term::ASKED.contains(&it.relation)
                }) {
                    let given = Vec::from_iter(
                        sentence.arguments.iter().map(|it| it.variables() & !bound_by(&body) == 0),
                    );
                    let guard =
                        *guards.entry((sentence.relation, given.clone())).or_insert_with(|| {
                            let guard = sheet.terms.fresh_word();
                            relations.push(relations[relation.index()].helper(false));
                            waiting.push((sentence.relation, Some((guard, given.clone()))));
                            guard
                        });
                    size += body.len();
                    sheet.rules.extend(
                        narrowed(sentence, guard, &given)
                            .map(|head| Rule { head, body: body.clone() }),
                    );
                }
                body.push(literal.clone());
            }
            size += body.len();
            limits::check(limits::WRITTEN_OUT, size, rule.head.span)?;
            sheet.rules.push(Rule { head: rule.head.clone(), body });
        }
    }
    Ok(())
}

/// The `seeds`, and the relations that are needed and depend on any.
fn dependants(sheet: &Sheet, relations: &[Relation], seeds: &[Term]) -> FxHashSet<Term> {
    let mut users = vec![Vec::new(); relations.len()];
    for Rule { head, body } in &sheet.rules {
        body.iter()
            .filter_map(Literal::sentence)
            .for_each(|it| users[it.relation.index()].push(head.relation));
    }
    let (mut found, mut waiting) = (FxHashSet::default(), seeds.to_vec());
    while let Some(relation) = waiting.pop() {
        if relations[relation.index()].is_needed && found.insert(relation) {
            waiting.extend(&users[relation.index()]);
        }
    }
    found
}

/// `guard` of the `given` arguments of `sentence`, unless that has another number of them.
fn narrowed(sentence: &Sentence, guard: Term, given: &[bool]) -> Option<Sentence> {
    let arguments = sentence.arguments.iter().zip(given).filter(|(_, is_given)| **is_given);
    let arguments = arguments.map(|(argument, _)| argument.clone()).collect();
    (given.len() == sentence.arguments.len()).then_some(Sentence {
        relation: guard,
        arguments,
        span: sentence.span,
    })
}

/// A body as it is written, but with each negation and test only once its variables have values.
fn in_order(body: &[Literal], mut bound: Variables) -> Vec<&Literal> {
    let (mut ordered, mut waiting) = (Vec::new(), Vec::new());
    for literal in body {
        match literal.positive() {
            Some(sentence) => {
                bound |= sentence.variables();
                ordered.push(literal);
            }
            None => waiting.push(literal),
        }
        ordered.extend(waiting.extract_if(.., |literal| literal.variables() & !bound == 0));
    }
    ordered.extend(waiting);
    ordered
}
