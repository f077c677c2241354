//! `pocketlud firmware`

use std::path::PathBuf;

use anyhow::{Result, ensure};
use pocketlud_device::{Board, Checkout, Chip, Program, Uf2};
use pocketlud_packer::Packer;
use serde_json::json;

use crate::flags::ReportFlags;
use crate::packing::{BoardFlag, bundled_pack, output, write_file};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardFlag,
    /// The file to write [default: BOARD.uf2]
    #[arg(short, long, value_name = "FILE.uf2", value_parser = output(&["uf2"]))]
    output: Option<PathBuf>,
    /// Build the benchmark of the searches instead of the application
    #[arg(long)]
    bench: bool,
    #[command(flatten)]
    report: ReportFlags,
}

/// A program and the bundled games.
pub struct Built {
    pub uf2: Uf2,
    program: Program,
    games: usize,
    pack_bytes: usize,
}

pub fn build(board: Board, program: &str) -> Result<Built> {
    let program = Checkout::find()?.build(board.chip(), program)?;
    let packer = bundled_pack(Packer::new(board.pack_room()))?;
    let (pack, games) = (packer.bytes(), packer.packed);
    let uf2 = Uf2::default().with_firmware(board, &program.image)?.with_pack(board, &pack)?;
    Ok(Built {
        uf2,
        program,
        games: games.iter().filter(|it| it.kinship.parent.is_none()).count(),
        pack_bytes: pack.len(),
    })
}

pub fn run(args: &Args) -> Result<()> {
    let board = args.board.board;
    ensure!(!args.bench || board.chip() == Chip::Rp2040, "the benchmark is only for RP2040 boards");
    let name = if args.bench { "bench" } else { board.name() };
    let Built { uf2, program, games, pack_bytes } = build(board, name)?;
    let path = args.output.clone().unwrap_or_else(|| format!("{name}.uf2").into());
    write_file(&path, &uf2.to_bytes())?;
    let (path, firmware_bytes) = (path.display(), program.image.len());
    let json = json!({
        "file": path.to_string(),
        "elf": program.elf.display().to_string(),
        "firmware_bytes": firmware_bytes,
        "pack_bytes": pack_bytes,
        "games": games,
    });
    let [firmware_kb, pack_kb] = [firmware_bytes, pack_bytes].map(|bytes| bytes.div_ceil(1024));
    args.report.print(
        &json,
        format!("{path}: {firmware_kb} KB of firmware, and {games} games in {pack_kb} KB"),
    )
}
