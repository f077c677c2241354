//! Ranges of numbers.

use pocketlud_ir::Code;
use pocketlud_language::{Call, Result};

use crate::declaration::ludemes;
use crate::lower::{INFINITY, Lower, Meaning};

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The numbers from one to another.
    /// `(move Slide (between (range 2 4)))`
    range "(range least=int [most=int])"
    /// Just this number.
    /// `(move Slide (between (exact 2)))`
    range "(exact least=int)"
        as RangeArgs { least, most };
    /// This number or more.
    /// `(move Slide (between (min 2)))`
    range "(min least=int)" as AtLeastArgs { least };
    /// This number or less.
    /// `(move Slide (between (max 3)))`
    range "(max most=int)" as AtMostArgs { most };
}

/// The least and the greatest number of a range.
pub(crate) fn range(cx: &mut Lower, call: &Call) -> Result<(Code, Code)> {
    if let Some(min) = AtLeastArgs::of(call) {
        return Ok((cx.code(min.least)?, INFINITY.into()));
    } else if let Some(max) = AtMostArgs::of(call) {
        return Ok(((-1).into(), cx.code(max.most)?));
    }
    let range = RangeArgs::read(call);
    let least = cx.code(range.least)?;
    Ok((least.clone(), cx.code_or(range.most, least)?))
}
