//! Rules, with their variables numbered.

use pocketlud_language::Span;

use crate::term::Term;

/// Some of a rule's variables, a bit each.
pub type Variables = u128;

/// The numbers of `variables`, in order.
pub fn each(variables: Variables) -> impl Iterator<Item = usize> + Clone {
    (0..(Variables::BITS - variables.leading_zeros()) as usize)
        .filter(move |at| variables >> at & 1 != 0)
}

/// The variables that are in any of `sets`.
pub fn union(sets: impl IntoIterator<Item = Variables>) -> Variables {
    sets.into_iter().fold(0, |all, set| all | set)
}

/// A term that may have variables.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    Variable(usize),
    Ground(Term),
    /// A function's name, and then its arguments.
    Compound(Vec<Pattern>),
}

impl Pattern {
    /// The term, if it has no variable.
    pub fn term(&self) -> Option<Term> {
        if let Self::Ground(term) = *self { Some(term) } else { None }
    }

    pub fn variables(&self) -> Variables {
        match self {
            Self::Variable(variable) => 1 << variable,
            Self::Ground(_) => 0,
            Self::Compound(parts) => union(parts.iter().map(Self::variables)),
        }
    }
}

/// A relation of some patterns.
#[derive(Clone, Debug)]
pub struct Sentence {
    pub relation: Term,
    pub arguments: Vec<Pattern>,
    pub span: Span,
}

impl Sentence {
    /// A relation of just these variables.
    pub fn of(relation: Term, variables: Variables, span: Span) -> Self {
        Self { relation, arguments: each(variables).map(Pattern::Variable).collect(), span }
    }

    pub fn variables(&self) -> Variables {
        union(self.arguments.iter().map(Pattern::variables))
    }
}

/// One condition of a rule.
#[derive(Clone, Debug)]
pub enum Literal {
    Holds(Sentence),
    Fails(Sentence),
    Test(Test),
}

impl Literal {
    pub fn sentence(&self) -> Option<&Sentence> {
        match self {
            Self::Holds(sentence) | Self::Fails(sentence) => Some(sentence),
            Self::Test(_) => None,
        }
    }

    /// The sentence, if it gives values to its variables.
    pub fn positive(&self) -> Option<&Sentence> {
        self.sentence().filter(|_| matches!(self, Self::Holds(_)))
    }

    pub fn variables(&self) -> Variables {
        match self {
            Self::Holds(sentence) | Self::Fails(sentence) => sentence.variables(),
            Self::Test(test) => test.variables(),
        }
    }
}

/// A condition that only compares terms.
#[derive(Clone, Debug)]
pub enum Test {
    Distinct([Pattern; 2]),
    Not(Box<Test>),
    Any(Vec<Test>),
}

impl Test {
    pub fn variables(&self) -> Variables {
        match self {
            Self::Distinct(pair) => union(pair.iter().map(Pattern::variables)),
            Self::Not(test) => test.variables(),
            Self::Any(tests) => union(tests.iter().map(Self::variables)),
        }
    }
}

/// The head holds if all of the body does.
#[derive(Clone, Debug)]
pub struct Rule {
    pub head: Sentence,
    pub body: Vec<Literal>,
}

impl Rule {
    /// The variables to which its body gives no value.
    pub fn unbound(&self) -> Variables {
        (self.head.variables() | union(self.body.iter().map(Literal::variables)))
            & !bound_by(&self.body)
    }
}

/// The variables to which a `body` gives values.
pub fn bound_by(body: &[Literal]) -> Variables {
    union(body.iter().filter_map(Literal::positive).map(Sentence::variables))
}
