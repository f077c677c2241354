//! Ludemes that give numbers, truths and arrays.

mod arithmetic;
mod arrays;
mod bindings;
mod connections;
mod dice;
mod distances;
mod graphs;
mod groups;
mod history;
mod lines;
mod logic;
mod lookahead;
mod memory;
mod pieces;
mod places;
mod players;
mod repetition;
mod shapes;
mod stacked_lines;
mod stakes;
mod tracks;

pub(super) use arrays::nth;
pub(super) use dice::{Dice, tray};
pub(super) use groups::{border, each_visited_group, group_at, neighbours};
pub(super) use history::Clock;
pub(super) use lookahead::stalemated;
pub(crate) use memory::pending;
pub(super) use memory::{remembered, variable};
pub(super) use repetition::{Cycle, Repetition};
pub(super) use stakes::amounts;

use super::Family;

pub(super) static FAMILIES: &[Family] = &[
    Family::Code(arithmetic::LUDEMES),
    Family::Code(logic::LUDEMES),
    Family::Code(bindings::LUDEMES),
    Family::Code(players::LUDEMES),
    Family::Code(places::LUDEMES),
    Family::Code(pieces::LUDEMES),
    Family::Code(memory::LUDEMES),
    Family::Code(history::LUDEMES),
    Family::Code(repetition::LUDEMES),
    Family::Code(stakes::LUDEMES),
    Family::Code(dice::LUDEMES),
    Family::Code(tracks::LUDEMES),
    Family::Code(lines::LUDEMES),
    Family::Code(groups::LUDEMES),
    Family::Code(connections::LUDEMES),
    Family::Code(shapes::LUDEMES),
    Family::Regions(shapes::REGIONS),
    Family::Code(graphs::LUDEMES),
    Family::Code(distances::LUDEMES),
    Family::Regions(distances::REGIONS),
    Family::Code(lookahead::LUDEMES),
    Family::Code(arrays::LUDEMES),
];
