//! `pocketlud solve`

mod puzzle;

use std::num::NonZeroUsize;

use anyhow::{Context, Result};
use pocketlud_learning::{Findings, Request, solve};
use pocketlud_page::text::columns;
use serde_json::json;

use crate::flags::{GameFlags, ReportFlags};
use crate::{learnt, progress};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    game: GameFlags,
    /// The most seeds on the board in a sowing game's database [default: 12 in 12 pits]
    #[arg(long, value_name = "N")]
    seeds: Option<usize>,
    /// The most seeds from which a forward search checks the database
    #[arg(long, value_name = "N", default_value_t = Request::default().checked_seeds)]
    check_seeds: usize,
    /// The most positions of a game that is solved whole
    #[arg(long = "most-positions", value_name = "N", default_value_t = Request::default().max_positions)]
    max_positions: usize,
    /// How many matches the portfolio plays with the table against itself without
    #[arg(long, value_name = "N", default_value = "200")]
    games: NonZeroUsize,
    /// Work a move in those matches
    #[arg(long, default_value_t = Request::default().move_work)]
    work: u64,
    /// The most time to look for the solution of a game for one
    #[arg(long, value_name = "S", default_value_t = 30)]
    seconds: u32,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let entry = args.game.load()?;
    if entry.compiled.game().players() == 1 {
        return puzzle::run(&entry, args.seconds, &args.report);
    }
    let (path, kept) = (learnt::path(&entry)?, learnt::read(&entry)?);
    let request = Request {
        seeds: args.seeds,
        checked_seeds: args.check_seeds,
        max_positions: args.max_positions,
        games: args.games.get().saturating_add(1) & !1,
        move_work: args.work,
        seed: args.report.seed,
        ..Request::default()
    };
    let solution = progress::in_shares(|done| solve(entry.compiled.game(), &request, done));
    let solution = solution.with_context(|| entry.name.clone())?;
    let (positions, checked, score) = (solution.positions, solution.checked, solution.score);
    let bytes = solution.learnt.to_bytes().len();
    let refusal = if score.mean < 0.0 {
        Some("it lost the match")
    } else {
        (kept.seeds() > solution.learnt.seeds())
            .then_some("the database that is kept has more seeds")
    };
    if refusal.is_none() {
        learnt::keep(&entry, solution.learnt)?;
    }

    let mut json = json!({
        "game": entry.name,
        "positions": positions,
        "bytes": bytes,
        "checked": checked,
        "games": request.games,
        "utility": score.mean,
        "interval": score.interval(),
        "kept": refusal.is_none(),
        "file": refusal.is_none().then(|| path.display().to_string()),
    });
    let found = match solution.findings {
        Findings::Pits { seeds } => {
            json["seeds"] = seeds.into();
            format!("every ending of up to {seeds} seeds")
        }
        Findings::Whole { result, plies, longest } => {
            (json["result"], json["plies"], json["longest"]) =
                (result.into(), plies.into(), longest.into());
            let verdict = if result > 0 { "wins" } else { "loses" };
            let verdict = plies.map(|plies| format!("the first player {verdict} in {plies} plies"));
            format!(
                "{}; the longest forced win takes {longest} plies",
                verdict.as_deref().unwrap_or("a draw")
            )
        }
    };
    let rows = [
        ("solved", found),
        ("table", format!("{positions} positions in {} KB", bytes.div_ceil(1024))),
        ("forward search", format!("agrees in all {checked} positions that it met")),
        ("match", format!("{score} in {} games against the portfolio without it", request.games)),
        ("kept", refusal.map_or(path.display().to_string(), |reason| format!("no: {reason}"))),
    ];
    args.report.print(&json, columns(rows.map(|(label, value)| [label.to_owned(), value])))
}
