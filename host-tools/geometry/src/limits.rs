//! What a board may cost.

use std::cell::Cell;

use pocketlud_language::{Error, Result, Span};

/// The most vertices or cells that a board may have, and the most edges if it is played on them.
pub const MAX_SITES: usize = 30_000;
/// Enough for a board of triangles with [`MAX_SITES`] vertices.
pub(crate) const MAX_EDGES: usize = 3 * MAX_SITES;
/// The most edges that may meet at a vertex.
pub(crate) const MAX_DEGREE: usize = 256;
/// The most steps on all of a board's tracks together.
pub(crate) const MAX_TRACK_STEPS: usize = 200_000;
/// The most work for one board, counted in comparisons of two points or lines.
const MAX_WORK: usize = 20_000_000;
/// The work of making, copying or renumbering one site.
pub(crate) const SITE_WORK: usize = 16;

/// Refuses a `count` of `things` above `limit`. The caller's ludeme supplies the place.
pub(crate) fn at_most(limit: usize, count: usize, things: &str) -> Result<()> {
    if count <= limit {
        return Ok(());
    }
    Err(Error::too_large(Span::default(), format!("a board may have at most {limit} {things}")))
}

/// The work done on a board so far.
#[derive(Default)]
pub(crate) struct Work(Cell<usize>);

impl Work {
    /// Counts `amount` more, and refuses it past the limit.
    pub fn spend(&self, amount: usize) -> Result<()> {
        self.0.set(self.0.get().saturating_add(amount));
        at_most(MAX_WORK, self.0.get(), "steps of construction")
    }
}
