//! `pocketlud bench`

use std::time::Instant;

use anyhow::Result;
use pocketlud_arena::{EngineMemory, GrowingEngine, playout};
use serde_json::json;

use crate::flags::{GameFlags, ReportFlags, parse_seconds};

const MAX_PLIES: usize = 1_000;
/// Reading the clock after each playout would show in the figures of the smallest games.
const WORK_BETWEEN_READINGS: u64 = 100_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// How long to play
    #[arg(long, default_value = "1", value_parser = parse_seconds)]
    seconds: f64,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let entry = args.game.load()?;
    let mut memory = EngineMemory::default();
    let mut engine = GrowingEngine::new(entry.compiled.game(), &mut memory)?;
    let start = engine.position().words().to_vec();
    let mut random = args.report.random();
    let (mut playouts, mut plies, mut work) = (0_u64, 0_u64, 0);
    let started = Instant::now();
    while playouts == 0 || started.elapsed().as_secs_f64() < args.seconds {
        engine.retry(|engine| {
            let before = engine.work();
            while engine.work() < before + WORK_BETWEEN_READINGS {
                engine.resume(&start, [])?;
                plies += playout(engine, &mut random, MAX_PLIES)? as u64;
                playouts += 1;
            }
            work += engine.work() - before;
            Ok(())
        })?;
    }
    let seconds = started.elapsed().as_secs_f64();
    let (playouts_per_s, plies_per_s) = (playouts as f64 / seconds, plies as f64 / seconds);
    let plies_per_playout = plies as f64 / playouts as f64;
    let work_per_ply = work as f64 / plies.max(1) as f64;
    let json = json!({
        "game": entry.info.title,
        "seconds": seconds,
        "playouts": playouts,
        "playouts_per_s": playouts_per_s,
        "plies_per_s": plies_per_s,
        "plies_per_playout": plies_per_playout,
        "work_per_ply": work_per_ply,
    });
    let text = format!(
        "{playouts_per_s:.0} playouts/s, {plies_per_s:.0} plies/s, \
         {plies_per_playout:.1} plies a playout, {work_per_ply:.0} work a ply"
    );
    args.report.print(&json, text)
}
