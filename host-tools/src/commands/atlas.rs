//! `pocketlud atlas`

use std::path::PathBuf;

use anyhow::Result;
use pocketlud_analysis::{Atlas, Selection};
use serde_json::to_value;

use super::related::{known, specimens};
use crate::flags::AnalysisFlags;
use crate::packing::output;

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games, paths of descriptions, or games of your Ludii; by default all known games
    #[arg(value_name = "GAME")]
    names: Vec<String>,
    /// Add so many of the nearest games to each that is named
    #[arg(long, value_name = "N", requires = "names")]
    relatives: Option<usize>,
    /// Only the games of this family, such as sow, or of any part of a classification; may be repeated
    #[arg(long)]
    family: Vec<String>,
    /// Only the games that use this ludeme, such as custodial or "is Line"; may be repeated
    #[arg(long, value_name = "LUDEME")]
    uses: Vec<String>,
    /// Write each game's place and years
    #[arg(long, value_name = "FILE.csv", value_parser = output(&["csv"]))]
    csv: Option<PathBuf>,
    #[command(flatten)]
    shared: AnalysisFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let AnalysisFlags { variant, ludii, files, report } = &args.shared;
    files.check(&args.csv)?;
    let catalog = ludii.catalog()?;
    let selection = Selection {
        games: &specimens(&catalog, &args.names, &variant.variant())?,
        relatives: args.relatives.unwrap_or(0),
        families: &args.family,
        ludemes: &args.uses,
    };
    let atlas = Atlas::of(&selection, &known(&catalog))?;
    let mut hint = "\nFor the map and its time slider, add --html FILE.html.";
    files.write_html(|| {
        hint = "";
        atlas.html()
    })?;
    files.write(args.csv.as_ref(), || atlas.csv())?;
    report.print(&to_value(&atlas)?, format_args!("{atlas}{hint}"))
}
