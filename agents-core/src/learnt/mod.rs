//! What the host has prepared for one game, as it lies in a pack. `docs/formats.md` describes it.
//!
//! It is a header and then tagged parts. A reader passes over the parts that it does not know.

pub mod book;
pub mod chains;
pub mod inputs;
pub mod network;
pub mod patterns;
pub mod triples;
mod view;
pub mod weights;

use pocketlud_engine::Game;

use crate::AgentKind;

/// How it starts.
pub const MAGIC: [u8; 4] = *b"PLLN";

/// The version of the framing. A part whose layout changes takes a new tag instead.
pub const VERSION: u32 = 1;

/// Names a part, and the version of its layout.
pub type Tag = [u8; 4];

/// The tag and the bytes of each part. Another version has none, and damage ends them.
pub fn parts(learnt: &[u8]) -> impl Iterator<Item = (Tag, &[u8])> {
    let body =
        learnt.strip_prefix(&MAGIC).and_then(|rest| rest.strip_prefix(&VERSION.to_le_bytes()));
    let mut rest = body.unwrap_or_default();
    core::iter::from_fn(move || {
        let (tag, after) = rest.split_first_chunk()?;
        let (len, after) = after.split_first_chunk()?;
        let part = after.get(..u32::from_le_bytes(*len) as usize)?;
        rest = after.get(part.len().next_multiple_of(4)..)?;
        Some((*tag, part))
    })
}

/// The tag of the part that names the search which won the host's matches.
pub const SEARCH: Tag = *b"SRC1";

/// The tag of the part that holds the [`Selectivity`](crate::Selectivity) which won them, as a little-endian `u16`.
pub const SELECTIVITY: Tag = *b"SEL1";

/// The tag of the part that holds the plies after which a playout is cut off, likewise.
pub const CUT_OFF: Tag = *b"CUT1";

/// The part that came with `game` under `tag`.
#[inline(never)]
pub fn part<'a>(game: &Game<'a>, tag: Tag) -> Option<&'a [u8]> {
    parts(game.learnt()).find_map(|(found, bytes)| (found == tag).then_some(bytes))
}

/// The search that was chosen for `game`.
pub fn search(game: &Game<'_>) -> Option<AgentKind> {
    str::from_utf8(part(game, SEARCH)?).ok()?.parse().ok()
}

/// The number that came with `game` under `tag`.
pub(crate) fn number(game: &Game<'_>, tag: Tag) -> Option<u16> {
    part(game, tag)?.first_chunk().copied().map(u16::from_le_bytes)
}
