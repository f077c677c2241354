//! Reads a piece's regular expression.

use super::Cursor;
use super::path::{Content, Path};
use crate::{Error, Result};

/// A bracket is up to five levels of ludemes, so this stays within their own limit.
const MAX_DEPTH: usize = 16;
/// The greatest power, and the longest step.
const MAX_NUMBER: i32 = 10_000;

/// Reads alternatives, within `depth` brackets.
pub fn sum(cursor: &mut Cursor, depth: usize) -> Result<Path> {
    let mut terms = vec![concatenation(cursor, depth)?];
    while cursor.take("+")? {
        terms.push(concatenation(cursor, depth)?);
    }
    Ok(joined(Path::Either, terms))
}

fn concatenation(cursor: &mut Cursor, depth: usize) -> Result<Path> {
    let mut atoms = vec![atom(cursor, depth)?];
    while cursor.sees("(")? {
        atoms.push(atom(cursor, depth)?);
    }
    Ok(joined(Path::Chain, atoms))
}

fn joined(join: fn(Vec<Path>) -> Path, mut parts: Vec<Path>) -> Path {
    if parts.len() == 1 { parts.remove(0) } else { join(parts) }
}

fn atom(cursor: &mut Cursor, depth: usize) -> Result<Path> {
    let start = cursor.start()?;
    if !cursor.take("(")? {
        return Err(cursor.lacks("a step such as `(0,1,e)`"));
    }
    let open = cursor.since(start);
    let inner = match cursor.sees("(")? {
        false => step(cursor)?,
        true if depth < MAX_DEPTH => sum(cursor, depth + 1)?,
        true => {
            let message = format!("brackets nest deeper than the limit of {MAX_DEPTH}");
            return Err(Error::too_large(open, message));
        }
    };
    if cursor.sees("&")? {
        return Err(Error::invalid(open, "this `(` is never closed"));
    }
    cursor.expect(")", "to close the bracket")?;
    if cursor.sees("*")? {
        return Err(cursor.lacks("`^` before a power").with_help("write `^*`"));
    }
    Ok(if !cursor.take("^")? {
        inner
    } else if cursor.take("*")? {
        Path::Star(inner.into())
    } else {
        Path::Power(inner.into(), cursor.number("`*` or a power", 1..=MAX_NUMBER)?.0)
    })
}

fn step(cursor: &mut Cursor) -> Result<Path> {
    let (dx, _) = cursor.number("a step's dx", -MAX_NUMBER..=MAX_NUMBER)?;
    cursor.expect(",", "after dx")?;
    let (dy, _) = cursor.number("a step's dy", -MAX_NUMBER..=MAX_NUMBER)?;
    cursor.expect(",", "after dy")?;
    let content = match cursor.character("`e`, `p` or `w`", |&c| "epw".contains(c)) {
        Ok(('e', _)) => Content::Empty,
        Ok(('p', _)) => Content::Enemy,
        Ok(_) => Content::Friend,
        Err(error) => {
            let help = "`e` is an empty square, `p` an opponent's piece and `w` one's own";
            return Err(error.with_help(help));
        }
    };
    Ok(Path::Step([dx, dy], vec![content]))
}
