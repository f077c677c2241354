//! Ludemes that only hold arguments for others, and what reads those.

pub(crate) mod directions;
mod kinds_of_region;
pub(crate) mod named;
pub(crate) mod operands;
pub(crate) mod pieces;
pub(crate) mod ranges;
pub(crate) mod travel;
pub(crate) mod walks;
