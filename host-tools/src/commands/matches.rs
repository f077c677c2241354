//! `pocketlud match`

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use pocketlud_agents::{Budget, MAX_WORKERS, Profile, TimeStrategy};
use pocketlud_arena::{Contestant, Estimate, Pace, Series, guard};
use pocketlud_catalog::{Catalog, Entry};
use pocketlud_firmware::saves::{Settings, Setup};
use pocketlud_page::text::columns;
use serde_json::{Value, json};

use crate::batch::LeftOut;
use crate::flags::{LudiiFlag, ReportFlags, VariantFlags};
use crate::record::{Naming, Record, Transcript, events_of};
use crate::{learnt, progress};

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games, paths of descriptions, or games of the Ludii that --ludii names
    #[arg(value_name = "GAME", required_unless_present = "bundled")]
    names: Vec<String>,
    /// Play every bundled game
    #[arg(long, conflicts_with = "names")]
    bundled: bool,
    /// Two of: random, alpha-beta, uct, mast, grave, pn-mcts, portfolio, solver, level-1 to level-7, greedy, unprepared, is-mcts
    #[arg(long, value_name = "A,B", default_value = "portfolio,uct", value_parser = parse_pair)]
    agents: [Contestant; 2],
    /// How many matches of each game; A takes each seat in turn
    #[arg(long, value_name = "N", default_value = "20")]
    games: NonZeroUsize,
    /// Random plies at the start, the same in each round, so that the agents cannot repeat a match
    #[arg(long, value_name = "PLIES", default_value_t = 0)]
    opening: usize,
    /// Milliseconds a move
    #[arg(long, default_value_t = 100, group = "pace")]
    ms: u32,
    /// Work a move, which gives the same moves on every machine
    #[arg(long, group = "pace")]
    work: Option<u64>,
    /// Milliseconds for all of an agent's moves in a match
    #[arg(long, group = "pace")]
    clock_ms: Option<u32>,
    /// How the clock is spent: uniform, increasing or decreasing
    #[arg(long, default_value_t, requires = "clock_ms")]
    time_strategy: TimeStrategy,
    /// Whose memory and speed to think with: host or device
    #[arg(long, default_value_t)]
    profile: Profile,
    /// Threads for the first agent's searches, in the host profile; matches are then played one at a time
    #[arg(long, value_name = "N", default_value_t = 1,
        value_parser = clap::value_parser!(u8).range(1..=MAX_WORKERS as i64))]
    threads: u8,
    /// Write each match into this folder, as a record that `sim` opens
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

/// How the first agent did.
struct Score {
    estimate: Estimate,
    utilities: Vec<f64>,
}

pub fn run(args: &Args) -> Result<()> {
    if args.threads > 1 {
        ensure!(
            args.profile == Profile::Host,
            "--threads needs --profile host: the handheld has two cores"
        );
        rayon::ThreadPoolBuilder::new().num_threads(1).build_global()?;
    }
    let catalog = args.ludii.catalog()?;
    let bundled = Vec::from_iter(Catalog::bundled().map(str::to_owned));
    let names = if args.bundled { &bundled } else { &args.names };
    let bar = progress::bar("matches", names.len().saturating_mul(args.games.get()));
    let play = |name: &String| {
        let entry = learnt::recall(catalog.load(name, &args.variant.variant())?)?;
        let score =
            guard(|| args.play(name, &entry, || bar.inc(1)))?.context(entry.name.clone())?;
        Ok((entry.name, score))
    };
    let mut left_out = LeftOut::default();
    let played = left_out.sift(names.iter().map(|name| (name, play(name))));
    bar.finish_and_clear();
    let (games, scores): (Vec<_>, Vec<_>) = played?.into_iter().unzip();

    let total = Score {
        estimate: Estimate::mean_of(&Vec::from_iter(scores.iter().map(|score| score.estimate))),
        utilities: scores.iter().flat_map(|score| &score.utilities).copied().collect(),
    };
    let [first, second] = args.agents;
    let mut json = total.json();
    json["agents"] = json!([first.to_string(), second.to_string()]);
    let mut text = String::new();
    if names.len() > 1 {
        for (game, score) in games.iter().zip(&scores) {
            json["by_game"][game] = score.json();
        }
        text += &columns(games.iter().zip(&scores).map(|(game, it)| [game.clone(), it.text()]));
        json["left_out"] = json!(left_out);
        text += &left_out.to_string();
    }
    args.report
        .print(&json, format!("{text}{first} against {second}: {}{}", total.text(), total.elo()))
}

impl Args {
    fn play(&self, name: &str, entry: &Entry, on_match: impl Fn() + Sync) -> Result<Score> {
        let pace = match (self.work, self.clock_ms) {
            (Some(work), _) => Pace::EachMove(Budget::Work(work)),
            (_, Some(clock_ms)) => Pace::WholeGame(clock_ms, self.time_strategy),
            _ => Pace::EachMove(self.profile.budget(self.ms)),
        };
        let game = entry.compiled.game();
        let [first, second] = self.agents.map(|agent| agent.enter(&game, self.profile, pace));
        let first = first.on_threads(self.threads);
        let series =
            Series { opening: self.opening, ..Series::new(game, first, second, self.report.seed) };
        let utilities = series.utilities_by(self.games.get(), |index| -> Result<_> {
            let mut transcript = Transcript::default();
            let played = series.watch(index, &mut transcript)?;
            if let Some(folder) = &self.record {
                self.record(name, entry, &transcript, folder, index)?;
            }
            on_match();
            Ok(played)
        })?;
        Ok(Score { estimate: series.estimate(&utilities), utilities })
    }

    fn record(
        &self,
        name: &str,
        entry: &Entry,
        transcript: &Transcript,
        folder: &Path,
        index: usize,
    ) -> Result<()> {
        let setup = Setup::new(
            &entry.name,
            entry.rules_hash(),
            0,
            Settings::default().level,
            self.report.seed,
        );
        let mut record = Record::replayed(&setup, &events_of(entry, &transcript.0)?, entry)?;
        let is_plain = name == entry.name && self.variant.variant() == Default::default();
        record.loaded_as = (!is_plain).then(|| Naming::new(name, self.variant.variant()));
        record.write_into(folder, &format!("{}-{}", entry.name, index + 1)).map(drop)
    }
}

impl Score {
    /// The matches with a utility above 0, of 0, and below.
    fn counts(&self) -> [usize; 3] {
        let count = |holds: fn(&&f64) -> bool| self.utilities.iter().filter(holds).count();
        [
            count(|&&utility| utility > 0.0),
            count(|&&utility| utility == 0.0),
            count(|&&utility| utility < 0.0),
        ]
    }

    fn json(&self) -> Value {
        let [wins, draws, losses] = self.counts();
        json!({
            "utility": self.estimate.mean,
            "interval": self.estimate.interval(),
            "elo": self.estimate.elo(),
            "games": self.utilities.len(),
            "wins": wins,
            "draws": draws,
            "losses": losses,
            "utilities": self.utilities,
        })
    }

    fn elo(&self) -> String {
        let [mean, low, high] = self.estimate.elo();
        format!("\nin Elo: {mean:+} ({low:+} to {high:+})")
    }

    fn text(&self) -> String {
        let [wins, draws, losses] = self.counts();
        format!("{}, {wins} won, {draws} drawn, {losses} lost", self.estimate)
    }
}

fn parse_pair(text: &str) -> Result<[Contestant; 2]> {
    match Vec::from_iter(text.split(',').map(str::trim))[..] {
        [first, second] => Ok([first.parse()?, second.parse()?]),
        _ => bail!("give two agents with a comma between them, such as portfolio,uct"),
    }
}
