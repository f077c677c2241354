//! Ludemes that give numbers, truths and arrays.

pub(crate) mod arithmetic;
pub(crate) mod arrays;
pub(crate) mod bindings;
pub(crate) mod chance;
pub(crate) mod connections;
pub(crate) mod dice;
pub(crate) mod graphs;
pub(crate) mod groups;
pub(crate) mod history;
pub(crate) mod lines;
pub(crate) mod logic;
pub(crate) mod memory;
pub(crate) mod pieces;
pub(crate) mod places;
pub(crate) mod players;
pub(crate) mod repetition;
pub(crate) mod shapes;
pub(crate) mod stacked_lines;
pub(crate) mod stakes;
pub(super) mod tile_paths;
pub(crate) mod tracks;
