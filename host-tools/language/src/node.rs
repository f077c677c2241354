//! The untyped tree that expansion gives.

use std::fmt;

use crate::Span;

/// A ludeme, list or value of an expanded description. It prints as Ludii text.
#[derive(Clone, Debug)]
pub struct Node {
    pub(crate) span: Span,
    pub(crate) label: Option<Box<Label>>,
    pub(crate) form: Form,
    pub(crate) children: Vec<Node>,
}

/// A label has a place of its own, as its value may be an argument written far away.
#[derive(Clone, Debug)]
pub(crate) struct Label {
    pub name: Box<str>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum Form {
    Integer(i32),
    Decimal(f64),
    String(Box<str>),
    Word(Box<str>),
    List,
    Call(Box<str>),
}

impl Node {
    /// Where it was written.
    pub fn span(&self) -> Span {
        self.span
    }

    /// Changes the span of all that is in it.
    pub(crate) fn relocate(&mut self, change: &dyn Fn(Span) -> Span) {
        self.span = change(self.span);
        self.label.iter_mut().for_each(|label| label.span = change(label.span));
        self.children.iter_mut().for_each(|child| child.relocate(change));
    }

    /// The `at` of `at:3`.
    pub fn label(&self) -> Option<&str> {
        self.label.as_ref().map(|label| &*label.name)
    }

    /// The `is` of `(is Line 3)`.
    pub fn head(&self) -> Option<&str> {
        match &self.form {
            Form::Call(head) => Some(head),
            _ => None,
        }
    }

    /// The arguments of a ludeme, or the items of a list.
    pub fn children(&self) -> &[Node] {
        &self.children
    }

    /// The items of a list, or else this node alone.
    pub fn items(&self) -> &[Node] {
        if self.is_list() { &self.children } else { std::slice::from_ref(self) }
    }

    /// Whether it is in braces.
    pub fn is_list(&self) -> bool {
        matches!(self.form, Form::List)
    }

    /// The first ludeme with this head, at any depth, this one included.
    pub fn find(&self, head: &str) -> Option<&Node> {
        if self.head() == Some(head) {
            return Some(self);
        }
        self.children.iter().find_map(|child| child.find(head))
    }

    /// The argument with this label.
    pub fn labelled(&self, label: &str) -> Option<&Node> {
        self.children.iter().find(|child| child.label() == Some(label))
    }

    /// The text, if this is a string.
    pub fn string(&self) -> Option<&str> {
        match &self.form {
            Form::String(text) => Some(text),
            _ => None,
        }
    }

    /// The keyword, if this is one.
    pub fn word(&self) -> Option<&str> {
        match &self.form {
            Form::Word(word) => Some(word),
            _ => None,
        }
    }

    /// The number, if this is a whole one or a named constant.
    pub fn integer(&self) -> Option<i32> {
        match (&self.form, self.word()) {
            (Form::Integer(number), _) => Some(*number),
            (_, Some("Off" | "Undefined")) => Some(-1),
            (_, Some("End")) => Some(-2),
            (_, Some("Infinity")) => Some(1_000_000_000),
            _ => None,
        }
    }

    /// The number, whole or not.
    pub fn decimal(&self) -> Option<f64> {
        match self.form {
            Form::Decimal(number) => Some(number),
            _ => self.integer().map(f64::from),
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(label) = self.label() {
            write!(f, "{label}:")?;
        }
        match &self.form {
            Form::Integer(number) => write!(f, "{number}"),
            Form::Decimal(number) => write!(f, "{number:?}"),
            Form::String(text) => write!(f, "\"{text}\""),
            Form::Word(word) => f.write_str(word),
            Form::List => write_list(f, &self.children),
            Form::Call(head) => {
                write!(f, "({head}")?;
                self.children.iter().try_for_each(|child| write!(f, " {child}"))?;
                f.write_str(")")
            }
        }
    }
}

pub(crate) fn write_list(f: &mut fmt::Formatter<'_>, items: &[impl fmt::Display]) -> fmt::Result {
    f.write_str("{")?;
    for (index, item) in items.iter().enumerate() {
        write!(f, "{}{item}", if index == 0 { "" } else { " " })?;
    }
    f.write_str("}")
}
