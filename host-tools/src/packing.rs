//! What the commands that make and read packs share.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use pocketlud_arena::parallel;
use pocketlud_builder::PackBytes;
use pocketlud_catalog::{Catalog, Entry, Variant};
use pocketlud_device::{Board, Uf2};
use pocketlud_firmware::pack::MAGIC;
use pocketlud_packer::Packer;

use crate::flags::warn;
use crate::learnt::{self, Carried};

/// Which handheld a command is for.
#[derive(clap::Args)]
pub struct BoardFlag {
    /// The handheld
    #[arg(long, value_name = "picosystem|pico-lcd13|pico2-lcd13")]
    pub board: Board,
}

/// Fills a pack with the bundled games and what is known of them.
pub fn bundled_pack(mut packer: Packer) -> Result<Packer> {
    for game in bundled_games()? {
        let name = game.name.clone();
        packer.add(game).context(name)?;
    }
    packer.prepare(&|entry| learnt::known(entry, &Carried::new(), warn));
    Ok(packer)
}

/// Compiles every bundled game, each followed by its variants.
pub fn bundled_games() -> Result<Vec<Entry>> {
    let (catalog, names) = (Catalog::default(), Vec::from_iter(Catalog::bundled()));
    let family = |name: &&str| Ok(catalog.with_variants(catalog.load(name, &Variant::default())?));
    let games: Vec<Result<_>> = parallel::map(&names, family);
    Ok(games.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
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
