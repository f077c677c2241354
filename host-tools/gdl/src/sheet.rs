//! From expressions to rules. An `or` that has a sentence in it becomes a rule for each way.

use pocketlud_language::{Error, Result, Span};

use crate::kif::Expression;
use crate::limits;
use crate::rule::{Literal, Pattern, Rule, Sentence, Test, each};
use crate::term::{Term, Terms};

/// How the relations of GDL are written.
const FORMS: [(Term, usize, &str); 8] = [
    (Term::ROLE, 1, "(role ROLE)"),
    (Term::INIT, 1, "(init FACT)"),
    (Term::TRUE, 1, "(true FACT)"),
    (Term::NEXT, 1, "(next FACT)"),
    (Term::DOES, 2, "(does ROLE MOVE)"),
    (Term::LEGAL, 2, "(legal ROLE MOVE)"),
    (Term::GOAL, 2, "(goal ROLE NUMBER)"),
    (Term::TERMINAL, 0, "terminal"),
];

/// The rules of a game.
#[derive(Default)]
pub struct Sheet {
    pub terms: Terms,
    pub rules: Vec<Rule>,
    /// In the order of the seats.
    pub roles: Vec<Term>,
    /// The head of each rule with a variable to which only a caller could give a value, and the
    /// error in case that none does.
    pub unsafe_rules: Vec<(Sentence, Error)>,
    /// The literals of all rules.
    size: usize,
}

/// The ways in which a formula can hold.
type Ways = Vec<Vec<Literal>>;

impl Sheet {
    pub fn read(sentences: &[Expression]) -> Result<Self> {
        let mut sheet = Self::default();
        for sentence in sentences {
            let (head, body) = match sentence.items() {
                [arrow, rest @ ..] if arrow.word() == Some("<=") => rest
                    .split_first()
                    .ok_or_else(|| Error::invalid(sentence.span, "this rule has no head"))?,
                _ => (sentence, &[][..]),
            };
            sheet.add(head, body)?;
        }
        Ok(sheet)
    }

    /// The place of the first rule for `relation`, or else the start of the text.
    pub fn place_of(&self, relation: Term) -> Span {
        let mut heads = self.rules.iter().map(|rule| &rule.head);
        heads.find(|head| head.relation == relation).map_or(Span::default(), |head| head.span)
    }

    fn add(&mut self, head: &Expression, body: &[Expression]) -> Result<()> {
        let mut reader = Reader { terms: &mut self.terms, variables: Vec::new() };
        let head = reader.sentence(head)?;
        let ways = reader.all(body, false)?;
        let variables = reader.variables;
        self.check_head(&head, body.is_empty())?;
        self.size += size(&ways);
        limits::check(limits::WRITTEN_OUT, self.size, head.span)?;
        for body in ways {
            limits::check(limits::LITERALS, body.len(), head.span)?;
            let mut rule = Rule { head: head.clone(), body };
            // These are only ever asked about a role.
            if let (Term::LEGAL | Term::GOAL, [role, _]) = (head.relation, &head.arguments[..])
                && role.variables() & rule.unbound() != 0
            {
                let role = Sentence {
                    relation: Term::ROLE,
                    arguments: vec![role.clone()],
                    span: head.span,
                };
                rule.body.insert(0, Literal::Holds(role));
            }
            let unbound = rule.unbound();
            if let Some(variable) = each(unbound & !head.variables()).chain(each(unbound)).next() {
                self.unsafe_rules.push((head.clone(), unbound_variable(variables[variable])));
            }
            self.rules.push(rule);
        }
        Ok(())
    }

    fn check_head(&mut self, head: &Sentence, is_fact: bool) -> Result<()> {
        let is_of_gdl_two = |term| self.terms.text(term) == "sees" && head.arguments.len() == 2;
        match (head.relation, &head.arguments[..]) {
            (Term::TRUE, _) => Err(Error::invalid(head.span, "no rule can conclude `true`")
                .with_help("`init` gives the first facts, and `next` the later ones")),
            (Term::DOES, _) => Err(Error::invalid(head.span, "no rule can conclude `does`")
                .with_help("`legal` gives the moves, and the players choose")),
            (Term::ROLE, &[Pattern::Ground(role)]) if is_fact => {
                self.roles.extend(Some(role).filter(|role| !self.roles.contains(role)));
                limits::check(limits::ROLES, self.roles.len(), head.span)
            }
            (Term::ROLE, _) => Err(Error::invalid(
                head.span,
                "a role must be a plain fact, such as `(role white)`",
            )),
            (relation, _) if is_of_gdl_two(relation) => Err(Error::unsupported(
                head.span,
                "`sees` belongs to GDL-II, which is not supported",
            )),
            _ => Ok(()),
        }
    }
}

fn unbound_variable(variable: &Expression) -> Error {
    Error::invalid(variable.span, format!("nothing gives `{variable}` a value")).with_help(
        "a variable must be in a sentence of the body, outside `not` and `distinct`, and in every way of an `or`",
    )
}

fn size(ways: &Ways) -> usize {
    ways.iter().map(|way| 1 + way.len()).sum()
}

/// Reads the parts of one rule.
struct Reader<'t, 'a> {
    terms: &'t mut Terms,
    /// Where each was first written.
    variables: Vec<&'a Expression>,
}

impl<'a> Reader<'_, 'a> {
    /// The ways in which all of `formulas` hold, or if `is_negated` all fail.
    fn all(&mut self, formulas: &'a [Expression], is_negated: bool) -> Result<Ways> {
        let mut ways = vec![Vec::new()];
        for formula in formulas {
            let own = self.formula(formula, is_negated)?;
            let product = size(&ways) * own.len() + size(&own) * ways.len();
            limits::check(limits::WRITTEN_OUT, product, formula.span)?;
            match &own[..] {
                [only] => ways.iter_mut().for_each(|way| way.extend_from_slice(only)),
                _ => {
                    ways = ways
                        .iter()
                        .flat_map(|way| own.iter().map(|more| [&way[..], more].concat()))
                        .collect()
                }
            }
        }
        Ok(ways)
    }

    fn formula(&mut self, formula: &'a Expression, is_negated: bool) -> Result<Ways> {
        let only = |literal| Ok(vec![vec![literal]]);
        if let Some(test) = self.test(formula)? {
            return only(Literal::Test(if is_negated { Test::Not(test.into()) } else { test }));
        }
        match connective(formula) {
            Some(("not", [inner])) => self.formula(inner, !is_negated),
            Some(("not", _)) => Err(Error::invalid(formula.span, "`not` takes one literal")),
            Some(("distinct", _)) => {
                Err(Error::invalid(formula.span, "`distinct` takes two terms"))
            }
            Some(("or", options)) if is_negated => self.all(options, true),
            Some(("or", options)) => {
                let mut ways = Vec::new();
                for option in options {
                    ways.extend(self.formula(option, false)?);
                    limits::check(limits::WRITTEN_OUT, ways.len(), option.span)?;
                }
                Ok(ways)
            }
            _ if is_negated => only(Literal::Fails(self.sentence(formula)?)),
            _ => only(Literal::Holds(self.sentence(formula)?)),
        }
    }

    fn test(&mut self, formula: &'a Expression) -> Result<Option<Test>> {
        Ok(match connective(formula) {
            Some(("distinct", [one, other])) => {
                Some(Test::Distinct([self.pattern(one)?, self.pattern(other)?]))
            }
            Some(("not", [inner])) => self.test(inner)?.map(|test| Test::Not(test.into())),
            Some(("or", options)) => {
                let tests = options.iter().map(|option| self.test(option));
                tests.collect::<Result<Option<_>>>()?.map(Test::Any)
            }
            _ => None,
        })
    }

    fn sentence(&mut self, sentence: &'a Expression) -> Result<Sentence> {
        let (name, arguments) = name_of(sentence)?;
        if let Some((word, _)) = connective(sentence) {
            let place = if word == "<=" { "within a rule" } else { "as a fact or a head" };
            return Err(Error::invalid(sentence.span, format!("`{word}` cannot stand {place}"))
                .or_help((word == "<=").then(|| "a `)` may be missing before it".into())));
        }
        let relation = self.terms.word(name);
        if let Some((.., form)) =
            FORMS.iter().find(|form| form.0 == relation && form.1 != arguments.len())
        {
            return Err(Error::invalid(sentence.span, format!("`{name}` is written as `{form}`")));
        }
        let arguments =
            arguments.iter().map(|argument| self.pattern(argument)).collect::<Result<_>>()?;
        Ok(Sentence { relation, arguments, span: sentence.span })
    }

    fn pattern(&mut self, term: &'a Expression) -> Result<Pattern> {
        match term.word() {
            Some(word) if word.starts_with('?') => {
                let known = self.variables.iter().position(|known| known.word() == Some(word));
                self.variables.extend(known.is_none().then_some(term));
                limits::check(limits::VARIABLES, self.variables.len(), term.span)?;
                Ok(Pattern::Variable(known.unwrap_or(self.variables.len() - 1)))
            }
            Some(word) => Ok(Pattern::Ground(self.terms.word(word))),
            None => {
                name_of(term)?;
                let parts = term
                    .items()
                    .iter()
                    .map(|part| self.pattern(part))
                    .collect::<Result<Vec<_>>>()?;
                let terms: Option<Vec<_>> = parts.iter().map(Pattern::term).collect();
                Ok(terms.map_or(Pattern::Compound(parts), |terms| {
                    Pattern::Ground(self.terms.compound(&terms))
                }))
            }
        }
    }
}

/// The word and the operands, if `formula` is one of the logic's own.
fn connective(formula: &Expression) -> Option<(&str, &[Expression])> {
    let (first, operands) = formula.items().split_first()?;
    Some((first.word().filter(|word| ["not", "or", "distinct", "<="].contains(word))?, operands))
}

/// The name of a relation or a function, and its arguments.
fn name_of(expression: &Expression) -> Result<(&str, &[Expression])> {
    let (first, arguments) = expression.items().split_first().unwrap_or((expression, &[]));
    match first.word() {
        Some(word) if word.starts_with('?') => {
            Err(Error::invalid(first.span, "a name must stand here, and not a variable"))
        }
        Some(word) => Ok((word, arguments)),
        None => Err(Error::invalid(first.span, "a name must stand here, and not a bracket")),
    }
}
