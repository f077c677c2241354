//! `count` and `who` see a hand only if they are asked about cells.
//!
//! Hands are made of cells. On a board of vertices or edges, other ludemes see them all the same.

use pocketlud_ir::{Code, choose};
use pocketlud_language::Result;

use crate::lower::Lower;

/// What `read` gives for `site`, or 0 for a site of a hand that is hidden.
pub(crate) fn read(
    cx: &mut Lower,
    site: Code,
    read: impl FnOnce(&Lower, Code) -> Code,
) -> Result<Code> {
    if !cx.board.hides_hands() {
        return Ok(read(cx, site));
    }
    cx.bind(site, |cx, site| {
        Ok(choose(site.clone().less(cx.board.geometry().len()), read(cx, site), 0))
    })
}
