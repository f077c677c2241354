//! `pocketlud tables`

use std::fs;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use pocketlud_arena::kilothon::Event;
use pocketlud_arena::{Estimate, Shard, parallel};
use pocketlud_catalog::Entry;
use pocketlud_training::{Analysis, Experiment, Schedule, Study};
use serde_json::{Value, json};

use crate::events::{EventFlags, headline};
use crate::flags::ReportFlags;
use crate::progress;

const SHIPPED_DATA: &str = "selector-tables/data";
const SHIPPED_SOURCE: &str = "selector-tables/src/generated.rs";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
enum Stage {
    /// Measure the games' concepts
    Concepts,
    /// Play each heuristic term, with each sign
    Terms,
    /// Play the weightings of the best two terms for each goal
    Pairs,
    /// Play the configurations in short Kilothon matches, while the best is in doubt
    Agents,
    /// Play the best alpha-beta and tree search with the whole clock, where they were close
    Finals,
    /// Measure what the heuristics and the time strategy each add
    Gains,
    /// Gather the results of all shards in one sorted file
    Merge,
    /// Fit the selector and write the tables
    Fit,
    /// Write the report, with clusters, subsets and cross-validation
    Report,
    /// All of the above
    All,
}

const EXPERIMENTS: [(Stage, Experiment); 5] = [
    (Stage::Terms, Experiment::Terms),
    (Stage::Pairs, Experiment::Pairs),
    (Stage::Agents, Experiment::Agents),
    (Stage::Finals, Experiment::Finals),
    (Stage::Gains, Experiment::Gains),
];

#[derive(clap::Args)]
pub struct Args {
    /// The stages to run
    #[arg(value_name = "STAGE", default_value = "fit")]
    stages: Vec<Stage>,
    /// The folder of concepts and results [default: selector-tables/data]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    /// The most rounds for a candidate in a game [default: 2 for pairs, 6 for agents, or else 1]
    #[arg(long, value_name = "N")]
    rounds: Option<NonZeroUsize>,
    /// Play only so many games of each goal, drawn by lot
    #[arg(long, value_name = "N")]
    per_goal: Option<NonZeroUsize>,
    /// Play only this part of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Run every stage afresh on the bundled games, with one round, in an empty folder [default:
    /// target/quick-tables]
    #[arg(long, conflicts_with_all = ["stages", "rounds", "shard", "games"])]
    quick: bool,
    /// Fail if the tables are not what `fit` would write, and write nothing
    #[arg(long, conflicts_with_all = ["stages", "quick"])]
    check: bool,
    #[command(flatten)]
    games: EventFlags,
    #[command(flatten)]
    report: ReportFlags,
}

/// Each game that was left out, and why.
type Refusals = Vec<(String, String)>;

pub fn run(args: &Args) -> Result<()> {
    let folder = args.folder()?;
    let study = Study::at(&folder);
    let experiments =
        Vec::from_iter(EXPERIMENTS.into_iter().filter(|&(stage, _)| args.runs(stage)));
    ensure!(
        args.shard.is_none() || args.stages.len() == 1 && experiments.len() == 1,
        "--shard goes with one of terms, pairs, agents, finals and gains: each needs all shards of those before"
    );
    let mut refusals = Refusals::new();
    if args.runs(Stage::Concepts) || !experiments.is_empty() {
        let entries = args.load(&mut refusals)?;
        let games =
            Vec::from_iter(entries.iter().map(|(event, entry)| (event, entry.compiled.game())));
        if args.runs(Stage::Concepts) {
            let refused = study.measure(&games)?;
            refusals.extend(refused.into_iter().map(|(name, error)| (name, headline(error))));
        }
        for (_, experiment) in experiments {
            let bar = progress::bar(&format!("games of {}", experiment.name()), games.len());
            let refusals = Mutex::new(&mut refusals);
            study.run(experiment, &games, args.schedule(experiment), |name, error| {
                let refusal = error.map(|error| (name.to_owned(), headline(error)));
                refusals.lock().unwrap_or_else(PoisonError::into_inner).extend(refusal);
                bar.inc(1);
            })?;
            bar.finish_and_clear();
        }
    }
    if args.runs(Stage::Merge) {
        study.merge()?;
    }
    refusals.sort();
    refusals.dedup();
    let mut json = json!({ "refused": Value::from_iter(refusals.iter().cloned()) });
    let mut text: String =
        refusals.iter().map(|(name, why)| format!("refused {name}: {why}\n")).collect();
    if args.runs(Stage::Fit) || args.runs(Stage::Report) {
        let analysis = study.analyse()?;
        text += &summarise(&analysis, &mut json);
        text += &args.write(&analysis, &folder)?;
    }
    args.report.print(&json, text + &format!("the data are in {}", folder.display()))
}

/// Adds the figures to `json`, and gives them as text.
fn summarise(analysis: &Analysis, json: &mut Value) -> String {
    let figure =
        |utility: Estimate| json!({ "utility": utility.mean, "interval": utility.interval() });
    let mut text = format!("utility in {} games, cross-validated:\n", analysis.games());
    for &(name, utility) in analysis.selectors() {
        json["selectors"][name] = figure(utility);
        text += &format!("  {name:20}{utility}\n");
    }
    let (lead, best) = (analysis.tree_lead(), analysis.per_game_best());
    text += &format!("the tree's lead over the best single configuration: {lead}\n");
    text += &format!("the best configuration in each game, with hindsight: {best}\n");
    json["games"] = analysis.games().into();
    (json["tree_lead"], json["per_game_best"]) = (figure(lead), figure(best));
    for gain in analysis.gains() {
        json["gains"][gain.over] = figure(gain.utility);
        text += &format!("gain over {}: {} in {} games\n", gain.over, gain.utility, gain.games);
    }
    text
}

impl Args {
    fn runs(&self, stage: Stage) -> bool {
        self.quick || self.stages.contains(&stage) || self.stages.contains(&Stage::All)
    }

    fn folder(&self) -> Result<PathBuf> {
        let default = if self.quick { "target/quick-tables" } else { SHIPPED_DATA };
        let folder = self.data.clone().unwrap_or_else(|| default.into());
        ensure!(
            self.data.is_some() || self.quick || Path::new(SHIPPED_SOURCE).is_file(),
            "{SHIPPED_SOURCE} is not here: run this at the root of a checkout, or pass --data DIR"
        );
        ensure!(
            !self.quick || !folder.join("results.csv").exists(),
            "{} holds results: remove it to start afresh, or resume with `all --rounds 1 --data {0}`",
            folder.display()
        );
        Ok(folder)
    }

    fn schedule(&self, experiment: Experiment) -> Schedule {
        let usual = match experiment {
            _ if self.quick => 1,
            Experiment::Pairs => 2,
            Experiment::Agents => 6,
            _ => 1,
        };
        Schedule {
            rounds: self.rounds.map_or(usual, NonZeroUsize::get),
            games_per_goal: self.per_goal.map_or(usize::MAX, NonZeroUsize::get),
            shard: self.shard,
        }
    }

    fn load(&self, refusals: &mut Refusals) -> Result<Vec<(Event, Entry)>> {
        let programme = self.games.programme()?;
        let events = programme
            .events
            .iter()
            .filter(|event| self.shard.is_none_or(|shard| shard.holds(&event.name)));
        let mut entries = Vec::new();
        for (event, entry) in parallel::map(events, |event| (event.clone(), programme.load(event)))
        {
            match entry {
                Ok(entry) => entries.push((event, entry)),
                Err(error) => refusals.push((event.name, headline(error))),
            }
        }
        Ok(entries)
    }

    /// Only the checkout's own data replace the checkout's tables.
    fn write(&self, analysis: &Analysis, folder: &Path) -> Result<String> {
        let is_shipped = self.data.is_none() && !self.quick;
        let source = if is_shipped { SHIPPED_SOURCE.into() } else { folder.join("generated.rs") };
        if self.check {
            let found =
                fs::read_to_string(&source).with_context(|| source.display().to_string())?;
            ensure!(
                found.lines().eq(analysis.source().lines()),
                "{} is not what the data give: run `pocketlud tables`",
                source.display()
            );
            return Ok(format!("{} is up to date\n", source.display()));
        }
        let files = [
            (Stage::Fit, source, analysis.source()),
            (Stage::Report, folder.join("report.html"), analysis.report()),
        ];
        let write = |(_, path, text): (_, PathBuf, String)| {
            fs::write(&path, text).with_context(|| path.display().to_string())?;
            Ok(format!("wrote {}\n", path.display()))
        };
        files.into_iter().filter(|file| self.runs(file.0)).map(write).collect()
    }
}
