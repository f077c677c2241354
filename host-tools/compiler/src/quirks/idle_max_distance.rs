//! `max Distance` filters nothing.
//!
//! It is meant to keep the moves that go farthest along a track.

use pocketlud_ir::Code;
use pocketlud_language::{Error, Result, Span, Term};

use crate::lower::Lower;

/// All of `moves`, with a warning.
pub(crate) fn filter(cx: &mut Lower, moves: &Term, span: Span) -> Result<Code> {
    let warning = Error::unsupported(span, "`max Distance` filters nothing, as in Ludii");
    cx.warnings.push(warning.with_help("`max Moves` keeps the moves that use the most dice"));
    cx.code(moves)
}
