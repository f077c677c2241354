//! Builds finished images of board games, and packs of them, for the pocketlud handheld.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! The compiler's image has only the rules. [`build`] watches one set of seeded random games, and
//! from that and the equipment adds the *scene*, which says how to draw the game, and the *heuristic data*,
//! which is the data of the agents' heuristics. A [`Footprint`] says whether the result fits the
//! handheld, a [`Teaching`] is what its screens say of the game, and a [`PackWriter`] gathers images
//! for its flash.

mod footprint;
mod guide;
mod heuristic_data;
mod matches;
mod pack;
mod regions;
mod scene;
mod survey;

pub use footprint::{Footprint, Misfit};
pub use guide::Teaching;
pub use pack::{PackBytes, PackGame, PackWriter, Refusal, Source};
use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::format::Section;
use pocketlud_language::{Library, Report};
pub use scene::latin;
use survey::Survey;

/// Compiles a description, and adds what draws it and what judges its positions.
pub fn build(
    source: &pocketlud_language::Source,
    library: &Library,
    settings: &Settings,
) -> Result<Compiled, Report> {
    let mut compiled = compile(source, library, settings)?;
    let survey = Survey::take(&compiled);
    compiled.attach(Section::Scene, scene::write(&compiled, &survey));
    heuristic_data::attach(&mut compiled, &survey);
    Ok(compiled)
}
