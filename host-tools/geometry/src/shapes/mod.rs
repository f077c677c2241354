//! The ludemes that draw a graph from nothing.

pub(crate) mod brick;
pub(crate) mod celtic;
pub(crate) mod concentric;
pub(crate) mod figures;
pub(crate) mod honeycomb;
mod lattice;
mod outline;
pub(crate) mod quadhex;
mod rings;
pub(crate) mod square;
pub(crate) mod tiling;

#[cfg(test)]
mod tests;
