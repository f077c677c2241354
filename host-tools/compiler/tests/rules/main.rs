//! Small games that each show what a ludeme means, one module a family.

mod afterwards;
mod harness;

mod boardless;
mod captures;
mod chance;
mod compact;
mod declarations;
mod deduction;
mod dice;
mod distances;
mod fast_paths;
mod graphs;
mod groups;
mod joint_moves;
mod large_tiles;
mod listing;
mod longest;
mod matches;
mod names;
mod prior_moves;
mod quirks;
mod results;
mod rotations;
mod rule_sheets;
mod secrets;
mod shapes;
mod site_types;
mod sowing;
mod stacks;
mod start;
mod tile_paths;
mod tracks;
mod turns;
mod unsupported;
