//! The faults of Ludii that are copied, since Ludii says what a description means.
//!
//! Each module is one fault, and `examples/` has a description of the same name that shows it.
//! The test `quirks` plays them all.

pub(crate) mod blank_pieces;
pub(crate) mod first_count;
pub(crate) mod first_plies;
pub(crate) mod first_region;
pub(crate) mod former_pieces;
pub(crate) mod hidden_hands;
pub(crate) mod idle_max_distance;
pub(crate) mod idle_selection;
pub(crate) mod ignored_pivots;
pub(crate) mod leftovers;
pub(crate) mod listed_twice;
pub(crate) mod lowest_cycle;
pub(crate) mod neutral_edges;
pub(crate) mod noted_block;
pub(crate) mod one_distance_table;
pub(crate) mod player_for_piece;
pub(crate) mod prior_move_order;
pub(crate) mod second_centre;
pub(crate) mod second_roll;
pub(crate) mod short_occupancy;
pub(crate) mod short_turns;
pub(crate) mod site_for_owner;
pub(crate) mod stale_entries;
pub(crate) mod stray_level;
pub(crate) mod walked_wall;
pub(crate) mod weighed_levels;
