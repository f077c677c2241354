//! The entries of the tables that lie among an image's sets.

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

/// How a table of attacks starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct AttackHead {
    /// A bit for each piece that attacks, by its number.
    pub pieces: u32,
    /// The number of directions.
    pub lines: u8,
    /// On a board of up to 64 sites, the number of those pieces. Otherwise 0.
    pub attackers: u8,
    /// Where the sets have, for each site and each of those, its sites that would attack it on an
    /// empty board.
    pub origins: u16,
    /// The numbers of those pieces.
    pub numbers: [u8; AttackHead::MAX_ATTACKERS],
}

impl AttackHead {
    /// The most kinds of piece that may be listed as attackers.
    pub const MAX_ATTACKERS: usize = 8;
}

/// A direction from which pieces may attack a site. Each piece has the bit of its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Attack {
    /// What a step away from the site adds to its number.
    pub step: i32,
    /// The pieces that attack from one step away.
    pub near: u32,
    /// The pieces that attack from farther off, across empty sites.
    pub far: u32,
    /// Makes its size a power of two, which spares a Cortex-M0+ a division.
    pub padding: u32,
}

/// One direction on a board of up to 64 sites.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Pod, Zeroable)]
#[repr(C)]
pub struct Shift {
    /// What a step adds to a site's number. It is less than 32 either way.
    pub step: i32,
    /// The sites that have such a step.
    pub origins: [u32; 2],
    /// Makes its size a power of two.
    pub padding: u32,
}
