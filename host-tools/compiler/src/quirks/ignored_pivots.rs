//! Among stacks, `throughAny:` looks only through the last move's end.
//!
//! It also overrules a `through:`.

use pocketlud_ir::{Array, Code};
use pocketlud_language::{Result, Term};

use crate::lower::Lower;

/// The one site that a line among stacks must pass through.
pub(crate) fn pivot(
    cx: &mut Lower,
    through: Option<&Term>,
    through_any: Option<&Term>,
) -> Result<Code> {
    cx.code_or(through.filter(|_| through_any.is_none()), Array::LastTo.get())
}
