//! Runs compiled board games without `std` or an allocator.

#![no_std]

mod concept;

pub use concept::{Concept, Concepts};
