//! `(max Moves withValue:True ...)` reads one level of a stack for the first ply, and another for the rest.

use pocketlud_ir::{Arithmetic, Code, OFF};

/// The levels whose value counts for a removal from `level`: in the first ply, where no level
/// means the lowest, and in a later one, where it is always the top.
pub(crate) fn of(level: Code) -> [Code; 2] {
    [level.arithmetic(Arithmetic::Maximum, 0), OFF.into()]
}
