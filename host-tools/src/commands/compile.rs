//! `pocketlud compile`

use std::path::PathBuf;

use anyhow::Result;

use crate::flags::GameFlags;
use crate::packing::{output, write_file};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The file to write
    #[arg(short, long, value_name = "FILE.img", value_parser = output(&["img", "bin"]))]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    write_file(&args.output, args.game.load()?.compiled.image())
}
