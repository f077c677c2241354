//! The ludemes that make a graph out of others.

pub(crate) mod add;
pub(crate) mod combine;
mod crossings;
pub(crate) mod remove;
pub(crate) mod rework;
pub(crate) mod transform;

#[cfg(test)]
mod tests;
