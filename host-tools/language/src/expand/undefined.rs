//! The calls that are left after expansion, because nothing defines them.

use std::ops::Range;

use super::{Text, scan};
use crate::suggest::{clip, nearest};
use crate::{Error, Result};

/// Refuses a game that has one, and suggests one of the `defined` names.
pub fn refuse<'a>(game: &Text, defined: impl Iterator<Item = &'a str>) -> Result<()> {
    let Some(quoted) = next_name(game, 0) else { return Ok(()) };
    let name = clip(&game[scan::inside(&quoted)]);
    let elsewhere = "if it is one of Ludii's, name your copy with --ludii or POCKETLUD_LUDII";
    let help = match nearest(name, defined) {
        Some(meant) if meant.eq_ignore_ascii_case(name) => format!("did you mean \"{meant}\"?"),
        Some(meant) => format!("did you mean \"{meant}\"? Or {elsewhere}"),
        None => format!("add (define \"{name}\" ...), or {elsewhere}"),
    };
    Err(Error::invalid(game.span(quoted), format!("there is no definition \"{name}\""))
        .with_help(help))
}

/// Drops them from metadata, which often calls definitions that only Ludii's agents have.
pub fn remove(metadata: &Text) -> Text {
    let mut from = 0;
    metadata.without(std::iter::from_fn(|| {
        let start = next_name(metadata, from)?.start - 1;
        from = scan::group_end(metadata, start)?;
        Some(start..from)
    }))
}

fn next_name(text: &str, from: usize) -> Option<Range<usize>> {
    scan::strings(text, from).find(|string| text[..string.start].ends_with('('))
}
