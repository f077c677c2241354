//! `pocketlud perft`

use anyhow::Result;
use pocketlud_catalog::{PerftUnit, perft};
use pocketlud_engine::Engine;
use serde_json::json;

use crate::flags::{GameFlags, ReportFlags};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The number of whole turns
    #[arg(long)]
    depth: usize,
    /// Count plies, of which a turn may have several
    #[arg(long)]
    plies: bool,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let (unit, name) =
        if args.plies { (PerftUnit::Plies, "plies") } else { (PerftUnit::Turns, "turns") };
    let entry = args.game.load()?;
    let mut memory = entry.compiled.engine_memory();
    let mut engine = Engine::new(entry.compiled.game(), &mut memory)?;
    let nodes = perft(&mut engine, args.depth, unit)?;
    let json =
        json!({ "game": entry.info.title, "depth": args.depth, "unit": name, "nodes": nodes });
    args.report.print(&json, nodes)
}
