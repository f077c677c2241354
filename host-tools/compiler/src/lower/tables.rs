//! Tables with an entry for each site, which count against the limits as they grow.

use super::{Lower, MAX_TABLE_ENTRIES};
use pocketlud_ir::{Code, Entry};

/// No row this large fits an image, however many tails its lists share.
const MAX_ROW_ENTRIES: usize = 500_000;

impl Lower {
    /// The entry that `entry` gives for the board site `site`.
    pub fn by_site<E: Into<Entry>>(
        &mut self,
        site: Code,
        default: impl Into<Entry>,
        mut entry: impl FnMut(usize) -> E,
    ) -> Code {
        let sites = self.geometry().len();
        match site.constant() {
            Some(known) if (known as usize) < sites => entry(known as usize).into().into(),
            _ => site.look_up(self.table_row(sites, |site| entry(site).into()), default),
        }
    }

    /// So many entries. Past a limit they are not worked out, and the game will be refused.
    pub(super) fn table_row(
        &mut self,
        len: usize,
        mut entry: impl FnMut(usize) -> Entry,
    ) -> Vec<Entry> {
        let (mut row, before) = (Vec::new(), self.table_entries);
        while row.len() < len && self.table_entries < MAX_TABLE_ENTRIES {
            let next = entry(row.len());
            self.table_entries += size(&next);
            if self.table_entries - before > MAX_ROW_ENTRIES {
                self.table_entries = MAX_TABLE_ENTRIES;
            }
            row.push(next);
        }
        row.resize(len, Entry::empty_list());
        row
    }
}

fn size(entry: &Entry) -> usize {
    1 + entry.items().iter().map(size).sum::<usize>()
}
