//! A selection has no effect.
//!
//! The `(apply ...)` in the `(to ...)` of a `(move Select ...)` is never done.

use pocketlud_language::{Call, Error};

use crate::lower::Lower;

/// Warns of `effect`, if there is one.
pub(crate) fn ignore(cx: &mut Lower, effect: Option<&Call>) {
    let message = "a selection has no effect, as in Ludii: use `then`";
    cx.warnings.extend(effect.map(|effect| Error::unsupported(effect.span, message)));
}
