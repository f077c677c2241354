//! Small games that each show what a ludeme means, one module a family.

mod afterwards;
mod harness;

mod captures;
mod dice;
mod distances;
mod groups;
mod names;
mod results;
mod shapes;
mod site_types;
mod sowing;
mod stacks;
mod start;
mod tracks;
mod turns;
