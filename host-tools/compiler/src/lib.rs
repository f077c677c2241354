//! Compiles Ludii game descriptions to images for the pocketlud engine.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Stage | Where | Gives |
//! | --- | --- | --- |
//! | Expanding and binding | `pocketlud_language` | the typed ludeme tree |
//! | Surveying | `survey` | what the game's ludemes declare that they need |
//! | Reading the equipment | `equipment`, `pocketlud_geometry` | sites, pieces, hands, dice |
//! | Lowering | `ludemes` | a program in the rule IR |
//! | Optimising and assembling | `pocketlud_ir` | a position's layout, code and tables |
//! | Measuring | `measure` | the capacities that cannot be proved, from seeded playouts |
//!
//! A GDL rule sheet is lowered by `pocketlud_gdl`, and joins in at optimising.
//!
//! Each folder uses only those above it here:
//!
//! | Folder | Job |
//! | --- | --- |
//! | `declaration` | The `ludemes!` macro, with typed arguments and needs |
//! | `equipment` | What a game is played with |
//! | `lower` | The state of lowering, and regions, series, directions and tracks |
//! | `quirks` | The faults of Ludii that are copied |
//! | `effects` | What moves do, and how they become the move rules of a program |
//! | `ludemes` | The declaration and the meaning of each ludeme |
//!
//! No code knows a ludeme by its name. Lowering is handed a vocabulary of needs and meanings, so a
//! new ludeme touches only its own file and the list of files.
//!
//! ```
//! use pocketlud_compiler::{Settings, compile};
//! use pocketlud_language::{Library, Source};
//!
//! let text = r#"
//!     (game "Three in a Row" (players 2)
//!         (equipment {(board (square 3)) (piece "Disc" Each)})
//!         (rules
//!             (play (move Add (to (sites Empty))))
//!             (end (if (is Line 3) (result Mover Win)))))"#;
//! let source = Source::new("three.lud", text);
//! let compiled = compile(&source, &Library::default(), &Settings::default())?;
//! assert_eq!(compiled.game().sites(), 9);
//! # Ok::<(), pocketlud_language::Report>(())
//! ```

mod compiled;
mod concepts;
mod declaration;
mod effects;
mod equipment;

mod lower;
mod ludemes;
mod measure;
mod notation;
mod quirks;
mod rule_sheet;
mod survey;

use pocketlud_language::{Description, Library, Report, Source, Variant};

pub use compiled::Compiled;
pub use concepts::concepts_of_ludemes;
pub use equipment::{Annex, Card, Die, Equipment, Face, Hand, Map, NamedRegion, PieceKind, Stock};
pub use equipment::{Clue, Constraint, Demand, Puzzle};
pub use ludemes::grammar;
pub use notation::faces_showing;
pub use pocketlud_engine::format::Section;
pub use pocketlud_gdl::Vocabulary;

/// How to compile a description.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The options and the ruleset.
    pub variant: Variant,
    /// Whether to make the code fast. Code that is not is the reference for code that is.
    pub optimise: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { variant: Variant::default(), optimise: true }
    }
}

/// Compiles the game in `source`, which may use the definitions of `library`.
pub fn compile(
    source: &Source,
    library: &Library,
    settings: &Settings,
) -> Result<Compiled, Report> {
    if source.is_gdl() {
        return Compiled::of_rule_sheet(source, settings);
    }
    let description = Description::expand(source, library, &settings.variant)?;
    Compiled::new(description, settings.optimise)
}
