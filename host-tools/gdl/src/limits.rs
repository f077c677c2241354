//! The limits that bound the time and memory spent on a rule sheet.

use pocketlud_ir::Limit;
use pocketlud_language::{Error, Result, Span};

/// Brackets within brackets.
pub const NESTING: Limit = Limit { max: 100, unit: "brackets within brackets" };
/// A set of them has a bit for each.
pub const VARIABLES: Limit = Limit { max: 128, unit: "variables in a rule" };
/// A join recurses once for each.
pub const LITERALS: Limit = Limit { max: 1_000, unit: "literals in a rule" };
/// Each `or` multiplies its rule.
pub const WRITTEN_OUT: Limit =
    Limit { max: 500_000, unit: "literals once each `or` is written out" };
/// A term that keeps growing is the usual sign of a game that has no finite grounding.
pub const TERM: Limit = Limit { max: 500, unit: "symbols in a term" };
pub const ATOMS: Limit = Limit { max: 1_000_000, unit: "ground atoms or terms" };
pub const GROUND_LITERALS: Limit = Limit { max: 6_000_000, unit: "literals in its ground rules" };
pub const STEPS: Limit = Limit { max: 20_000_000, unit: "steps of grounding" };
pub const ROLES: Limit = Limit { max: pocketlud_engine::MAX_PLAYERS, unit: "roles" };
/// A move carries its number in 15 bits.
pub const MOVES: Limit = Limit { max: i16::MAX as usize, unit: "different moves" };
/// With their changes and the legal moves, they must fit a position.
pub const FACTS: Limit = Limit { max: 200_000, unit: "different facts" };

/// Refuses the game at `span` if `amount` is past `limit`.
#[inline]
pub fn check(limit: Limit, amount: usize, span: Span) -> Result<()> {
    if amount > limit.max { Err(passed(limit, span)) } else { Ok(()) }
}

#[cold]
fn passed(limit: Limit, span: Span) -> Error {
    Error::too_large(span, format!("the game needs more than {limit}"))
}
