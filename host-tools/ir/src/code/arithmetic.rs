//! The operations on two numbers.

use super::UNBOUNDED;

/// An operation on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arithmetic {
    /// Wraps on overflow.
    Add,
    /// Wraps on overflow.
    Subtract,
    /// Wraps on overflow.
    Multiply,
    /// Rounds toward zero.
    Divide,
    /// Has the sign of the first number.
    Remainder,
    /// The lesser.
    Minimum,
    /// The greater.
    Maximum,
}

impl Arithmetic {
    /// What the engine computes, unless it fails.
    pub fn apply(self, a: i32, b: i32) -> Option<i32> {
        match self {
            Self::Add => Some(a.wrapping_add(b)),
            Self::Subtract => Some(a.wrapping_sub(b)),
            Self::Multiply => Some(a.wrapping_mul(b)),
            Self::Divide => a.checked_div(b),
            Self::Remainder => a.checked_rem(b),
            Self::Minimum => Some(a.min(b)),
            Self::Maximum => Some(a.max(b)),
        }
    }

    /// The least and the greatest result, for operands within these bounds.
    pub(crate) fn bounds(self, a: (i32, i32), b: (i32, i32)) -> (i32, i32) {
        let corners = |apply: fn(i32, i32) -> Option<i32>| {
            let results = [apply(a.0, b.0)?, apply(a.0, b.1)?, apply(a.1, b.0)?, apply(a.1, b.1)?];
            Some((*results.iter().min()?, *results.iter().max()?))
        };
        let bounds = match self {
            Self::Add => corners(i32::checked_add),
            Self::Subtract => corners(i32::checked_sub),
            Self::Multiply => corners(i32::checked_mul),
            Self::Minimum => Some((a.0.min(b.0), a.1.min(b.1))),
            Self::Maximum => Some((a.0.max(b.0), a.1.max(b.1))),
            // These may fail, which a comparison that their bounds decide would hide.
            Self::Divide | Self::Remainder if b.0 <= 0 => None,
            Self::Divide => corners(i32::checked_div),
            Self::Remainder => Some((if a.0 >= 0 { 0 } else { 1 - b.1 }, b.1 - 1)),
        };
        bounds.unwrap_or(UNBOUNDED)
    }
}
