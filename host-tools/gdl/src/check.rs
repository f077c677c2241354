//! What each relation depends on, and whether GDL allows that.

use pocketlud_language::{Error, Result, Span, did_you_mean};
use rustc_hash::FxHashSet;

use crate::graph::components;
use crate::rule::{Literal, Rule, Sentence};
use crate::sheet::Sheet;
use crate::term::Term;

/// What grounding needs to know of a relation.
#[derive(Clone, Copy, Debug, Default)]
pub struct Relation {
    /// Whether anything that the game shows depends on it.
    pub is_needed: bool,
    /// Whether its atoms become gates. The others are decided by grounding.
    pub is_dynamic: bool,
    /// When its rules are grounded: after those of each relation that it negates, unless that is dynamic.
    pub stage: usize,
    reads_facts: bool,
    reads_moves: bool,
}

impl Relation {
    /// One that is split off a rule for this.
    pub fn helper(self, is_dynamic: bool) -> Self {
        Self { is_dynamic, ..self }
    }

    pub fn make_dynamic(&mut self) {
        (self.is_dynamic, self.stage) = (true, usize::MAX);
    }
}

/// All relations, by the [index](Term::index) of their names.
pub fn relations(sheet: &Sheet) -> Result<Vec<Relation>> {
    check_presence(sheet)?;
    let count = sheet.terms.words();
    let mut uses = vec![Vec::new(); count];
    for Rule { head, body } in &sheet.rules {
        let used = |literal: &Literal| {
            Some((literal.sentence()?.relation.index(), literal.positive().is_none()))
        };
        uses[head.relation.index()].extend(body.iter().filter_map(used));
    }
    let mut edges = (0..count).flat_map(|user| uses[user].iter().map(move |used| (user, used.0)));
    let components = components(count, &mut edges);

    let mut relations = vec![Relation::default(); count];
    for component in &components {
        let members = FxHashSet::from_iter(component.iter().copied());
        let mut own = Relation {
            reads_facts: members.contains(&Term::TRUE.index()),
            reads_moves: members.contains(&Term::DOES.index()),
            ..Relation::default()
        };
        for &(used, is_negated) in component.iter().flat_map(|&member| &uses[member]) {
            own.reads_facts |= relations[used].reads_facts;
            own.reads_moves |= relations[used].reads_moves;
            // Negation within a recursion is left to the gates, where only a true circle is a fault.
            own.is_dynamic |= relations[used].is_dynamic || is_negated && members.contains(&used);
            own.stage = own.stage.max(relations[used].stage.saturating_add(is_negated.into()));
        }
        if own.is_dynamic || own.reads_facts || own.reads_moves {
            own.make_dynamic();
        }
        component.iter().for_each(|&member| relations[member] = own);
    }

    let mut waiting = Term::ASKED.map(Term::index).to_vec();
    while let Some(relation) = waiting.pop() {
        if !std::mem::replace(&mut relations[relation].is_needed, true) {
            waiting.extend(uses[relation].iter().map(|used| used.0));
        }
    }
    sheet.rules.iter().try_for_each(|rule| check_order(sheet, rule, &relations))?;
    Ok(relations)
}

fn check_presence(sheet: &Sheet) -> Result<()> {
    let required = [
        (Term::ROLE, "name each player, as in `(role white)`"),
        (
            Term::LEGAL,
            "say what a role may do, as in `(<= (legal white noop) (true (control black)))`",
        ),
        (Term::TERMINAL, "say when the game ends, as in `(<= terminal (true (step 9)))`"),
        (Term::GOAL, "say what the end is worth, as in `(<= (goal white 100) (line white))`"),
    ];
    let is_missing = |relation| sheet.rules.iter().all(|rule| rule.head.relation != relation);
    required.into_iter().find(|&(relation, _)| is_missing(relation)).map_or(
        Ok(()),
        |(relation, help)| {
            let message = format!("the game has no `{}`", sheet.terms.text(relation));
            Err(Error::invalid(Span::default(), message).with_help(help))
        },
    )
}

/// Nothing can depend on what comes after it.
fn check_order(sheet: &Sheet, Rule { head, body }: &Rule, relations: &[Relation]) -> Result<()> {
    for sentence in body.iter().filter_map(Literal::sentence) {
        let used = relations[sentence.relation.index()];
        let later = match head.relation {
            Term::INIT if used.reads_facts => "true",
            Term::INIT | Term::LEGAL | Term::GOAL | Term::TERMINAL if used.reads_moves => "does",
            _ => continue,
        };
        let [head, used] = [head, sentence].map(|it| sheet.terms.text(it.relation));
        let through = (used != later).then(|| format!("`{used}` does"));
        return Err(Error::invalid(sentence.span, format!("`{head}` cannot depend on `{later}`"))
            .or_help(through));
    }
    Ok(())
}

/// Refuses a rule that is needed, and has a variable without a value even with its guard.
pub fn safety(sheet: &Sheet, relations: &[Relation]) -> Result<()> {
    let is_unsafe =
        |rule: &&Rule| relations[rule.head.relation.index()].is_needed && rule.unbound() != 0;
    let spans =
        FxHashSet::from_iter(sheet.rules.iter().filter(is_unsafe).map(|rule| rule.head.span));
    let faulty = sheet.unsafe_rules.iter().find(|(head, _)| spans.contains(&head.span));
    faulty.map_or(Ok(()), |(_, error)| Err(error.clone()))
}

/// One for each relation that a rule asks about, but that nothing concludes with so many arguments.
pub fn warnings(sheet: &Sheet) -> Vec<Error> {
    const MAX_WARNINGS: usize = 20;
    let form = |sentence: &Sentence| (sentence.relation, sentence.arguments.len());
    let mut known = FxHashSet::from_iter([(Term::TRUE, 1), (Term::DOES, 2)]);
    let heads = sheet.rules.iter().map(|rule| form(&rule.head)).filter(|&form| known.insert(form));
    let heads = Vec::from_iter(heads.map(|(relation, arity)| (sheet.terms.text(relation), arity)));
    let warn = |sentence: &Sentence| {
        let name = sheet.terms.text(sentence.relation);
        let help = match heads.iter().find(|head| head.0 == name) {
            Some((_, arity)) => Some(format!("`{name}` has {arity} arguments elsewhere")),
            None => did_you_mean(
                &name,
                heads.iter().map(|head| head.0.as_str()).chain(["true", "does", "distinct"]),
            ),
        };
        Error::invalid(sentence.span, format!("no rule concludes this `{name}`, so it never holds"))
            .or_help(help)
    };
    let asked = sheet.rules.iter().flat_map(|rule| &rule.body).filter_map(Literal::sentence);
    asked.filter(|sentence| known.insert(form(sentence))).take(MAX_WARNINGS).map(warn).collect()
}
