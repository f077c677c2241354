//! Reads Ludii game descriptions into typed ludeme trees.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Stage | Takes | Gives |
//! | --- | --- | --- |
//! | [`Source::read`], [`Library::find_game`] | bytes | text |
//! | [`Description::expand`] | text, a [`Library`] and a [`Variant`] | untyped [`Node`]s |
//! | [`Grammar::bind`] | those, and ludemes declared with [`ludemes!`] | typed [`Term`]s |
//!
//! A Simplified Boardgames file (`.sbg`) expands to the same nodes. Beyond the few that it is
//! written as, the crate knows no ludeme itself. [`RuleSheet`] writes such a file as GDL.
//!
//! Every node keeps a [`Span`] of the author's text, so
//! [`Description::report`] can show an [`Error`] of any later stage where it was written.
//!
//! ```
//! use pocketlud_language::{Description, Grammar, Library, Source, Variant, ludemes};
//!
//! ludemes! {
//!     static LUDEMES: ();
//!
//!     /// A game on some sites.
//!     game "(game name=string sites:{integer})" => ();
//! }
//!
//! let text = r#"(define "Row" {1..#1}) (game "Race" sites:("Row" 3))"#;
//! let source = Source::new("race.lud", text);
//! let description = Description::expand(&source, &Library::default(), &Variant::default())?;
//! let grammar = Grammar::new(LUDEMES.iter().map(|ludeme| &ludeme.declaration), []);
//! let game = grammar.bind(description.game(), "game").map_err(|e| description.report(e))?;
//! assert_eq!(game.to_string(), r#"(game name="Race" sites={1 2 3})"#);
//! # Ok::<(), pocketlud_language::Report>(())
//! ```

mod declaration;
mod description;
mod error;
mod expand;
mod grammar;
mod library;
mod limits;
mod node;
mod report;
mod sbg;
mod signature;
mod source;
mod subgames;
mod suggest;
mod term;
mod variant;

pub use declaration::{Alias, Declaration, Ludeme};
pub use description::Description;
pub use error::{Error, ErrorKind, Result, Span};
pub use grammar::{Article, Completion, Grammar, Parameter, Parameters};
pub use library::{Jar, Library};
pub use node::Node;
pub use pocketlud_engine::Concept;
pub use report::Report;
pub use sbg::RuleSheet;
pub use source::Source;
pub use suggest::did_you_mean;
pub use term::{Call, Term, Value};
pub use variant::{GameOption, OptionItem, Ruleset, Variant};
