//! The tools with which ludemes say what they mean in the IR. They know no ludeme themselves.
//!
//! A number or a truth lowers to an expression. A series of values lowers to code that yields
//! each, and moves to code that generates each; whoever uses them replaces those placeholders.

mod board;
mod budget;
mod compass;
pub(crate) mod constraints;
mod context;
mod crossings;
mod directions;
mod functions;
mod owners;
mod region;
mod scope;
mod seats;
pub(crate) mod series;
mod shared_numbers;
mod tables;
mod tracks;
mod unrolling;
mod vocabulary;
mod wordwise;

pub(crate) use board::{BoardView, site_space, site_type_of};
pub(crate) use budget::{MAX_DEPTH, limit_copies, limit_size};
pub(crate) use compass::Reach;
pub(crate) use constraints::Constraints;
pub(crate) use context::{INFINITY, Lower};
pub(crate) use crossings::{follow_on_tracks, place_on_track};
pub(crate) use directions::{BySite, Directions};
pub(crate) use functions::Consequence;
pub(crate) use owners::Owners;
pub(crate) use region::Region;
pub(crate) use scope::{KnownPiece, Scope};
pub(crate) use seats::Seats;
pub(crate) use series::give;
pub(crate) use tables::by_site;
pub(crate) use tracks::Tracks;
pub(crate) use unrolling::unrolled;
pub(crate) use vocabulary::{Lowering, Meaning, Vocabulary};
pub(crate) use wordwise::{are_apart, sites_by_contents};
