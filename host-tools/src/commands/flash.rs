//! `pocketlud flash`

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use pocketlud_device::{Board, Drive, DriveError, Source, Uf2};

use crate::packing::BoardFlag;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// What to write [default: the firmware and the bundled games, built in this checkout]
    #[arg(value_name = "FILE.uf2")]
    file: Option<PathBuf>,
    /// Where the bootloader's drive is mounted [default: look for it]
    #[arg(long, value_name = "DIR")]
    drive: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board.board;
    let chosen = args.drive.as_deref().map(Drive::at).transpose()?;
    let uf2 = match &args.file {
        Some(path) => read(path, board).with_context(|| path.display().to_string())?,
        None => super::firmware::build(board, board.name())?.uf2,
    };
    let drive = chosen.map_or_else(|| find(board), Ok)?;
    drive.write(&uf2)?;
    Ok(writeln!(
        io::stdout(),
        "written to {}; the handheld restarts by itself",
        drive.path().display()
    )?)
}

fn read(path: &Path, board: Board) -> Result<Uf2> {
    let uf2 = Uf2::parse(&fs::read(path)?)?;
    uf2.check_fits(board)?;
    // A broken pack would replace a sound one.
    if let Some(pack) = uf2.pack() {
        Source::read_all(&pack)?;
    }
    Ok(uf2)
}

fn find(board: Board) -> Result<Drive> {
    Drive::find().map_err(|error| match error {
        DriveError::NotFound => anyhow!(
            "{error}\nhelp: {}\nhelp: if the drive does not open by itself, mount it and pass --drive DIR",
            board.how_to_enter_bootloader()
        ),
        other => other.into(),
    })
}
