//! Tables with an entry for each site.

use pocketlud_ir::{Code, Entry};

use super::context::Lower;

/// The entry that `entry` gives for the board site `site`.
pub(crate) fn by_site<E: Into<Entry>>(
    cx: &mut Lower,
    site: Code,
    default: impl Into<Entry>,
    mut entry: impl FnMut(usize) -> E,
) -> Code {
    table(cx, site, default.into(), &mut |site| entry(site).into())
}

fn table(
    cx: &mut Lower,
    site: Code,
    default: Entry,
    entry: &mut dyn FnMut(usize) -> Entry,
) -> Code {
    let sites = cx.board.geometry().len();
    match site.constant() {
        Some(known) if (known as usize) < sites => entry(known as usize).into(),
        _ => site.look_up(cx.budget.table_row(sites, entry), default),
    }
}
