//! Empty sites are enclosed only by a wall that one walk covers.
//!
//! The walk always takes the first step that it can, diagonals included, and never goes back. So a
//! whole wall may fail, and whether it does depends on where the last piece was put.

use pocketlud_geometry::Direction;
use pocketlud_ir::{Code, Entry, OFF, SetLocal, sequence};
use pocketlud_language::Result;

use crate::lower::{Lower, by_site, series};

/// Whether the walk from the first site of `wall` in the series `starts` covers it. It uses `wall` up.
pub(crate) fn is_whole(cx: &mut Lower, wall: SetLocal, starts: Code) -> Result<Code> {
    let (geometry, here) = (cx.board.geometry(), cx.names.local());
    let around = by_site(cx, here.get(), Entry::empty_list(), |site| {
        Entry::list(geometry.neighbours(site, Direction::All))
    });
    let around = series::of_list(cx, around);
    let mut first_of_wall = |sites| {
        let sites = series::filter(cx, sites, |_, site| Ok(wall.contains(site)))?;
        series::first(cx, sites, OFF)
    };
    let step = sequence([wall.remove(here), here.set(first_of_wall(around)?)]);
    let walk = here.scope(first_of_wall(starts)?, here.get().at_least(0).repeat(step));
    Ok(sequence([walk, !wall.has_any()]))
}
