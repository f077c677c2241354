//! Times random playouts of a Ludii library beside Ludii's own, and prints the result as Markdown.
//!
//! Usage: `speed LUDII`, a folder with `lud/`, `def/` and `games.csv`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use pocketlud_catalog::{Catalog, Entry, Variant};
use pocketlud_engine::Engine;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;
use serde::Deserialize;

const MAX_PLIES: usize = 1000;
const SLOWEST_SHOWN: usize = 10;

/// Bundled games, and Ludii's descriptions of the same.
const TWINS: [(&str, &str); 5] = [
    ("breakthrough", "Breakthrough"),
    ("reversi", "Reversi"),
    ("hex", "Hex"),
    ("english-draughts", "English Draughts"),
    ("kalah", "Kalah"),
];

#[derive(Deserialize)]
struct Row {
    name: String,
    file: String,
    plies_per_s: f64,
}

fn plies_per_second(entry: &Entry, least: Duration) -> Result<f64> {
    let mut memory = entry.compiled.engine_memory();
    let mut engine = Engine::new(entry.compiled.game(), &mut memory)?;
    let start = engine.position().words().to_vec();
    let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
    let (clock, mut plies) = (Instant::now(), 0);
    while clock.elapsed() < least {
        engine.restore(&start)?;
        // A playout that runs out of room costs its time and counts for nothing.
        plies += pocketlud_arena::playout(&mut engine, &mut random, MAX_PLIES).unwrap_or(0);
    }
    Ok(plies as f64 / clock.elapsed().as_secs_f64())
}

fn print_library(catalog: &Catalog, ludii: &Path) -> Result<()> {
    let mut ratios = Vec::new();
    for row in csv::Reader::from_path(ludii.join("games.csv"))?.deserialize() {
        let row: Row = row?;
        let file = ludii.join("lud").join(&row.file);
        let Ok(entry) = catalog.load(&file.to_string_lossy(), &Variant::default()) else {
            continue;
        };
        let speed = plies_per_second(&entry, Duration::from_millis(20))?;
        ratios.push((speed.max(1.0) / row.plies_per_s.max(1.0), row.name));
    }
    ratios.sort_by(|one, other| one.0.total_cmp(&other.0));
    let games = ratios.len() as f64;
    let mean = (ratios.iter().map(|(ratio, _)| ratio.ln()).sum::<f64>() / games).exp();
    let fast = ratios.iter().filter(|(ratio, _)| *ratio > 3.0).count() as f64;
    println!("| Games that compile | Geometric mean | Above 3 times |");
    println!("| ---: | ---: | ---: |");
    println!("| {games} | {mean:.1} times Ludii | {:.1}% |\n", 100.0 * fast / games);
    let slowest =
        ratios.iter().take(SLOWEST_SHOWN).map(|(ratio, name)| format!("{name} ({ratio:.2})"));
    println!("The lowest ratios: {}.\n", slowest.collect::<Vec<_>>().join(", "));
    Ok(())
}

fn print_twins(catalog: &Catalog) -> Result<()> {
    let speed = |game| {
        plies_per_second(&catalog.load(game, &Variant::default())?, Duration::from_millis(300))
    };
    println!("| Game | Bundled, plies/s | Ludii's description, plies/s | Ratio |");
    println!("| --- | ---: | ---: | ---: |");
    for (bundled, theirs) in TWINS {
        let (own, other) = (speed(bundled)?, speed(theirs)?);
        println!("| {theirs} | {own:.0} | {other:.0} | {:.2} |", other / own);
    }
    Ok(())
}

fn main() -> Result<()> {
    let ludii = PathBuf::from(std::env::args_os().nth(1).context("usage: speed LUDII")?);
    let catalog = Catalog::with_ludii(&ludii)?;
    print_library(&catalog, &ludii)?;
    print_twins(&catalog)
}
