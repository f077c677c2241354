//! Ludemes that give moves.
//!
//! Most come in two spellings. `(move Step ...)` is a player's decision and `(step ...)` an effect
//! or a question, but they offer the same moves.

mod captures;
mod choices;
mod control;
mod die_moves;
mod enclose;
mod flow;
mod hop;
mod joining;
mod leftovers;
mod loops;
mod parts;
mod paths;
mod pieces;
mod placing;
mod removing;
mod shifts;
mod slide;
mod sow;
mod stacked;
mod track_slide;
mod travel;

pub(super) use choices::{Ballot, swap_seats};
pub(super) use parts::{container_named, pieces};
pub(super) use placing::add_piece;
pub(super) use removing::{doomed, remove_doomed};

use super::Family;

pub(super) static FAMILIES: &[Family] = &[
    Family::Parts(parts::LUDEMES),
    Family::Code(travel::LUDEMES),
    Family::Code(slide::LUDEMES),
    Family::Code(hop::LUDEMES),
    Family::Code(paths::LUDEMES),
    Family::Parts(paths::PARTS),
    Family::Code(placing::LUDEMES),
    Family::Code(removing::LUDEMES),
    Family::Code(captures::LUDEMES),
    Family::Code(enclose::LUDEMES),
    Family::Code(sow::LUDEMES),
    Family::Code(choices::LUDEMES),
    Family::Code(control::LUDEMES),
    Family::Code(die_moves::LUDEMES),
    Family::Code(flow::LUDEMES),
    Family::Code(joining::LUDEMES),
    Family::Code(shifts::LUDEMES),
    Family::Code(pieces::LUDEMES),
    Family::Code(loops::LUDEMES),
];
