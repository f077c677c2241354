//! Pages, charts and tables of text for pocketlud's reports. A page uses no other file and no script.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! Markup has the type [`Markup`], and a string is always text: a description cannot inject any.
//! [`text`] does the same for terminals and spreadsheets.

mod canvas;
pub mod chart;
mod html;
pub mod svg;
pub mod text;

pub use html::{figures, list, page, section, slides, table};
pub use maud::Markup;
