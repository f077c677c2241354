//! The ludemes that draw a graph from nothing.

mod brick;
mod celtic;
mod concentric;
mod figures;
pub(crate) mod honeycomb;
mod lattice;
mod outline;
mod quadhex;
mod rings;
mod spiral;
pub(crate) mod square;
pub(crate) mod tiling;

use crate::builder::Family;

pub(crate) static FAMILIES: &[Family] = &[
    square::LUDEMES,
    honeycomb::LUDEMES,
    concentric::LUDEMES,
    figures::LUDEMES,
    spiral::LUDEMES,
    tiling::LUDEMES,
    brick::LUDEMES,
    celtic::LUDEMES,
    quadhex::LUDEMES,
];

#[cfg(test)]
mod tests;
