//! What is wrong with a description, and where.

/// A stretch of a description, as its author wrote it.
///
/// What came from a library's definition has the span of the author's call.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) start: u32,
    pub(crate) end: u32,
    /// The library definition or the subgame that the text came from, counted from 1 in order of use, or 0.
    pub(crate) definition: u32,
    /// The place in that definition's file.
    pub(crate) offset: u32,
}

impl Span {
    /// Its bytes in the author's own file.
    pub fn bytes(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl From<std::ops::Range<usize>> for Span {
    /// These bytes of the author's own file.
    fn from(bytes: std::ops::Range<usize>) -> Self {
        Self { start: bytes.start as u32, end: bytes.end as u32, ..Self::default() }
    }
}

/// Why a description is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ErrorKind {
    /// The text is not a correct description.
    Invalid,
    /// The text may be correct, but uses something that is not implemented.
    Unsupported,
    /// The game is past a stated limit.
    TooLarge,
}

/// A refusal, with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// The kind of refusal.
    pub kind: ErrorKind,
    /// The cause, as a phrase without a full stop.
    pub message: String,
    /// The text at fault.
    pub span: Span,
    /// What the author might do about it.
    pub help: Option<String>,
}

/// The result of a compiler stage.
pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    /// The text at `span` is wrong.
    pub fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, span, message.into())
    }

    /// The text at `span` needs something that is not implemented.
    pub fn unsupported(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Unsupported, span, message.into())
    }

    /// The text at `span` passes a limit, which `message` states.
    pub fn too_large(span: Span, message: impl Into<String>) -> Self {
        Self::new(ErrorKind::TooLarge, span, message.into())
    }

    /// Adds a suggestion.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Adds a suggestion, if there is one.
    #[must_use]
    pub fn or_help(self, help: Option<String>) -> Self {
        Self { help: self.help.or(help), ..self }
    }

    fn new(kind: ErrorKind, span: Span, message: String) -> Self {
        Self { kind, message, span, help: None }
    }
}
