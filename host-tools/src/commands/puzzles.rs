//! `pocketlud puzzles`

use std::path::PathBuf;

use anyhow::{Context, Result};
use pocketlud_catalog::{Catalog, Entry};
use pocketlud_formats::puzzles::MAX_PUZZLES;
use pocketlud_learning::puzzles::Puzzle;
use pocketlud_page::text::columns;
use serde_json::{Value, json};

use crate::flags::{LudiiFlag, ReportFlags, VariantFlags, load, parse_seconds};
use crate::{learnt, progress, puzzles};

#[derive(clap::Args)]
pub struct Args {
    /// A bundled game, the path of a description, or a game of the Ludii that --ludii names
    #[arg(required_unless_present = "bundled")]
    game: Option<String>,
    /// Every bundled game without chance
    #[arg(long, conflicts_with = "game")]
    bundled: bool,
    /// How many to keep
    #[arg(long, value_name = "N", default_value_t = puzzles::USUAL_COUNT as u8,
        value_parser = clap::value_parser!(u8).range(1..=MAX_PUZZLES as i64))]
    count: u8,
    /// The most work for a game, as seconds of one core
    #[arg(long, value_name = "S", default_value_t = 20.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Write DIR/NAME.puzzles, and not to what this computer keeps of the game
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    if let Some(game) = &args.game {
        let entry = load(&catalog, game, &variant)?;
        let (found, json) = args.mine(&entry)?;
        return args.report.print(&json, listing(&entry, &found) + &summary(&json));
    }
    let mut reports = Vec::new();
    for name in Catalog::bundled() {
        let entry = catalog.load(name, &variant)?;
        if entry.compiled.game().is_deterministic() {
            reports.push(args.mine(&entry)?.1);
        }
    }
    args.report
        .print(&json!({ "games": reports }), Vec::from_iter(reports.iter().map(summary)).join("\n"))
}

impl Args {
    fn mine(&self, entry: &Entry) -> Result<(Vec<Puzzle>, Value)> {
        let made = progress::in_shares(|done| {
            puzzles::make(entry, self.count.into(), self.seconds, self.report.seed, done)
        });
        let (found, part) = made.with_context(|| entry.name.clone())?;
        let file = match &self.into {
            _ if found.is_empty() => None,
            Some(folder) => {
                let path = folder.join(format!("{}.puzzles", entry.name));
                learnt::write(entry, &part, &path).map(|()| Some(path))?
            }
            None => Some(learnt::keep(entry, part)?),
        };
        let key = |action| entry.compiled.equipment().move_key(&entry.compiled.game(), action);
        let puzzle = |it: &Puzzle| {
            let moves = Vec::from_iter(it.game.iter().copied().map(key));
            json!({ "moves": moves, "solution": key(it.solution), "win_in": it.moves, "choices": it.choices, "grade": it.grade })
        };
        let json = json!({ "game": entry.name, "puzzles": Value::from_iter(found.iter().map(puzzle)), "file": file });
        Ok((found, json))
    }
}

fn listing(entry: &Entry, found: &[Puzzle]) -> String {
    let row = |puzzle: &Puzzle| {
        let solution = entry.compiled.equipment().move_key(&entry.compiled.game(), puzzle.solution);
        let (grade, ply) =
            (format!("grade {}", puzzle.grade), format!("after ply {}", puzzle.game.len()));
        [
            grade,
            ply,
            format!("win in {}", puzzle.moves),
            format!("{solution}, of {} moves", puzzle.choices),
        ]
    };
    columns(found.iter().map(row))
}

fn summary(report: &Value) -> String {
    let (game, count) = (
        report["game"].as_str().unwrap_or_default(),
        report["puzzles"].as_array().map_or(0, Vec::len),
    );
    match report["file"].as_str() {
        Some(file) => format!("{game}: {count} proved, in {file}"),
        None => format!("{game}: no position was found in which just one move wins"),
    }
}
