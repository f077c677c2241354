//! The limits of an image.

use std::fmt;

/// A limit that a game passes. The constants are those of an image.
///
/// ```
/// use pocketlud_ir::Limit;
///
/// assert_eq!(Limit::INSTRUCTIONS.max, 65_535);
/// assert_eq!(Limit::INSTRUCTIONS.to_string(), "65,535 instructions");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limit {
    /// The most that there may be.
    pub max: usize,
    /// Of what.
    pub unit: &'static str,
}

impl Limit {
    /// The length of the code.
    pub const INSTRUCTIONS: Self = Self { max: 65_535, unit: "instructions" };
    /// The values that are live at once, those of callers included.
    pub const REGISTERS: Self = Self { max: 256, unit: "registers" };
    /// The same for sets that are too wide for registers.
    pub const SETS: Self = Self { max: 255, unit: "sets at once" };
    /// All constant tables and lists together.
    pub const TABLES: Self = Self { max: 128, unit: "KB of tables" };
    /// All constant sets together.
    pub const FIXED_SETS: Self = Self { max: 256, unit: "KB of sets" };
    /// A number in a table.
    pub const ENTRY: Self = Self { max: 16, unit: "bits for an entry of a table" };
    /// The words of a set that one site's neighbours lie in.
    pub const NEIGHBOURS: Self = Self { max: 255, unit: "words for the neighbours of a site" };
    /// The locals that a deferred action keeps.
    pub const DEFERRED_VALUES: Self = Self { max: 4, unit: "values for one action" };
    /// The different labels of moves.
    pub const LABELS: Self = Self { max: 255, unit: "named choices" };
    /// A position, with its pool.
    pub const POSITION: Self = Self { max: 64, unit: "KB for a position" };

    /// Fails if `amount` is past it.
    pub fn check(self, amount: usize) -> Result<(), Self> {
        if amount > self.max { Err(self) } else { Ok(()) }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = self.max.to_string();
        for (place, digit) in digits.char_indices() {
            let starts_group = place > 0 && (digits.len() - place).is_multiple_of(3);
            write!(out, "{}{digit}", if starts_group { "," } else { "" })?;
        }
        write!(out, " {}", self.unit)
    }
}

impl std::error::Error for Limit {}
