//! Judges rule sets, relates them to known games, and completes those with missing rules.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Question | Answer |
//! | --- | --- |
//! | Does it work? | [`Evaluation`], or a [`Comparison`] of several |
//! | What is it related to? | [`Relatives`] among the [`Known`] games, or a [`FamilyTree`] |
//! | What may lie between two games? | A [`MissingLink`] |
//! | Where and when was it played? | Its [`Attestation`], or an [`Atlas`] of many |
//! | What might its missing rules be? | [`Reconstruction`] |
//! | What new games can be made of it, or what would mend it? | The [`Offspring`] of a [`Breeder`] |
//!
//! ```
//! use pocketlud_analysis::{Known, Relatives, Specimen};
//! use pocketlud_catalog::{Catalog, Variant};
//!
//! let catalog = Catalog::default();
//! let tablut = Specimen::read(catalog.find("tablut")?, &catalog, &Variant::default())?;
//! let relatives = Relatives::of(&tablut, &Known::read(&catalog), 3);
//! assert_eq!(relatives.nearest[0].name, "brandubh");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Each result prints as a short verdict, serialises, and has an `html` report. A seed gives the
//! same result on any number of threads.

mod atlas;
mod attestation;
mod breeding;
mod diagram;
mod error;
mod evaluation;
mod figure;
mod kinship;
mod reconstruction;
mod syntax;
mod tree;
mod words;

pub use atlas::{Arrival, Atlas, Outlier, Selection, Sighting};
pub use attestation::{Attestation, Place, Years};
pub use breeding::{Breeder, Herd, Offspring, Pedigree, Plan};
pub use diagram::Diagram;
pub use error::Error;
pub use evaluation::{
    Comparison, Effort, Evaluation, Flaw, FlawKind, Ladder, Screening, Solution, Step, Strength,
};
pub use figure::Figure;
pub use kinship::{
    Ancestor, Conjecture, FamilyTree, Influence, Known, MissingLink, Relative, Relatives, Revival,
    Specimen, Trait,
};
pub use reconstruction::{Candidate, How, Reconstruction, Rule, Search};
