//! `is Blocked` counts only the ways that start in the first region.
//!
//! So a player who can still join enough of the other regions is blocked.

use pocketlud_ir::Code;

/// Whether a group counts at all, given whether it touches each region.
pub(crate) fn is_joined(touched: &[Code]) -> Code {
    touched.first().cloned().unwrap_or(false.into())
}
