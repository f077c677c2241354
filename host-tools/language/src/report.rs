//! An error as its reader sees it.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};

use crate::{Error, ErrorKind, Source};

/// The bytes shown on either side of a fault in a very long line.
const CONTEXT: usize = 120;

/// A refusal that prints as `FILE:LINE:COLUMN: message`, then the text at fault and any help.
#[derive(Clone, PartialEq, Eq)]
pub struct Report {
    kind: ErrorKind,
    /// The file, and the line and column if there are any.
    place: String,
    message: String,
    /// The bytes at fault, and the line that shows them.
    excerpt: Option<Box<(Range<usize>, String)>>,
    notes: Vec<String>,
}

impl Report {
    /// The kind of refusal.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// The place and the cause, on one line.
    pub fn summary(&self) -> String {
        one_line(&format!("{}: {}", self.place, self.message))
    }

    /// The bytes of the source's text that are at fault, unless the whole file is.
    pub fn bytes(&self) -> Option<Range<usize>> {
        self.excerpt.as_ref().map(|excerpt| excerpt.0.clone())
    }

    /// The cause and any help, for a reader who is shown the place.
    pub fn advice(&self) -> String {
        [std::slice::from_ref(&self.message), &self.notes].concat().join("\n")
    }

    /// Shows an error in `source`, and the definition or game of another file that it is in.
    pub(crate) fn new(error: Error, source: &Source, definition: Option<(&str, &Source)>) -> Self {
        let Error { kind, message, span, help } = error;
        let (line, column) = source.locate(span.start as usize);
        let [start, end] = [span.start, span.end].map(|at| source.boundary(at as usize));
        let excerpt = Some(Box::new((start..end.max(start), snippet(source, line, start, end))));
        let note = |(what, file): (&str, &Source)| {
            let ((line, column), file) = (file.locate(span.offset as usize), file.name());
            format!("note: in {what}, at {file}:{line}:{column}")
        };
        let (place, notes) =
            (format!("{}:{line}:{column}", source.name()), Vec::from_iter(definition.map(note)));
        help.iter().fold(Self { kind, place, message, excerpt, notes }, Self::with_help)
    }

    /// A fault of a whole file.
    pub(crate) fn of_file(kind: ErrorKind, name: &str, message: impl fmt::Display) -> Self {
        let (place, message) = (name.into(), message.to_string());
        Self { kind, place, message, excerpt: None, notes: Vec::new() }
    }

    pub(crate) fn unreadable(name: &str, cause: impl fmt::Display) -> Self {
        Self::of_file(ErrorKind::Invalid, name, format_args!("cannot be read: {cause}"))
    }

    pub(crate) fn with_notes_of(mut self, other: Self) -> Self {
        self.notes.extend(other.notes);
        self
    }

    pub(crate) fn with_help(mut self, help: impl fmt::Display) -> Self {
        self.notes.push(format!("help: {help}"));
        self
    }
}

fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The first line of a span, underlined.
fn snippet(source: &Source, line: usize, start: usize, end: usize) -> String {
    let (text, start) = (source.text(), source.boundary(start));
    let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
    let line_end = text[start..].find('\n').map_or(text.len(), |at| start + at);
    let from = line_start.max(source.boundary(start.saturating_sub(CONTEXT)));
    let to = line_end.min(source.boundary(start + CONTEXT));
    let marked = start - from..source.boundary(end).clamp(start, to) - from;
    let snippet = Snippet::source(&text[from..to])
        .line_start(line)
        .annotation(AnnotationKind::Primary.span(marked));
    Renderer::plain().render(&[Group::with_level(Level::ERROR).element(snippet)])
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.summary())?;
        let mut details = self.excerpt.iter().map(|excerpt| &excerpt.1).chain(&self.notes);
        details.try_for_each(|detail| write!(f, "\n{detail}"))
    }
}

/// As `Display`, so that `unwrap` and `main` print something readable.
impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Report {}
