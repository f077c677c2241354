//! Grounding: every atom that could ever hold, and the clauses that make it hold.
//!
//! Any fact that could come next may be true, any move that could be legal may be made, and any
//! dynamic atom may fail. So it finds too much, and never too little. It does not read `base` and
//! `input`, which rule sheets often lack or get wrong.
//!
//! Each new atom is joined with those before it. A join goes on with whichever literal has the
//! fewest rows for the values so far.

mod plan;
mod table;

use pocketlud_language::{Result, Span};

use self::plan::{Plan, Tables};
use crate::check::Relation;
use crate::limits;
use crate::rule::{Literal, Pattern, Rule, Sentence, Test, Variables};
use crate::sheet::Sheet;
use crate::term::{Term, Terms, Tuples};

/// The number of a relation of ground terms.
pub type Atom = usize;

/// The ground rules of a game.
#[derive(Default)]
pub struct Grounded {
    /// Each is a relation, and then its arguments.
    pub atoms: Tuples,
    /// By atom, whether it could hold. The others were only negated.
    pub is_possible: Vec<bool>,
    /// For each clause, its head and where its body ends.
    heads: Vec<(u32, u32)>,
    /// Each is twice an atom, and one more if it is negated.
    bodies: Vec<u32>,
}

impl Grounded {
    /// The atoms that could hold, each with its relation and its arguments.
    pub fn possible(&self) -> impl Iterator<Item = (Atom, &[Term])> {
        let atoms = (0..self.is_possible.len()).filter(|&atom| self.is_possible[atom]);
        atoms.map(|atom| (atom, self.atoms.get(atom)))
    }

    /// The head of each clause.
    pub fn heads(&self) -> impl Iterator<Item = Atom> {
        self.heads.iter().map(|&(head, _)| head as Atom)
    }

    /// The atoms in the body of a clause, and whether each is negated.
    pub fn body(&self, clause: usize) -> impl Iterator<Item = (Atom, bool)> {
        let start = clause.checked_sub(1).map_or(0, |earlier| self.heads[earlier].1);
        let body = &self.bodies[start as usize..self.heads[clause].1 as usize];
        body.iter().map(|&literal| (literal as Atom / 2, literal % 2 == 1))
    }
}

pub fn ground(sheet: &mut Sheet, relations: &[Relation]) -> Result<Grounded> {
    let link = |later, earlier, variables| {
        let sentence = |relation| Sentence::of(relation, variables, sheet.place_of(earlier));
        Rule { head: sentence(later), body: vec![Literal::Holds(sentence(earlier))] }
    };
    let links = [
        link(Term::TRUE, Term::INIT, 0b1),
        link(Term::TRUE, Term::NEXT, 0b1),
        link(Term::DOES, Term::LEGAL, 0b11),
    ];
    let relation = |head: &Sentence| relations[head.relation.index()];
    let needed = sheet.rules.iter().filter(|rule| relation(&rule.head).is_needed);
    let mut tables = Tables::default();
    let mut plans = Vec::from_iter(needed.chain(&links).map(|rule| tables.plan(rule, relations)));
    plans.sort_by_key(|plan| relation(plan.head).stage);

    let mut grounder = Grounder {
        terms: &mut sheet.terms,
        users: vec![Vec::new(); tables.all.len()],
        tables,
        found: Grounded::default(),
        waiting: Vec::new(),
        values: [Term::default(); limits::VARIABLES.max],
        matched: vec![0; plans.iter().map(|plan| plan.joins.len()).max().unwrap_or(0)],
        stack: Vec::new(),
        steps: 0,
        latest: Span::default(),
    };
    for stage in plans.chunk_by(|one, other| relation(one.head).stage == relation(other.head).stage)
    {
        stage.iter().try_for_each(|plan| grounder.start(plan))?;
        grounder.saturate()?;
    }
    Ok(grounder.found)
}

struct Grounder<'a> {
    terms: &'a mut Terms,
    tables: Tables,
    /// For each table, the rules that have started, each with its join of that table.
    users: Vec<Vec<(&'a Plan<'a>, usize)>>,
    found: Grounded,
    /// The atoms that are not yet in the tables.
    waiting: Vec<Atom>,
    /// The value of each variable of the present rule.
    values: [Term; limits::VARIABLES.max],
    /// The atom of each of its joins.
    matched: Vec<Atom>,
    /// The parts of the terms that are being made.
    stack: Vec<Term>,
    steps: usize,
    /// The head of the rule that concluded an atom last.
    latest: Span,
}

impl<'a> Grounder<'a> {
    /// Joins what the tables have, and has the rule told of each row to come.
    fn start(&mut self, plan: &'a Plan<'a>) -> Result<()> {
        if !plan.filters.iter().all(|&(variables, filter)| variables != 0 || self.passes(filter)) {
            return Ok(());
        }
        for (index, join) in plan.joins.iter().enumerate() {
            self.users[join.table].push((plan, index));
        }
        self.join(plan, &mut Vec::from_iter(0..plan.joins.len()), 0)
    }

    fn saturate(&mut self) -> Result<()> {
        let mut others = Vec::new();
        while let Some(atom) = self.waiting.pop() {
            for table in self.tables.candidates(self.found.atoms.get(atom)) {
                self.steps += 1;
                limits::check(limits::STEPS, self.steps, self.latest)?;
                let arguments = &self.found.atoms.get(atom)[1..];
                let Some(row) = self.tables.all[table].offer(atom, arguments, self.terms) else {
                    continue;
                };
                for user in 0..self.users[table].len() {
                    let (plan, join) = self.users[table][user];
                    others.clear();
                    others.extend((0..plan.joins.len()).filter(|&other| other != join));
                    self.take(plan, (join, row), &mut others, 0)?;
                }
            }
        }
        Ok(())
    }

    /// Finds all ways to match the joins that are `left`, where the `bound` variables have values.
    fn join(&mut self, plan: &Plan<'_>, left: &mut [usize], bound: Variables) -> Result<()> {
        let mut fewest: Option<(usize, table::Rows)> = None;
        for (place, &index) in left.iter().enumerate() {
            let (join, mut known) = (&plan.joins[index], 0);
            for (column, &variable) in join.columns.iter().enumerate() {
                known |= (bound >> variable & 1) << column;
            }
            let rows =
                self.tables.all[join.table].find(known, |column| self.values[join.columns[column]]);
            self.steps += 1;
            if fewest.is_none_or(|(_, others)| rows.len() < others.len()) {
                fewest = Some((place, rows));
            }
            if rows.len() <= 1 {
                break;
            }
        }
        let Some((place, mut rows)) = fewest else { return self.conclude(plan) };
        left.swap(0, place);
        while let Some(row) = self.tables.all[plan.joins[left[0]].table].next(&mut rows) {
            self.take(plan, (left[0], row), &mut left[1..], bound)?;
        }
        Ok(())
    }

    /// Matches one join with a row, and goes on with the others.
    fn take(
        &mut self,
        plan: &Plan<'_>,
        (index, row): (usize, usize),
        left: &mut [usize],
        bound: Variables,
    ) -> Result<()> {
        self.steps += 1;
        limits::check(limits::STEPS, self.steps, plan.head.span)?;
        let join = &plan.joins[index];
        let (atom, values) = self.tables.all[join.table].row(row);
        for (&variable, &value) in join.columns.iter().zip(values) {
            if bound >> variable & 1 != 0 && self.values[variable] != value {
                return Ok(());
            }
            self.values[variable] = value;
        }
        self.matched[index] = atom;
        let now = bound | join.variables;
        for &(variables, filter) in &plan.filters {
            if variables & !now == 0 && variables & !bound != 0 && !self.passes(filter) {
                return Ok(());
            }
        }
        self.join(plan, left, now)
    }

    fn conclude(&mut self, plan: &Plan<'_>) -> Result<()> {
        let span = plan.head.span;
        let head = self.atom(plan.head, span)?;
        if !std::mem::replace(&mut self.found.is_possible[head], true) {
            self.waiting.push(head);
            self.latest = span;
        }
        if !plan.is_recorded {
            return Ok(());
        }
        for (join, &atom) in plan.joins.iter().zip(&self.matched) {
            if join.is_dynamic {
                self.found.bodies.push(2 * atom as u32);
            }
        }
        for negation in &plan.negations {
            let atom = self.atom(negation, span)?;
            self.found.bodies.push(2 * atom as u32 + 1);
        }
        self.found.heads.push((head as u32, self.found.bodies.len() as u32));
        limits::check(
            limits::GROUND_LITERALS,
            self.found.heads.len() + self.found.bodies.len(),
            span,
        )
    }

    fn passes(&mut self, filter: &Literal) -> bool {
        match filter {
            Literal::Test(test) => self.holds(test),
            Literal::Holds(sentence) | Literal::Fails(sentence) => {
                self.spell(sentence);
                let atom = self.found.atoms.find(&self.stack);
                atom.is_some_and(|atom| self.found.is_possible[atom]) == filter.positive().is_some()
            }
        }
    }

    fn holds(&mut self, test: &Test) -> bool {
        match test {
            Test::Distinct([one, other]) => self.term(one) != self.term(other),
            Test::Not(test) => !self.holds(test),
            Test::Any(tests) => tests.iter().any(|test| self.holds(test)),
        }
    }

    fn atom(&mut self, sentence: &Sentence, span: Span) -> Result<Atom> {
        self.spell(sentence);
        let atom = self.found.atoms.intern(&self.stack);
        if atom == self.found.is_possible.len() {
            self.found.is_possible.push(false);
            limits::check(
                limits::ATOMS,
                self.found.is_possible.len().max(self.terms.compounds()),
                span,
            )?;
            let largest = self.stack.iter().map(|&term| self.terms.size(term)).max();
            limits::check(limits::TERM, largest.unwrap_or(0), span)?;
        }
        Ok(atom)
    }

    /// Leaves its relation and its arguments, and nothing else, on the stack.
    fn spell(&mut self, sentence: &Sentence) {
        self.steps += 1 + sentence.arguments.len() / 4;
        self.stack.clear();
        self.stack.push(sentence.relation);
        self.push_all(&sentence.arguments);
    }

    fn push_all(&mut self, patterns: &[Pattern]) {
        for pattern in patterns {
            let term = self.term(pattern);
            self.stack.push(term);
        }
    }

    fn term(&mut self, pattern: &Pattern) -> Term {
        match pattern {
            Pattern::Variable(variable) => self.values[*variable],
            Pattern::Ground(term) => *term,
            Pattern::Compound(parts) => {
                let start = self.stack.len();
                self.steps += 2;
                self.push_all(parts);
                let term = self.terms.compound(&self.stack[start..]);
                self.stack.truncate(start);
                term
            }
        }
    }
}
