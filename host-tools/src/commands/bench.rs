//! `pocketlud bench`

use anyhow::Result;
use pocketlud_arena::Speed;

use crate::flags::{GameFlags, ReportFlags, parse_seconds};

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
    let speed = Speed::measure(entry.compiled.game(), args.seconds, &mut args.report.random())?;
    let mut json = serde_json::to_value(speed)?;
    json["game"] = entry.info.title.into();
    args.report.print(&json, speed)
}
