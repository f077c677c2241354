//! What the commands that make and read packs share.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pocketlud_builder::{PackBytes, PackWriter};
use pocketlud_catalog::{Catalog, Entry, Variant};
use pocketlud_device::{Board, Uf2};
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::pack::MAGIC;
use rayon::prelude::*;

/// Which handheld a command is for.
#[derive(clap::Args)]
pub struct BoardFlag {
    /// The handheld
    #[arg(long, value_name = "picosystem|pico-lcd13|pico2-lcd13")]
    pub board: Board,
}

/// An empty pack that may fill the board's flash.
pub fn pack_for(board: Board) -> PackWriter {
    PackWriter::new(IMAGE_VERSION as u16, board.layout().pack.len())
}

/// Compiles every bundled game, each followed by its variants.
pub fn bundled_games() -> Result<Vec<Entry>> {
    let (catalog, names) = (Catalog::default(), Vec::from_iter(Catalog::bundled()));
    let family =
        |name: &&str| Ok(with_variants(&catalog, catalog.load(name, &Variant::default())?));
    let games: Vec<Result<_>> = names.par_iter().with_max_len(1).map(family).collect();
    Ok(games.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

/// A game and then its variants, ready for a pack.
pub fn with_variants(catalog: &Catalog, mut usual: Entry) -> Vec<Entry> {
    let variants = catalog.variants(&mut usual);
    let family = Vec::from_iter([usual].into_iter().chain(variants));
    family.par_iter().for_each(|entry| _ = entry.teaching());
    family
}

/// The pack in a UF2 or a bare pack file.
pub fn read_pack(path: &Path) -> Result<PackBytes> {
    let read = || {
        let file = fs::read(path)?;
        if file.starts_with(&MAGIC) {
            return Ok(PackBytes::new(&file));
        }
        Uf2::parse(&file)?.pack().context("it holds no games")
    };
    read().with_context(|| path.display().to_string())
}

/// Writes a file whole, or leaves any that was there as it was.
pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    let partial = path.with_extension(format!("{}.part", std::process::id()));
    let written = fs::write(&partial, bytes).and_then(|()| fs::rename(&partial, path));
    written
        .inspect_err(|_| drop(fs::remove_file(&partial)))
        .with_context(|| format!("{}: cannot be written", path.display()))
}

/// Whether the path ends in `.extension`, in either case.
pub fn has_extension(path: impl AsRef<Path>, extension: &str) -> bool {
    path.as_ref().extension().is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Accepts a path to write only if its extension is one of `extensions`, so that a slip cannot
/// overwrite a description.
pub fn output(
    extensions: &'static [&str],
) -> impl Fn(&str) -> Result<std::path::PathBuf, String> + Clone {
    move |path| {
        let is_known = extensions.iter().any(|extension| has_extension(path, extension));
        is_known
            .then(|| path.into())
            .ok_or_else(|| format!("it must end in .{}", extensions.join(" or .")))
    }
}
