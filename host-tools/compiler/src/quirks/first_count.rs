//! Off a stack, every site gets the first of the `counts:`.
//!
//! Only `(place Stack ...)` gives each site its own.

use pocketlud_ir::Code;

/// The number of pieces for each site.
pub(crate) fn of(counts: Vec<Code>) -> Code {
    counts.into_iter().next().unwrap_or(1.into())
}
