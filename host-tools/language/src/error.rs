//! What is wrong with a description, and where.

/// A stretch of text that somebody wrote, in one of the files of a description.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub(crate) file: u32,
    pub(crate) start: u32,
    pub(crate) end: u32,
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

    fn new(kind: ErrorKind, span: Span, message: String) -> Self {
        Self { kind, message, span, help: None }
    }
}
