//! The bound on expansion, which a few lines of text can make exponential.

use std::ops::Range;

use super::Text;
use crate::{Error, Result, Span, limits};

/// What a step costs beside its bytes, so that steps that copy nothing are bounded too.
const STEP: usize = 16;

/// The work that expansion has done.
#[derive(Debug, Default)]
pub struct Budget {
    spent: usize,
}

impl Budget {
    pub fn spend(&mut self, bytes: usize, span: impl FnOnce() -> Span) -> Result<()> {
        self.spent += bytes + STEP;
        if self.spent <= limits::MAX_EXPANSION_BYTES {
            return Ok(());
        }
        let limit = limits::MAX_EXPANSION_BYTES >> 20;
        Err(Error::too_large(span(), format!("expansion passes the limit of {limit} MB here"))
            .with_help("look for definitions that repeat each other or their arguments many times"))
    }

    /// Appends a stretch of `text` to `out`, and pays for it.
    pub fn copy(&mut self, out: &mut Text, text: &Text, range: Range<usize>) -> Result<()> {
        let before = out.weight();
        out.push(text, range.clone());
        self.spend(out.weight() - before, || text.span(range))
    }
}
