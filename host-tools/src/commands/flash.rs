//! `pocketlud flash`

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use pocketlud_device::{Board, Delivery, Drive, DriveError, Uf2};
use serde_json::json;

use crate::flags::warn;
use crate::packing::BoardFlag;
use crate::{progress, terminal};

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
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board.board;
    let chosen = args.drive.as_deref().map(|folder| Drive::at(folder, board)).transpose()?;
    let uf2 = match &args.file {
        Some(path) => read(path, board).with_context(|| path.display().to_string())?,
        None => super::firmware::build(board, board.name())?.uf2,
    };
    let drive = chosen.map_or_else(|| find(board), Ok)?;
    let delivery = progress::in_shares(|done| drive.write(&uf2, done))
        .map_err(|error| anyhow!("{error}\nhelp: {}", board.how_to_enter_bootloader()))?;
    let folder = drive.path().display().to_string();
    let text = match delivery {
        Delivery::Restarted => format!("written to {folder}; the handheld has left its bootloader"),
        Delivery::Unconfirmed => {
            warn("the drive is still there, so the handheld may not have taken the file");
            format!("copied to {folder}; if the handheld does not restart, flash it again")
        }
        Delivery::OrdinaryFolder => {
            warn(format!("{folder} is an ordinary folder, and not the drive of a bootloader"));
            format!("copied to {folder}; no handheld was flashed")
        }
    };
    let json = json!({ "drive": folder, "flashed": delivery == Delivery::Restarted });
    Ok(terminal::print(if args.json { json.to_string() } else { text })?)
}

fn read(path: &Path, board: Board) -> Result<Uf2> {
    let uf2 = Uf2::parse(&fs::read(path)?)?;
    uf2.check_fits(board)?;
    // A broken pack would replace a sound one.
    uf2.check_pack(board)?;
    Ok(uf2)
}

fn find(board: Board) -> Result<Drive> {
    Drive::find(board).map_err(|error| match error {
        DriveError::NotFound(_) => anyhow!(
            "{error}\nhelp: {}\nhelp: if the drive does not open by itself, mount it and pass --drive DIR",
            board.how_to_enter_bootloader()
        ),
        other => other.into(),
    })
}
