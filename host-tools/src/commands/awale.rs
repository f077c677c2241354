//! `pocketlud awale`

use std::num::NonZeroU16;

use anyhow::{Context, Result};
use pocketlud_agents::{DEVICE_CORES, DEVICE_WORK_PER_MS, Level};
use pocketlud_learning::awale::{Comparison, FEATURES, PLAYERS, Plan, Row, Weights, compare};
use pocketlud_learning::{Request, solve};
use serde_json::{Map, Value, json};

use crate::flags::{LudiiFlag, ReportFlags, VariantFlags};
use crate::progress;

#[derive(clap::Args)]
pub struct Args {
    /// A game of two rows of pits
    #[arg(default_value = "oware")]
    game: String,
    /// Play only the rows of this player
    #[arg(long, value_parser = PLAYERS)]
    player: Option<String>,
    /// How many matches for each cell of the table
    #[arg(long, value_name = "N", default_value = "40")]
    games: NonZeroU16,
    /// The generations of each evolution, and the measure of the games that are learnt from
    #[arg(long, value_name = "N", default_value = "20")]
    generations: NonZeroU16,
    /// Each player's milliseconds a move, as work on the handheld
    #[arg(long, default_value_t = 50)]
    ms: u32,
    /// The most seeds in the endgame database
    #[arg(long, value_name = "N", default_value_t = 12)]
    seeds: usize,
    /// The strongest of the handheld's levels to play against
    #[arg(long, value_name = "LEVEL", default_value_t = 4, value_parser = clap::value_parser!(u8).range(1..=i64::from(Level::MAX.number())))]
    top_level: u8,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let entry = args.ludii.catalog()?.load(&args.game, &args.variant.variant())?;
    let plan = Plan {
        only: args.player.as_deref(),
        generations: args.generations.get().into(),
        games: usize::from(args.games.get()).next_multiple_of(2),
        work: u64::from(args.ms) * u64::from(DEVICE_WORK_PER_MS / u32::from(DEVICE_CORES)),
        top_level: Level::new(args.top_level).context("there is no such level")?,
        seed: args.report.seed,
    };
    let (game, request) = (
        entry.compiled.game(),
        Request { seeds: Some(args.seeds), games: 0, ..Request::default() },
    );
    let comparison = progress::in_shares(|done| {
        let database = solve(game, &request, &|share| done(share / 10.0))?.learnt;
        compare(game, &database, &plan, &|share| done(share * 0.95))
    });
    let comparison = comparison.with_context(|| entry.name.clone())?;
    let mut json = to_json(&comparison);
    json["games"] = plan.games.into();
    args.report.print(&json, to_text(&comparison))
}

fn weights(comparison: &Comparison) -> [(&'static str, &Weights); 3] {
    [
        ("genetic", &comparison.genetic),
        ("co-evolved", &comparison.co_evolved),
        ("discriminant", &comparison.discriminant),
    ]
}

fn to_json(comparison: &Comparison) -> Value {
    let row = |row: &Row| {
        let scores = row
            .scores
            .iter()
            .map(|score| json!({ "utility": score.mean, "interval": score.interval() }));
        let against = Map::from_iter(comparison.opponents.iter().cloned().zip(scores));
        json!({ "player": row.player, "database": row.has_database, "against": against })
    };
    json!({
        "opponents": comparison.opponents,
        "rows": Vec::from_iter(comparison.rows.iter().map(row)),
        "features": FEATURES,
        "weights": Map::from_iter(weights(comparison).map(|(name, weights)| (name.into(), json!(weights)))),
        "cases": comparison.cases,
    })
}

/// Markdown, which reads well in a terminal too.
fn to_text(comparison: &Comparison) -> String {
    let line = |head: [&str; 2], cells: Vec<String>| {
        let cells = String::from_iter(cells.iter().map(|cell| format!(" {cell:>12} |")));
        format!("| {:12} | {:8} |{cells}\n", head[0], head[1])
    };
    let mut text = line(["Player", "Database"], comparison.opponents.clone());
    text += &line(["---"; 2], vec!["---:".into(); comparison.opponents.len()]);
    for row in &comparison.rows {
        let cells = row
            .scores
            .iter()
            .map(|score| format!("{:+.2} ± {:.2}", score.mean, 1.96 * score.error));
        text += &line([row.player, if row.has_database { "yes" } else { "no" }], cells.collect());
    }
    text += "\nMean utilities from -1 to 1, with 95% intervals.\n";
    for (name, weights) in weights(comparison) {
        let (own, other) = weights.split_at(FEATURES.len());
        text += &format!(
            "The {name} weights are {own:?} for the mover, and {other:?} for the other.\n"
        );
    }
    text + &format!("They are for {}.\nThere are {} cases.", FEATURES.join(", "), comparison.cases)
}
