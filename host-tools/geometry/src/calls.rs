//! Finds what a ludeme means, and where its errors belong.

use pocketlud_language::{Call, Error, Ludeme, Result, Span, Term};

/// The meaning that `table` gives to `call`.
pub(crate) fn meaning<M: Copy + 'static>(
    table: impl IntoIterator<Item = &'static Ludeme<M>>,
    call: &Call,
) -> Result<M> {
    let found = table.into_iter().find(|entry| std::ptr::eq(&entry.declaration, call.declaration));
    found.map(|entry| entry.meaning).ok_or_else(|| {
        let signature = call.declaration.signature;
        Error::unsupported(call.span, format!("`{signature}` cannot be used in a board"))
    })
}

/// Gives the place of `call` to an error that has none yet.
pub(crate) fn placed(error: Error, call: &Call) -> Error {
    if error.span == Span::default() { Error { span: call.span, ..error } } else { error }
}

pub(crate) fn ludeme(term: &Term) -> Result<&Call> {
    term.call().ok_or_else(|| Error::invalid(term.span, "a ludeme is needed here"))
}
