//! A capture without a condition takes a site's number for its owner.
//!
//! It asks whether that number is an enemy or a friend, and never looks at the piece.

use pocketlud_ir::Code;
use pocketlud_language::{Error, Result, Span, Term};

use crate::lower::{Lower, Seats};

/// The `condition` of a capture, or else what `test` says of the number of `site`.
pub(crate) fn condition(
    cx: &mut Lower,
    condition: Option<&Term>,
    test: fn(&Seats, &Code) -> Code,
    site: &Code,
    span: Span,
) -> Result<Code> {
    if let Some(condition) = condition {
        return cx.code(condition);
    }
    let message = "without an `if:`, a capture takes a site's number for its owner, as in Ludii";
    let help = "say what is meant, as in `if:(is Enemy (who at:(between)))`";
    cx.warnings.push(Error::unsupported(span, message).with_help(help));
    Ok(test(&cx.seats(), site))
}
