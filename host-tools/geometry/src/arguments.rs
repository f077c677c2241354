//! Reads the arguments that many ludemes share.

use pocketlud_language::{Call, Error, Result, Term};

use crate::limits::{MAX_SITES, at_most};
use crate::number::{count, dim, float};
use crate::plane::Point;

/// A `True|False` argument.
pub(crate) fn flag(call: &Call, name: &str, default: bool) -> bool {
    call.word(name).map_or(default, |word| word == "True")
}

/// A size argument, if it was given. It is positive, and small enough to square.
pub(crate) fn optional_size(call: &Call, name: &str) -> Result<Option<i32>> {
    call.arg(name).map(|_| size(call, name)).transpose()
}

/// A size argument: positive, and small enough to square.
pub(crate) fn size(call: &Call, name: &str) -> Result<i32> {
    let size = count(call.required(name)?, 1)?;
    at_most(MAX_SITES, size as usize, "sites")?;
    Ok(size)
}

/// A list of lengths whose signs have a meaning, each small enough to square.
pub(crate) fn signed_sizes(terms: &[Term]) -> Result<Vec<i32>> {
    let sizes: Vec<i32> = terms.iter().map(dim).collect::<Result<_>>()?;
    at_most(MAX_SITES, sizes.iter().map(|size| size.unsigned_abs() as usize).sum(), "sites")?;
    Ok(sizes)
}

/// A point written as `{x y}` or `{x y z}`.
pub(crate) fn point(term: &Term) -> Result<Point> {
    match term.items() {
        [x, y] => Ok(Point::new(float(x)?, float(y)?)),
        [x, y, z] => Ok(Point { x: float(x)?, y: float(y)?, z: float(z)? }),
        _ => Err(Error::invalid(term.span, "a point needs two or three coordinates")),
    }
}

pub(crate) fn points(terms: &[Term]) -> Result<Vec<Point>> {
    terms.iter().map(point).collect()
}

/// Site numbers, which need not be on the board.
pub(crate) fn site_numbers(terms: &[Term]) -> Result<Vec<usize>> {
    terms.iter().map(|term| Ok(count(term, 0)? as usize)).collect()
}
