//! Small games that each show what a ludeme means, one module a family.

mod afterwards;
mod harness;

mod captures;
mod dice;
mod distances;
mod fast_paths;
mod groups;
mod listing;
mod names;
mod prior_moves;
mod quirks;
mod results;
mod shapes;
mod site_types;
mod sowing;
mod stacks;
mod start;
mod tracks;
mod turns;
mod unsupported;
