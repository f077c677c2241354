//! Ludemes that can be edited.

use std::fmt;

use pocketlud_language::{Description, Library, Node, Source, Variant};

use crate::syntax::{preorder, unlabelled};

/// A ludeme, list or value. It prints as Ludii text.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tree {
    pub label: Option<String>,
    form: Form,
    pub children: Vec<Tree>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Value(String),
    List,
    Call(String),
}

impl Tree {
    pub fn of(node: &Node) -> Self {
        let label = node.label().map(str::to_owned);
        let form = match node.head() {
            Some(head) => Form::Call(head.to_owned()),
            None if node.is_list() => Form::List,
            None => Form::Value(unlabelled(node)),
        };
        Self { label, form, children: node.children().iter().map(Self::of).collect() }
    }

    /// The arguments in `text`, which uses no definition.
    pub fn parse(text: &str) -> Option<Vec<Self>> {
        let source = Source::new("", format!("(game {text})"));
        let wrapped = Description::expand(&source, &Library::default(), &Variant::default());
        Some(Self::of(wrapped.ok()?.game()).children)
    }

    /// A number or a keyword.
    pub fn value(text: impl ToString) -> Self {
        Self { label: None, form: Form::Value(text.to_string()), children: Vec::new() }
    }

    pub fn quoted(text: &str) -> Self {
        Self::value(format!("\"{text}\""))
    }

    pub fn call(head: &str, children: impl IntoIterator<Item = Self>) -> Self {
        Self { label: None, form: Form::Call(head.into()), children: Vec::from_iter(children) }
    }

    pub fn list(children: impl IntoIterator<Item = Self>) -> Self {
        Self { label: None, form: Form::List, children: Vec::from_iter(children) }
    }

    pub fn labelled(self, label: &str) -> Self {
        Self { label: Some(label.to_owned()), ..self }
    }

    /// Becomes `other`, but keeps its label.
    pub fn set(&mut self, other: Self) {
        *self = Self { label: self.label.take(), ..other };
    }

    /// Empty for a list or a value.
    pub fn head(&self) -> &str {
        if let Form::Call(head) = &self.form { head } else { "" }
    }

    /// A value as it is written. Empty for a ludeme or a list.
    pub fn text(&self) -> &str {
        if let Form::Value(text) = &self.form { text } else { "" }
    }

    /// The head of a ludeme, a value as it is written, or `{}`.
    pub fn word(&self) -> &str {
        match &self.form {
            Form::Value(word) | Form::Call(word) => word,
            Form::List => "{}",
        }
    }

    pub fn is_value(&self) -> bool {
        matches!(self.form, Form::Value(_))
    }

    pub fn is_list(&self) -> bool {
        self.form == Form::List
    }

    pub fn string(&self) -> Option<&str> {
        self.text().strip_prefix('"')?.strip_suffix('"')
    }

    pub fn number(&self) -> Option<usize> {
        self.text().parse().ok()
    }

    /// The first argument that is a string.
    pub fn name(&self) -> Option<&str> {
        self.children.iter().find_map(Self::string)
    }

    /// Whether this keyword is one of its arguments.
    pub fn says(&self, word: &str) -> bool {
        self.children.iter().any(|child| child.text() == word)
    }

    /// Its arguments, with a list's items in the place of the list.
    pub fn members(&self) -> Vec<&Self> {
        let mut members = Vec::new();
        for child in &self.children {
            if child.is_list() { members.extend(child.members()) } else { members.push(child) }
        }
        members
    }

    pub fn child(&self, head: &str) -> Option<&Self> {
        self.children.iter().find(|child| child.head() == head)
    }

    /// The first ludeme with this head, at any depth.
    pub fn find(&self, head: &str) -> Option<&Self> {
        self.all().find(|tree| tree.head() == head)
    }

    /// This and all beneath it, in the order of the text.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        preorder(self, |tree| &tree.children)
    }

    /// Changes all that is beneath this, and then this.
    pub fn edit(&mut self, change: &mut impl FnMut(&mut Self)) {
        self.children.iter_mut().for_each(|child| child.edit(change));
        change(self);
    }
}

impl fmt::Display for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.label.iter().try_for_each(|label| write!(f, "{label}:"))?;
        match &self.form {
            Form::Value(text) => f.write_str(text),
            Form::List => write!(f, "{{{}}}", joined(&self.children)),
            Form::Call(head) if self.children.is_empty() => write!(f, "({head})"),
            Form::Call(head) => write!(f, "({head} {})", joined(&self.children)),
        }
    }
}

pub(crate) fn joined<'a>(trees: impl IntoIterator<Item = &'a Tree>) -> String {
    Vec::from_iter(trees.into_iter().map(Tree::to_string)).join(" ")
}
