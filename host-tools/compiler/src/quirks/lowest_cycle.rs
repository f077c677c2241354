//! A closed `is Path` prefers low vertices to a short way.
//!
//! The cycle that it measures is the shortest among the lowest vertices that have one.

use pocketlud_geometry::SiteType;
use pocketlud_ir::{Code, when};
use pocketlud_language::Result;

use crate::lower::{Lower, by_site, give, series};

/// The length of the cycle through `edge` that Ludii finds, or 0.
///
/// `shortest` gives that of the shortest which goes on to no vertex above a limit.
pub(crate) fn length(
    cx: &mut Lower,
    edge: &Code,
    shortest: impl Fn(&mut Lower, &Code) -> Result<Code>,
) -> Result<Code> {
    let equipment = cx.equipment.clone();
    let vertices = equipment.board.sites(SiteType::Vertex).len();
    let goal = by_site(cx, edge.clone(), 0, |edge| equipment.board.edge_ends(edge)[1]);
    let limits = series::counting(cx, goal, vertices);
    let lengths = series::each(cx, limits, |cx, limit| Ok(give(shortest(cx, &limit)?)))?;
    let found = series::filter(cx, lengths, |_, length| Ok(length.greater(0)))?;
    let has_any = shortest(cx, &vertices.into())?.greater(0);
    series::first(cx, when(has_any, found), 0)
}
