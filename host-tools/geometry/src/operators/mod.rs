//! The ludemes that make a graph out of others.

pub(crate) mod add;
pub(crate) mod combine;
mod crossings;
pub(crate) mod remove;
mod rework;
mod transform;

use crate::builder::Family;

pub(crate) static FAMILIES: &[Family] =
    &[transform::LUDEMES, combine::LUDEMES, add::LUDEMES, remove::LUDEMES, rework::LUDEMES];

#[cfg(test)]
mod tests;
