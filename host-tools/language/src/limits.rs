//! The limits that bound the time and memory spent on a description.

/// The size of a file, and of a game once it is expanded.
pub const MAX_FILE_BYTES: usize = 4 << 20;

/// Brackets within brackets, and definitions within definitions.
pub const MAX_NESTING: usize = 100;

/// The bytes that expansion reads and writes, those of intermediate text included.
pub const MAX_EXPANSION_BYTES: usize = 32 << 20;

/// The ludemes, lists and values of an expanded game.
pub const MAX_NODES: usize = 300_000;

/// The games of a match.
pub const MAX_SUBGAMES: usize = 32;

/// The steps from one end of a range to the other.
pub const MAX_RANGE: u32 = 10_000;

/// The items, values and settings of all the options and rulesets of a description.
pub const MAX_CHOICES: usize = 10_000;
