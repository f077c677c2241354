//! Keeping what was prepared for each game on this computer.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pocketlud_catalog::Entry;
use pocketlud_learning::Learnt;
use pocketlud_learnt::shipped;
pub use pocketlud_learnt::{Carried, gather, path, read, read_file, read_with, recall};
use pocketlud_packer::Known;

use crate::packing::write_file;

/// Adds to what is kept for a game, and gives the file.
pub fn keep(entry: &Entry, newer: Learnt) -> Result<PathBuf> {
    let path = path(entry)?;
    let mut kept = read_file(entry, entry.rules_hash(), &path)?;
    kept.update(newer);
    write(entry, &kept, &path).map(|()| path)
}

/// Writes a game's file, and any folder that it needs.
pub fn write(entry: &Entry, learnt: &Learnt, path: &Path) -> Result<()> {
    let made = path.parent().map_or(Ok(()), fs::create_dir_all);
    made.with_context(|| format!("{}: cannot be written", path.display()))?;
    write_file(path, &learnt.to_file(entry.rules_hash()))
}

/// All that can be read about a game, with the part of it that came with the program.
pub fn known(entry: &Entry, carried: &Carried, on_damage: impl Fn(anyhow::Error)) -> Known {
    Known { learnt: gather(entry, carried, on_damage), shipped: shipped(entry.rules_hash()) }
}
