//! Grounds games in the Game Description Language, and lowers them to the IR of pocketlud.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! | Stage | Module | Gives |
//! | --- | --- | --- |
//! | Reading | [`kif`], `sheet` | Rules, each with its place in the text |
//! | Checking | `check` | Which relations depend on the position, and an order for the others |
//! | Guarding | `demand` | Where need be, rules for only the atoms that are asked about |
//! | Splitting | `split` | The same rules with fewer variables each, and so fewer instances |
//! | Grounding | `ground` | Every atom that could hold, and the clauses that make it |
//! | Simplifying | `circuit` | Gates over the facts and the moves, with nothing twice |
//! | Scheduling | `schedule`, `reasoner` | The engine's networks, for legal moves, next facts and goals |
//! | Surveying | `survey`, `grid` | From seeded playouts: the rarest triggers, and any board |
//! | Lowering | `program` | The code that runs those networks, and gives out the plies |
//!
//! ```
//! use pocketlud_language::Source;
//!
//! let text = "
//!     (role robot)
//!     (init (lamp off))
//!     (legal robot wait)
//!     (<= (legal robot press) (true (lamp off)))
//!     (<= (next (lamp on)) (does robot press))
//!     (<= (next (lamp off)) (does robot wait))
//!     (<= terminal (true (lamp on)))
//!     (goal robot 100)";
//! let game = pocketlud_gdl::lower(&Source::new("lamp.kif", text), true)?;
//! assert_eq!(game.vocabulary.moves, ["press", "wait"]);
//! # Ok::<(), pocketlud_language::Report>(())
//! ```

mod check;
mod circuit;
mod demand;
mod graph;
mod grid;
mod ground;
pub mod kif;
mod labels;
mod layout;
mod limits;
mod program;
mod reasoner;
mod rule;
mod schedule;
mod sheet;
mod split;
mod survey;
mod term;
mod vocabulary;

use pocketlud_ir::Program;
use pocketlud_language::{Error, ErrorKind, Report, Result, Source};

use circuit::Circuit;
pub use grid::{Grid, Piece};
use ground::Grounded;
use reasoner::Reasoner;
use sheet::Sheet;
use survey::Survey;
use term::Term;
pub use vocabulary::Vocabulary;

/// A game in the IR, with what its rules call things.
pub struct Lowered {
    /// Its rules.
    pub program: Program,
    /// Its roles, moves and facts.
    pub vocabulary: Vocabulary,
    /// The board that its facts form, if they do.
    pub grid: Option<Grid>,
    /// The names of its moves and facts, as an image has them.
    pub labels: String,
    /// Whether several roles were seen to have a choice at once.
    pub is_simultaneous: bool,
    /// What the author should know, although the game compiles.
    pub warnings: Vec<Error>,
}

/// Lowers a rule sheet. Without `optimise` its rules are grounded as they are written, which is the
/// reference for those that are split and simplified.
pub fn lower(source: &Source, optimise: bool) -> std::result::Result<Lowered, Report> {
    lower_text(source.text(), optimise).map_err(|error| source.report(error))
}

fn lower_text(text: &str, optimise: bool) -> Result<Lowered> {
    let sentences = kif::read(text)?;
    let mut sheet = Sheet::read(&sentences)?;
    let mut warnings = check::warnings(&sheet);
    let grounded = grounded(&mut sheet, None, optimise).or_else(|error| {
        // The relation that has passed a limit may be wanted for only a few of its atoms.
        sheet = Sheet::read(&sentences)?;
        let mut heads = sheet.rules.iter().map(|rule| &rule.head);
        match heads.find(|head| head.span == error.span).map(|head| head.relation) {
            Some(blamed) if error.kind == ErrorKind::TooLarge && !Term::ASKED.contains(&blamed) => {
                grounded(&mut sheet, Some(blamed), optimise).map_err(|_| error)
            }
            _ => Err(error),
        }
    })?;
    let (vocabulary, ports) = Vocabulary::gather(&sentences, &sheet, &grounded)?;
    let circuit = Circuit::build(&sheet, &grounded, &ports, optimise)?;
    drop(grounded);

    let mut reasoner = Reasoner::new(&circuit, &ports);
    let survey = Survey::take(&mut reasoner);
    warnings.extend(survey.warnings(&sheet, &vocabulary));
    let grid = Grid::find(&vocabulary, &survey);
    let is_simultaneous = survey.is_simultaneous();
    let program = program::write(&reasoner, &survey, grid.as_ref());
    let labels = labels::write(&vocabulary, grid.as_ref());
    Ok(Lowered { program, vocabulary, grid, labels, is_simultaneous, warnings })
}

/// Grounds the rules, and those of a `blamed` relation only on demand.
fn grounded(sheet: &mut Sheet, blamed: Option<Term>, optimise: bool) -> Result<Grounded> {
    let mut relations = check::relations(sheet)?;
    let seeds =
        Vec::from_iter(sheet.unsafe_rules.iter().map(|(head, _)| head.relation).chain(blamed));
    demand::guard(sheet, &mut relations, &seeds)?;
    check::safety(sheet, &relations)?;
    if optimise {
        split::rules(sheet, &mut relations);
    }
    ground::ground(sheet, &relations)
}
