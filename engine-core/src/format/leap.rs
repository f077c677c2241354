//! Moves of one shape, from up to 32 sites at once.

use bytemuck::{Pod, Zeroable};

/// The moves from one word of a set that add the same amounts to the number of their site.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Leap {
    /// The sites of the word that have such a move.
    pub origins: u32,
    /// The site that a move from the word's first site would pass.
    pub over: i16,
    /// The site where it would end.
    pub to: i16,
}
