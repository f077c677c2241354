//! The syntax of KIF, in which rule sheets and the messages of a match are written.

use std::fmt;

use pocketlud_language::{Error, Result, Span};

use crate::limits;

/// A word, or a list in brackets. It prints in lower case, with single spaces.
///
/// ```
/// let read = pocketlud_gdl::kif::read("( MARK 1  2 ) ; a comment")?;
/// assert_eq!(read[0].to_string(), "(mark 1 2)");
/// assert_eq!(read[0].items()[0].word(), Some("mark"));
/// # Ok::<(), pocketlud_language::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expression {
    /// Where it was written.
    pub span: Span,
    form: Form,
}

#[derive(Clone, Debug)]
enum Form {
    Word(Box<str>),
    List(Vec<Expression>),
}

impl Expression {
    /// The word in lower case, unless this is a list.
    pub fn word(&self) -> Option<&str> {
        match &self.form {
            Form::Word(word) => Some(word),
            Form::List(_) => None,
        }
    }

    /// The items of a list; a word has none.
    pub fn items(&self) -> &[Self] {
        match &self.form {
            Form::Word(_) => &[],
            Form::List(items) => items,
        }
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.word() {
            Some(word) => out.write_str(word),
            None => write!(
                out,
                "({})",
                Vec::from_iter(self.items().iter().map(Self::to_string)).join(" ")
            ),
        }
    }
}

/// Reads all the expressions of a text.
pub fn read(text: &str) -> Result<Vec<Expression>> {
    // Each list that is open: where it starts, and what came before it.
    let mut open: Vec<(usize, Vec<Expression>)> = Vec::new();
    let (mut items, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let at = text.len() - rest.len();
        let len = match first {
            '(' | ')' => Some(1),
            ';' => rest.find(['\n', '\r']),
            _ => rest.find(|next: char| next.is_whitespace() || "();".contains(next)),
        };
        let (token, after) = rest.split_at(len.unwrap_or(rest.len()));
        let span = Span::from(at..at + token.len());
        match first {
            ';' => {}
            '(' => {
                open.push((at, std::mem::take(&mut items)));
                limits::check(limits::NESTING, open.len(), span)?;
            }
            ')' => {
                let (start, outer) =
                    open.pop().ok_or_else(|| Error::invalid(span, "this `)` closes nothing"))?;
                let form = Form::List(std::mem::replace(&mut items, outer));
                items.push(Expression { span: (start..at + 1).into(), form });
            }
            _ => items.push(Expression { span, form: Form::Word(token.to_lowercase().into()) }),
        }
        rest = after.trim_start();
    }
    match open.first() {
        Some(&(at, _)) => Err(Error::invalid((at..at + 1).into(), "this `(` is never closed")),
        None => Ok(items),
    }
}
