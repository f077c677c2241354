//! Small games that each show what a ludeme means, one module a family.

mod harness;

mod dice;
mod results;
mod sowing;
mod stacks;
mod tracks;
mod turns;
