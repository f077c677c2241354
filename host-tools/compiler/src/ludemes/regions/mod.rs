//! Ludemes that give regions and directions.

mod areas;
mod contents;
mod directions;
mod nearby;
mod sets;

pub(super) use nearby::walk_ends;

use super::Family;

pub(super) static FAMILIES: &[Family] = &[
    Family::Regions(sets::LUDEMES),
    Family::Regions(contents::LUDEMES),
    Family::Regions(nearby::LUDEMES),
    Family::Regions(areas::LUDEMES),
    Family::Directions(directions::LUDEMES),
];
