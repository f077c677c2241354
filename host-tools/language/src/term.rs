//! The typed ludeme tree: every argument is bound to the parameter that it fills.

use std::fmt;

use crate::{Declaration, Error, Result, Span};

/// A node of the typed tree.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Where it was written.
    pub span: Span,
    /// What it is.
    pub value: Value,
}

/// The kinds of node.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// A whole number, or a named constant such as `Off`.
    Integer(i32),
    /// A number with a fraction.
    Decimal(f64),
    /// Text in double quotes, without them.
    String(String),
    /// A keyword such as `Mover` or `True`.
    Word(&'static str),
    /// Values in braces.
    List(Vec<Term>),
    /// A ludeme with its arguments.
    Call(Call),
}

/// One use of a ludeme.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    /// Where it was written.
    pub span: Span,
    /// The declaration that it matched.
    pub declaration: &'static Declaration,
    /// The arguments that were given, by parameter name.
    pub args: Vec<(&'static str, Term)>,
}

impl Call {
    /// The ludeme's head and leading words, such as `is Empty`.
    pub fn name(&self) -> &'static str {
        self.declaration.name()
    }

    /// Visits this ludeme and every one beneath it, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Call)) {
        visit(self);
        self.args.iter().for_each(|(_, term)| term.walk(visit));
    }

    /// The argument of this name, if it was given.
    pub fn arg(&self, name: &str) -> Option<&Term> {
        self.args.iter().find(|(parameter, _)| *parameter == name).map(|(_, term)| term)
    }

    /// The argument of this name, or an error that asks for it.
    pub fn required(&self, name: &str) -> Result<&Term> {
        self.arg(name).ok_or_else(|| Error::invalid(self.span, format!("`{name}` is missing here")))
    }

    /// The keyword given for this parameter.
    pub fn word(&self, name: &str) -> Option<&'static str> {
        self.arg(name)?.word()
    }

    /// The text given for this parameter.
    pub fn string(&self, name: &str) -> Option<&str> {
        self.arg(name)?.string()
    }

    /// The ludeme given for this parameter.
    pub fn call(&self, name: &str) -> Option<&Call> {
        self.arg(name)?.call()
    }

    /// What was given for a parameter that takes one value or a list of them.
    pub fn items(&self, name: &str) -> &[Term] {
        self.arg(name).map_or(&[], Term::items)
    }
}

impl Term {
    /// Visits every ludeme in this term, itself included, in the order of the text.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Call)) {
        match &self.value {
            Value::Call(call) => call.walk(visit),
            Value::List(items) => items.iter().for_each(|item| item.walk(visit)),
            _ => {}
        }
    }

    /// The number, whole or not.
    pub fn decimal(&self) -> Option<f64> {
        match self.value {
            Value::Decimal(number) => Some(number),
            _ => self.integer().map(f64::from),
        }
    }

    /// The number, if this is a whole one.
    pub fn integer(&self) -> Option<i32> {
        match self.value {
            Value::Integer(number) => Some(number),
            _ => None,
        }
    }

    /// The keyword, if this is one.
    pub fn word(&self) -> Option<&'static str> {
        match self.value {
            Value::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The text, if this is a string.
    pub fn string(&self) -> Option<&str> {
        match &self.value {
            Value::String(text) => Some(text),
            _ => None,
        }
    }

    /// The ludeme, if this is one.
    pub fn call(&self) -> Option<&Call> {
        match &self.value {
            Value::Call(call) => Some(call),
            _ => None,
        }
    }

    /// The items of a list, or else this term alone.
    pub fn items(&self) -> &[Term] {
        match &self.value {
            Value::List(items) => items,
            _ => std::slice::from_ref(self),
        }
    }
}

/// Prints the tree on one line, with each argument named: `(is Line length=3)`.
impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.value {
            Value::Integer(number) => write!(f, "{number}"),
            Value::Decimal(number) => write!(f, "{number:?}"),
            Value::String(text) => write!(f, "\"{text}\""),
            Value::Word(word) => f.write_str(word),
            Value::List(items) => crate::node::write_list(f, items),
            Value::Call(call) => call.fmt(f),
        }
    }
}

impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}", self.name())?;
        self.args.iter().try_for_each(|(name, term)| write!(f, " {name}={term}"))?;
        f.write_str(")")
    }
}
