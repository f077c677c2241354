//! The faults of Ludii that are copied, since Ludii says what a description means.

pub(crate) mod former_pieces;
pub(crate) mod leftovers;
pub(crate) mod listed_twice;
pub(crate) mod stale_entries;
pub(crate) mod stray_level;
