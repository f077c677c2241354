//! The sites that walks lead to.

use crate::declaration::ludemes;
use crate::lower::{Meaning, Region};
use crate::ludemes::parts::walks::walk_ends;

ludemes! {
    pub(crate) static LUDEMES: Meaning;

    /// The ends of some walks from a site.
    /// `(sites (last To) {{F F R F} {F F L F}})`
    region "(sites [siteType] [origin=int] walks={{step}} [rotations:bool])"
        => |cx, origin, walks, rotations| {
            let origin = cx.code_or(origin, cx.scope.from.clone())?;
            let (geometry, rotates) = (cx.board.geometry(), cx.fixed_or(rotations, 1)? != 0);
            Ok(Region::by_site(cx, origin, |site| walk_ends(&geometry, site, walks, rotates)))
        };
}
