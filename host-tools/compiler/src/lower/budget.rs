//! The limits on lowering.
//!
//! Ludemes are lowered anew wherever they are used, so pieces whose moves ask for the moves of
//! pieces could take for ever. These limits are far above any real game.

use pocketlud_ir::{Code, Entry, Limit};
use pocketlud_language::{Error, Result, Span};

/// How deeply ludemes, and consequences, may nest.
pub(crate) const MAX_DEPTH: usize = 160;
const LUDEMES: Limit = Limit { max: 200_000, unit: "ludemes, each as often as it is used" };
const NODES: Limit = Limit { max: 400_000, unit: "operations in the code of one ludeme" };
const TABLE_ENTRIES: Limit = Limit { max: 4_000_000, unit: "entries in all tables" };
/// No row this large fits an image, however many tails its lists share.
const ROW_ENTRIES: Limit = Limit { max: 500_000, unit: "entries in one row of a table" };

/// What lowering a game has taken so far.
///
/// A helper that passes a limit gives up, and the ludeme around it is refused as it ends.
#[derive(Default)]
pub(super) struct Budget {
    depth: usize,
    lowered: usize,
    table_entries: usize,
    passed: Option<Limit>,
}

impl Budget {
    /// Counts a ludeme as it starts to be lowered.
    pub fn enter(&mut self, span: Span) -> Result<()> {
        self.lowered += 1;
        if self.depth == MAX_DEPTH {
            return Err(Error::unsupported(span, "a rule that depends on itself"));
        }
        self.check(span)?;
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self, span: Span) -> Result<()> {
        self.depth -= 1;
        self.check(span)
    }

    fn check(&self, span: Span) -> Result<()> {
        let passed = self.passed.or((self.lowered >= LUDEMES.max).then_some(LUDEMES));
        passed.map_or(Ok(()), |limit| Err(too_large(limit, span)))
    }

    /// Whether so many copies of `code` may be made. If not, the game will be refused.
    pub fn allows_copies(&mut self, code: &Code, copies: usize) -> bool {
        let passed = NODES.check(code.size() * copies).err();
        self.passed = self.passed.or(passed);
        passed.is_none()
    }

    /// So many entries. Past a limit they are not worked out, and the game will be refused.
    pub fn table_row(&mut self, len: usize, entry: &mut dyn FnMut(usize) -> Entry) -> Vec<Entry> {
        let (mut row, before) = (Vec::new(), self.table_entries);
        while row.len() < len && self.passed.is_none() {
            let next = entry(row.len());
            self.table_entries += size(&next);
            let passed = ROW_ENTRIES.check(self.table_entries - before).err();
            self.passed =
                passed.or((self.table_entries >= TABLE_ENTRIES.max).then_some(TABLE_ENTRIES));
            row.push(next);
        }
        row.resize(len, Entry::empty_list());
        row
    }
}

fn size(entry: &Entry) -> usize {
    1 + entry.items().iter().map(size).sum::<usize>()
}

/// Refuses code that copying has made too large, before it is copied again.
pub(crate) fn limit_size(code: Code, span: Span) -> Result<Code> {
    limit_copies(&code, 1, span).map(|()| code)
}

/// Refuses to make so many copies of `code` if they would be too large.
pub(crate) fn limit_copies(code: &Code, copies: usize, span: Span) -> Result<()> {
    NODES.check(code.size() * copies).map_err(|limit| too_large(limit, span))
}

fn too_large(limit: Limit, span: Span) -> Error {
    Error::too_large(span, "the rules expand to more than an image holds")
        .with_help(format!("the limit is {limit}"))
}
