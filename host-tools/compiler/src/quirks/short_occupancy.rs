//! `is Occupied` misses the higher sites of a second type.
//!
//! It looks only as far as the board's own type of site and the hands are numbered.

use pocketlud_ir::Code;
use pocketlud_language::Result;

use crate::lower::Lower;

/// Whether `site` passes for occupied.
pub(crate) fn is_occupied(cx: &mut Lower, site: Code) -> Result<Code> {
    match cx.equipment.annexes.first().map(|annex| annex.first_site) {
        Some(end) if end < cx.board.site_count() => {
            cx.bind(site, |cx, site| Ok(site.clone().less(end).and(cx.board.is_occupied(site))))
        }
        _ => Ok(cx.board.is_occupied(site)),
    }
}
