//! Ludemes that give regions and directions.

mod areas;
mod contents;
mod directions;
mod incidence;
mod nearby;
mod sets;
mod walks;

pub(super) use walks::{walk_ends, walk_paths};

use super::Family;

pub(super) static FAMILIES: &[Family] = &[
    Family::Regions(sets::LUDEMES),
    Family::Regions(contents::LUDEMES),
    Family::Regions(nearby::LUDEMES),
    Family::Regions(walks::LUDEMES),
    Family::Regions(incidence::LUDEMES),
    Family::Regions(areas::LUDEMES),
    Family::Directions(directions::LUDEMES),
];
