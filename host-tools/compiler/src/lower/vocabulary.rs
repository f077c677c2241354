//! What lowering is told of the ludemes, which it does not know itself.

use pocketlud_ir::Code;
use pocketlud_language::{Call, Result};

use super::context::Lower;
use super::directions::Directions;
use super::region::Region;
use crate::declaration::{Index, NeedsIndex};

pub(crate) type Lowering<T> = fn(&mut Lower, &Call) -> Result<T>;

/// How a ludeme is lowered.
#[derive(Clone, Copy)]
pub(crate) enum Meaning {
    /// It gives a number, a truth, a series, moves or a rule.
    Code(Lowering<Code>),
    Region(Lowering<Region>),
    Directions(Lowering<Directions>),
}

/// What the ludemes of the language need and mean.
pub(crate) struct Vocabulary {
    pub needs: NeedsIndex,
    pub meanings: Index<Meaning>,
    /// Lowers a ludeme by its [`Meaning::Code`], with all that any moves get, such as a `(then ...)`.
    pub lower_call: fn(&mut Lower, &Call, Lowering<Code>) -> Result<Code>,
}
