//! `pocketlud learn`

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use pocketlud_agents::AgentKind;
use pocketlud_arena::Estimate;
use pocketlud_catalog::{Catalog, Entry, Variant};
use pocketlud_learning::{Learnt, Progress, Study, Trial, piece_values, strongest_patterns};
use serde_json::{Value, json};

use crate::batch::LeftOut;
use crate::flags::{LudiiFlag, ReportFlags, VariantFlags, load, parse_seconds};
use crate::learnt::Carried;
use crate::progress;
use crate::studies::Archive;

#[derive(clap::Args)]
pub struct Args {
    /// Bundled games, descriptions, or games of --ludii
    #[arg(value_name = "GAME", required_unless_present = "bundled")]
    games: Vec<String>,
    /// Learn all the bundled games
    #[arg(long)]
    bundled: bool,
    /// About how long one core works on each game
    #[arg(long, default_value = "30", value_parser = parse_seconds)]
    seconds: f64,
    /// How many of the strongest patterns to print
    #[arg(long, value_name = "N", default_value_t = 10)]
    patterns: usize,
    /// Start afresh, and write what wins to this folder, a file for each game's name
    #[arg(long, value_name = "DIR")]
    into: Option<PathBuf>,
    /// Go on from the files in that folder
    #[arg(long, requires = "into")]
    resume: bool,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    ensure!(variant == Variant::default() || !args.bundled, "--option and --ruleset need a game");
    let bundled = Catalog::bundled().filter(|_| args.bundled).map(String::from);
    let names = Vec::from_iter(args.games.iter().cloned().chain(bundled));
    let results = progress::over_games(&names, |name, done| {
        let entry = load(&catalog, name, &variant)?;
        args.study(&entry, done).with_context(|| entry.name.clone())
    });
    let mut left_out = LeftOut::default();
    let reports = left_out.sift(names.iter().zip(results))?;
    if let ([_], [(json, _, details)]) = (&names[..], &reports[..]) {
        return args.report.print(json, details);
    }
    let games = Vec::from_iter(reports.iter().map(|(json, ..)| json));
    let lines = String::from_iter(reports.iter().map(|(_, line, _)| line.as_str()));
    args.report
        .print(&json!({ "games": games, "left_out": left_out }), format!("{lines}{left_out}"))
}

impl Args {
    /// Learns one game and keeps what wins. Gives its JSON, its line in a list, and its details.
    fn study(&self, entry: &Entry, done: Progress) -> Result<(Value, String, String)> {
        let archive = match &self.into {
            None => Archive::Usual(&Carried::new()),
            Some(folder) if self.resume => Archive::Resumed(folder),
            Some(folder) => Archive::Afresh(folder),
        };
        let study = Study::lasting(self.seconds, self.report.seed);
        let (lesson, file) = archive.study(entry, &study, done)?;
        let file = file.map(|path| path.display().to_string());

        // A network would hide the weights' values of pieces, so it is shown only if it won.
        let is_best_a_network = lesson.trials[lesson.best].method == "network";
        let shown = |trial: &&Trial| is_best_a_network || trial.method != "network";
        let mut all = Learnt::default();
        lesson.trials.iter().filter(shown).for_each(|trial| all.add(trial.learnt.clone()));
        let bytes = all.to_bytes();
        let game = entry.compiled.game().with_learnt(&bytes);
        let (pieces, mut patterns) =
            (piece_values(&entry.compiled, &game)?, strongest_patterns(&game));
        patterns.truncate(self.patterns);
        let names = lesson.selectivity.iter_names();
        let methods = Vec::from_iter(names.map(|(name, _)| name.to_lowercase().replace('_', "-")));

        let (method, score) = (lesson.trials[lesson.best].method, lesson.score);
        let verdict = file.as_deref().unwrap_or("no: it did not win clearly");
        let line = format!(
            "{:26} {method:9} {score}  {}\n",
            entry.name,
            if file.is_some() { "kept" } else { "dropped" }
        );
        let mut details = String::from_iter(lesson.trials.iter().map(describe));
        if !pieces.is_empty() {
            writeln!(details, "{:20} {:>8} {:>8}", "piece", "by rules", "learnt")?;
        }
        for (name, [suggested, found]) in &pieces {
            writeln!(details, "  {name:18} {:8.2} {:8.2}", suggested / 100.0, found / 100.0)?;
        }
        if !patterns.is_empty() {
            writeln!(details, "pattern")?;
        }
        patterns
            .iter()
            .try_for_each(|pattern| writeln!(details, "  {:+.2}  {pattern}", pattern.weight))?;
        if lesson.trials[lesson.best].search == AgentKind::AlphaBeta {
            writeln!(details, "methods   {}", methods.join(", "))?;
        }
        writeln!(
            details,
            "final     {score} for the {method}, at {} work a move",
            lesson.move_work
        )?;
        writeln!(details, "kept      {verdict}")?;

        let estimate = |estimate: Estimate| json!({ "utility": estimate.mean, "interval": estimate.interval() });
        let trial = |trial: &Trial| json!({ "method": trial.method, "search": trial.search.name(), "games": trial.games, "curve": trial.curve, "heat": estimate(trial.heat) });
        let json = json!({
            "game": entry.name,
            "trials": Vec::from_iter(lesson.trials.iter().map(trial)),
            "pieces": Vec::from_iter(pieces.iter().map(|(name, [suggested, found])| json!({ "name": name, "suggested": suggested / 100.0, "learnt": found / 100.0 }))),
            "patterns": Vec::from_iter(patterns.iter().map(|pattern| json!({ "weight": pattern.weight, "pattern": pattern.to_string() }))),
            "method": method,
            "selectivity": methods,
            "utility": score.mean,
            "interval": score.interval(),
            "kept": file.is_some(),
            "file": file,
        });
        Ok((json, line, details))
    }
}

fn describe(Trial { method, search, games, curve, heat, .. }: &Trial) -> String {
    let curve = Vec::from_iter(curve.iter().map(|utility| format!("{utility:+.2}"))).join(" ");
    format!(
        "{method:9} {games} games of self-play, for {search}\n  curve   {curve}\n  heat    {heat}\n"
    )
}
