//! Simplified Boardgames: a second notation, which is read into the same tree of ludemes.
//!
//! `docs/sbg.md` gives the syntax and its meaning.

mod cursor;
mod gdl;
mod moves;
mod path;
mod read;
mod write;

use std::path::Path;

use crate::expand::Expansion;
use crate::{Error, Result, Source, Span, Variant};
use cursor::Cursor;
pub use gdl::RuleSheet;

/// Something that was read, with its place.
type Located<T> = (T, Span);

/// What a file says.
struct Game {
    name: Located<String>,
    /// The width and the height.
    size: Located<[i32; 2]>,
    /// The letter on each site, or `.`, from the bottom left.
    squares: Vec<char>,
    /// For an upper-case letter, its moves.
    pieces: Vec<Located<(char, path::Path)>>,
    plies: Located<i32>,
    goals: Vec<Located<(char, Goal)>>,
    /// The text of each comment.
    comments: Vec<String>,
    /// What is left out, as other readers of the notation leave it out.
    warnings: Vec<Error>,
}

enum Goal {
    /// The owner wins with the piece on one of these sites.
    Reach(Vec<usize>),
    /// The owner loses with at most so many of the piece.
    Keep(i32),
}

/// Whether `source` has the extension `.sbg`, or starts as only this notation can.
pub fn recognises(source: &Source) -> bool {
    let extension = Path::new(source.name()).extension();
    extension.is_some_and(|extension| extension.eq_ignore_ascii_case("sbg"))
        || Cursor::new(source.text()).take("<<").is_ok_and(|found| found)
}

pub fn expand(text: &str, variant: &Variant) -> Result<Expansion> {
    let game = read::game(Cursor::new(text))?;
    // There is nothing to choose, which the user must be told.
    variant.select(&mut [], &[])?;
    Ok(Expansion {
        game: write::game(&game)?,
        metadata: Some(write::metadata(&game)?),
        text: text.to_owned(),
        options: Vec::new(),
        rulesets: Vec::new(),
        warnings: game.warnings,
    })
}
