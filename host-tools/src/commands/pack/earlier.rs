//! The games of an earlier pack.

use std::path::Path;

use anyhow::{Context, Result, bail};
use pocketlud_arena::parallel;
use pocketlud_builder::Source;
use pocketlud_catalog::{Catalog, Entry};
use pocketlud_firmware::pack::Container;
use pocketlud_learning::Learnt;
use pocketlud_packer::{LeftOut, Packer, Rejection};

use crate::learnt::Carried;
use crate::{packing, progress};

/// Builds them again, the bundled ones with their corrections, and notes what was learnt about them.
pub fn add(
    packer: &mut Packer,
    carried: &mut Carried,
    catalog: &Catalog,
    [path, output]: [&Path; 2],
) -> Result<()> {
    let pack = packing::read_pack(path)?;
    let sources = Source::read_all(&pack).with_context(|| path.display().to_string())?;
    let bar = progress::bar("games compiled again", sources.len());
    let rebuild = |(index, source): (usize, Result<Source, _>)| match source {
        Ok(source) => {
            (source.name.clone(), catalog.rebuild(source).map(Entry::taught).map_err(Into::into))
        }
        Err(_) => (format!("game {} of {}", index + 1, path.display()), Err(Rejection::Damaged)),
    };
    let before = packer.left_out.len();
    let rebuilt = parallel::map(sources.into_iter().enumerate(), |source| {
        let rebuilt = rebuild(source);
        bar.inc(1);
        rebuilt
    });
    bar.finish_and_clear();
    for ((game, entry), old) in rebuilt.into_iter().zip(Container::open(&pack)?.entries()) {
        if let (Ok(entry), Ok(Some(learnt))) = (&entry, old.learnt()) {
            carried.entry(entry.rules_hash()).or_default().update(Learnt::from_bytes(learnt));
        }
        packer.offer(game, entry.map(|entry| catalog.corrected(&entry).unwrap_or(entry)));
    }
    if let Some(LeftOut { game, reason, .. }) = packer.left_out.get(before)
        && path.canonicalize().ok() == output.canonicalize().ok()
    {
        bail!(
            "{game} cannot be packed again: {reason}\nhelp: write to another file, so that its source is not lost"
        );
    }
    Ok(())
}
