//! `pocketlud perft`

use anyhow::Result;
use pocketlud_arena::{EngineMemory, GrowingEngine};
use pocketlud_catalog::{PerftError, PerftUnit, perft};
use pocketlud_engine::Error::Full;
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
    let mut memory = EngineMemory::default();
    let mut engine = GrowingEngine::new(entry.compiled.game(), &mut memory)?;
    let nodes = loop {
        match perft(&mut engine, args.depth, unit) {
            Err(PerftError::Engine(Full(capacity))) if engine.grow(capacity)? => engine.reset()?,
            count => break count?,
        }
    };
    let json =
        json!({ "game": entry.info.title, "depth": args.depth, "unit": name, "nodes": nodes });
    args.report.print(&json, nodes)
}
