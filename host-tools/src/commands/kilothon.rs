//! `pocketlud kilothon`

use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use pocketlud_agents::{Profile, TimeStrategy};
use pocketlud_arena::kilothon::{CLOCK_MS, Event};
use pocketlud_arena::{Contestant, Entrant, Estimate, Pace};
use pocketlud_catalog::Footprint;
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use crate::events::{EventFlags, Programme, headline};
use crate::flags::ReportFlags;
use crate::progress;

const STAND_IN: &str = "stand-in";

#[derive(clap::Args)]
pub struct Args {
    /// Whose memory and speed the challenger thinks with: host or device
    #[arg(long, default_value_t)]
    profile: Profile,
    /// The challenger: any agent of `match`, or stand-in for the opponent against itself
    #[arg(long, default_value = "portfolio", value_parser = parse_challenger)]
    agent: Challenger,
    /// The challenger's clock for a whole game; the opponent's stays
    #[arg(long, default_value_t = f64::from(CLOCK_MS) / 1000.0, value_parser = parse_seconds)]
    clock_seconds: f64,
    /// How the clock is spent: uniform, increasing or decreasing
    #[arg(long, default_value_t)]
    time_strategy: TimeStrategy,
    /// How many matches of each game
    #[arg(long, value_name = "N", default_value = "1")]
    matches: NonZeroUsize,
    /// Write a row for each game to this file, as each finishes
    #[arg(long, short, value_name = "CSV")]
    output: Option<PathBuf>,
    #[command(flatten)]
    games: EventFlags,
    #[command(flatten)]
    report: ReportFlags,
}

#[derive(Clone, Copy)]
enum Challenger {
    Contestant(Contestant),
    StandIn,
}

/// How one game went.
#[derive(Default, Serialize)]
struct Row<'a> {
    name: &'a str,
    /// The mean of its matches, unless the game was refused.
    utility: Option<f64>,
    /// The mean length of a match.
    plies: usize,
    /// The most of its clock that the challenger used in a match.
    seconds: f64,
    /// Why the game was refused, or why the challenger played it at random.
    note: String,
}

pub fn run(args: &Args) -> Result<()> {
    let programme = args.games.programme()?;
    let create = |path: &PathBuf| File::create(path).with_context(|| path.display().to_string());
    let output = args.output.as_ref().map(create).transpose()?;
    let output = Mutex::new(output.map(csv::Writer::from_writer));
    let bar = progress::bar("games", programme.events.len());
    let rows = programme.events.par_iter().with_max_len(1).map(|event| {
        let refused = |error| Row { name: &event.name, note: headline(error), ..Row::default() };
        let row = args.play(&programme, event).unwrap_or_else(refused);
        if let Some(output) = &mut *output.lock().unwrap_or_else(PoisonError::into_inner) {
            output.serialize(&row)?;
            output.flush()?;
        }
        bar.inc(1);
        Ok(row)
    });
    let rows = rows.collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();

    let utilities = Vec::from_iter(rows.iter().filter_map(|row| row.utility));
    let (played, refused) = (utilities.len(), rows.len() - utilities.len());
    ensure!(played > 0, "all {refused} games were refused, the first with: {}", rows[0].note);
    let estimate = Estimate::of(&utilities);
    let json = json!({
        "utility": estimate.mean,
        "interval": estimate.interval(),
        "played": played,
        "refused": refused,
        "games": rows,
    });
    let note = |row: &Row| {
        let verb = if row.utility.is_some() { "played at random" } else { "refused" };
        format!("{verb} {}: {}\n", row.name, row.note)
    };
    let notes: String = rows.iter().filter(|row| !row.note.is_empty()).map(note).collect();
    args.report.print(&json, format!("{notes}{estimate} in {played} games; {refused} refused"))
}

impl Args {
    fn play<'a>(&self, programme: &Programme, event: &'a Event) -> Result<Row<'a>> {
        let compiled = programme.load(event)?.compiled;
        let game = compiled.game();
        let pace = Pace::WholeGame((self.clock_seconds * 1000.0) as u32, self.time_strategy);
        let misfit = Footprint::of(&compiled).misfit().filter(|_| self.profile == Profile::Device);
        let mut row = Row { name: &event.name, ..Row::default() };
        let challenger = match (self.agent, misfit) {
            (Challenger::StandIn, _) => event.opponent(),
            (Challenger::Contestant(agent), None) => agent.enter(&game, self.profile, pace),
            (Challenger::Contestant(_), Some(misfit)) => {
                row.note = misfit.to_string();
                Entrant::random(&game)
            }
        };
        let (matches, mut total) = (self.matches.get(), 0.0);
        for index in 0..matches {
            let played = event.play(&game, challenger, self.report.seed, index)?;
            total += played.utilities[0];
            row.plies += played.moves.len();
            row.seconds = row.seconds.max(played.thinking[0].as_millis() as f64 / 1000.0);
        }
        Ok(Row { utility: Some(total / matches as f64), plies: row.plies / matches, ..row })
    }
}

fn parse_challenger(name: &str) -> Result<Challenger> {
    Ok(if name == STAND_IN { Challenger::StandIn } else { Challenger::Contestant(name.parse()?) })
}

fn parse_seconds(text: &str) -> Result<f64, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.001..=1e6).contains(seconds));
    seconds.ok_or("give a number of seconds from 0.001 to 1000000")
}
