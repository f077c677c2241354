//! Trained tables that pick a search and a heuristic for a game that they have never seen.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! `pocketlud tables` writes `generated.rs` from the results of matches. The rest of the crate
//! looks things up in it.

#![no_std]

mod feature;
#[rustfmt::skip]
mod generated;
mod selector;
mod terms;

pub use feature::{Feature, Outlook};
pub use selector::{Search, search_for};
pub use terms::{Goal, Term, terms_for};
