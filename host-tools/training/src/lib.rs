//! From matches to the tables that the portfolio reads. See `docs/tables.md`.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A [`Study`] is a folder with two files: the games' concepts, and the results of matches. Each
//! [`Experiment`] adds results, and [`Study::analyse`] needs nothing but the two files.

mod analysis;
mod candidate;
mod concepts;
mod error;
mod experiment;
mod gains;
mod heuristics;
mod ledger;
mod report;
mod source;
mod study;

pub use analysis::Analysis;
pub use error::Error;
pub use experiment::{Experiment, Schedule};
pub use gains::Gain;
pub use study::Study;
