//! Builds the boards of Ludii game descriptions: sites, directions, regions and tracks.
//!
//! This crate is internal to pocketlud, so its interface may change in any release.
//!
//! A board is made in two stages. Shapes such as `(square 8)` draw a graph of
//! vertices, edges and cells, and operators such as `(merge ...)` rework it.
//! [`Board::build`] then freezes that graph, and [`Sites`] answers questions
//! about one kind of site, working each table out when it is first needed.
//!
//! Descriptions name sites by number, so the numbering is part of the language.
//! So are the tolerances that decide what is a row, a corner or a straight line.
//! `docs/boards.md` states them, and shows how to add a shape.
//!
//! ```
//! use pocketlud_geometry::{ALIASES, Board, Direction, SiteType, declarations};
//! use pocketlud_language::{Description, Grammar, Library, Source, Variant};
//!
//! let source = Source::new("chess.lud", r#"(game "Chess" (board (square 8)))"#);
//! let description = Description::expand(&source, &Library::default(), &Variant::default())?;
//! let node = description.game().find("board").unwrap();
//! let term = Grammar::new(declarations(), ALIASES).bind(node, "board").unwrap();
//! let board = Board::build(term.call().unwrap()).unwrap();
//!
//! let cells = board.sites(SiteType::Cell);
//! let f1 = cells.find("F1").unwrap();
//! assert_eq!(cells.radials(f1, Direction::NE), [[5, 14, 23]]);
//! # Ok::<(), pocketlud_language::Report>(())
//! ```

mod arguments;
mod board;
mod builder;
mod calls;
mod direction;
mod graph;
mod limits;
mod number;
mod operators;
mod plane;
mod shapes;
mod site_type;
mod sites;
#[cfg(test)]
mod testing;

use pocketlud_language::{Alias, Declaration, Ludeme};

pub use board::{Board, Track, TrackStep};
pub use direction::Direction;
pub use limits::MAX_SITES;
pub use site_type::SiteType;
pub use sites::{Area, Line, Sites};

/// The ludemes of boards, graphs, tracks, polygons and their numbers.
pub fn declarations() -> impl Iterator<Item = &'static Declaration> {
    fn of<M>(table: &'static [Ludeme<M>]) -> impl Iterator<Item = &'static Declaration> {
        table.iter().map(|ludeme| &ludeme.declaration)
    }
    of(board::LUDEMES)
        .chain(of(board::PARTS))
        .chain(board::graph_ludemes().map(|ludeme| &ludeme.declaration))
        .chain(of(builder::POLYGONS))
        .chain(of(number::DIMS))
        .chain(of(number::FLOATS))
}

/// The literals and keywords that go with [`declarations`].
pub static ALIASES: &[Alias] = &[
    Alias { name: "dim", takes: "integer" },
    Alias { name: "float", takes: "decimal" },
    Alias { name: "ordinate", takes: "decimal|dim" },
    Alias { name: "tiling", takes: shapes::tiling::NAMES },
    Alias { name: "siteType", takes: "Cell|Edge|Vertex" },
    Alias { name: "compass", takes: "N|NNE|NE|ENE|E|ESE|SE|SSE|S|SSW|SW|WSW|W|WNW|NW|NNW" },
    Alias { name: "absolute", takes: direction::WORDS },
    Alias {
        name: "owner",
        takes: "P1|P2|P3|P4|P5|P6|P7|P8|P9|P10|P11|P12|P13|P14|P15|P16|Neutral|Shared|Each|All|\
                Team1|Team2|Team3|Team4|Team5|Team6|Team7|Team8|\
                Team9|Team10|Team11|Team12|Team13|Team14|Team15|Team16",
    },
    Alias {
        name: "diagonals",
        takes: "Implied|Solid|SolidNoSplit|Alternating|Concentric|Radiating",
    },
    Alias {
        name: "outline",
        takes: "Square|Rectangle|Diamond|Triangle|Hexagon|Star|Limping|Prism",
    },
];
