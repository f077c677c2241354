//! Reads Ludii game descriptions into typed ludeme trees.

mod declaration;
mod error;
mod term;

pub use declaration::{Alias, Declaration, Ludeme};
pub use error::{Error, ErrorKind, Result, Span};
pub use pocketlud_engine::Concept;
pub use term::{Call, Term, Value};
