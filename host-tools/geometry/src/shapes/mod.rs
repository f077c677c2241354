//! The ludemes that draw a graph from nothing.

pub(crate) mod concentric;
pub(crate) mod figures;
pub(crate) mod honeycomb;
mod lattice;
mod rings;
pub(crate) mod square;
pub(crate) mod tiling;
