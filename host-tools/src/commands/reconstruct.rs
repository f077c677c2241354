//! `pocketlud reconstruct`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use pocketlud_analysis::{Reconstruction, Search};
use pocketlud_catalog::{Source, Variant};
use serde_json::{json, to_value};

use super::related::{known, specimens};
use crate::flags::AnalysisFlags;
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A description with `[#]` for each hole, and `[A | B]` for alternatives
    #[arg(value_name = "PARTIAL.lud")]
    partial: PathBuf,
    /// A game that the result should resemble; may be repeated
    #[arg(long, value_name = "GAME")]
    like: Vec<String>,
    /// A known game to hide from the search; may be repeated
    #[arg(long, value_name = "GAME")]
    exclude: Vec<String>,
    /// How many candidates
    #[arg(long, value_name = "N", default_value_t = 5)]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=100))]
    top: u8,
    /// The folder for the candidates; by default a new one here, named after the description
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    #[command(flatten)]
    shared: AnalysisFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let source = Source::read(&args.partial)?;
    let stem = args.partial.file_stem().unwrap_or_default().to_string_lossy();
    let folder = args.output.clone().unwrap_or_else(|| new_folder(&stem));
    let paths =
        Vec::from_iter((1..=args.top).map(|rank| folder.join(format!("{stem}-{rank}.lud"))));
    args.shared.files.check([])?;
    paths.iter().try_for_each(|path| args.shared.files.check_free(path))?;

    let catalog = &args.shared.ludii.catalog()?;
    let like = &specimens(catalog, &args.like, &Variant::default())?;
    let hidden = specimens(catalog, &args.exclude, &Variant::default())?;
    let known = &known(catalog).without(&Vec::from_iter(hidden.iter().map(|game| game.name())));
    let (variant, most, seed) =
        (&args.shared.variant.variant(), args.top.into(), args.shared.report.seed);
    let search = Search { catalog, known, like, variant, most, seed };
    let found = progress::in_shares(|done| Reconstruction::of(&source, &search, done))?;

    fs::create_dir_all(&folder).with_context(|| format!("{}: cannot be made", folder.display()))?;
    let (mut json, mut text) = (to_value(&found)?, format!("{found}\nWritten:"));
    for (index, (candidate, path)) in found.candidates.iter().zip(&paths).enumerate() {
        args.shared.files.write(Some(path), || candidate.description.clone())?;
        json["candidates"][index]["file"] = json!(path.to_string_lossy());
        text += &format!("\n  {}", path.display());
    }
    args.shared.files.write_html(|| found.html())?;
    args.shared.report.print(&json, text)
}

/// `STEM-candidates`, with a number if that is taken.
fn new_folder(stem: &str) -> PathBuf {
    let (mut name, mut number) = (format!("{stem}-candidates"), 1);
    while Path::new(&name).symlink_metadata().is_ok() {
        number += 1;
        name = format!("{stem}-candidates-{number}");
    }
    name.into()
}
