//! The operands of a ludeme that takes either two or a list.

use pocketlud_ir::Code;
use pocketlud_language::{Result, Term};

use crate::lower::Lower;

/// Lowers the two operands, or else those of the list.
pub(crate) fn operands(
    cx: &mut Lower,
    a: Option<&Term>,
    b: Option<&Term>,
    list: &[Term],
) -> Result<Vec<Code>> {
    a.into_iter().chain(b).chain(list).map(|term| cx.code(term)).collect()
}
