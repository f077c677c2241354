//! `pocketlud export`

use std::path::PathBuf;

use anyhow::Result;
use pocketlud_catalog::Catalog;
use pocketlud_language::RuleSheet;
use serde_json::json;

use crate::files::ensure_free;
use crate::flags::warn;
use crate::packing::{output, write_file};
use crate::terminal;

#[derive(clap::Args)]
pub struct Args {
    /// The path of a .sbg file, or a bundled one such as regular-chess
    game: String,
    /// The file to write
    #[arg(short, long, value_name = "FILE.kif", value_parser = output(&["kif"]))]
    output: PathBuf,
    /// Replace the file if it exists
    #[arg(long)]
    force: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let sheet = RuleSheet::export(&Catalog::default().find(&args.game)?)?;
    sheet.warnings.iter().for_each(warn);
    ensure_free(&args.output, args.force)?;
    write_file(&args.output, sheet.text.as_bytes())?;
    let file = args.output.display().to_string();
    Ok(match args.json {
        true => terminal::print(json!({ "game": sheet.title, "file": file })),
        false => terminal::print(format_args!("{} is in {file}", sheet.title)),
    }?)
}
