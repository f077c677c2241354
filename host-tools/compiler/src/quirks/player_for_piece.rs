//! `(id NAME Player)` is the player's number.
//!
//! For any other role it is the number of that player's piece.

use pocketlud_language::{Error, Span, Term};

use crate::lower::Lower;

/// Whether the name of a piece counts for nothing beside `role`. If so, this warns.
pub(crate) fn ignores_name(cx: &mut Lower, role: &Term, span: Span) -> bool {
    let is_ignored = role.word() == Some("Player");
    let message = "for `Player` this is the player's number, as in Ludii";
    cx.warnings.extend(is_ignored.then(|| Error::unsupported(span, message)));
    is_ignored
}
