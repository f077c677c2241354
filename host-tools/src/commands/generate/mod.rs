//! `pocketlud generate`

mod folder;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use pocketlud_analysis::{Breeder, Effort, Offspring, Plan};
use serde_json::{Value, json};

use self::folder::{Folder, Terms};
use crate::flags::{EffortFlags, LudiiFlag, ReportFlags, VariantFlags, load, parse_seconds};
use crate::progress;

/// Tuning stops with so many mends, unless `--count` is given.
const MENDS: usize = 3;

#[derive(clap::Args)]
pub struct Args {
    /// The parents; by default all bundled games. A single game is tuned, to mend its flaws
    #[arg(value_name = "GAME")]
    names: Vec<String>,
    /// The folder for the offspring. A run that was begun there is resumed
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// How long to go on
    #[arg(long, value_name = "S", default_value_t = 600.0, value_parser = parse_seconds)]
    seconds: f64,
    /// Stop once the folder has so many games without a flaw; 3 by default for a single parent
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    count: Option<u16>,
    /// Stop after so many generations in all, which gives the same games on any computer
    #[arg(long, value_name = "N")]
    generations: Option<usize>,
    #[command(flatten)]
    effort: EffortFlags,
    /// Start afresh, and remove the run that was begun in the folder, with its offspring
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    variant: VariantFlags,
    #[command(flatten)]
    ludii: LudiiFlag,
    #[command(flatten)]
    report: ReportFlags,
}

pub fn run(args: &Args) -> Result<()> {
    let start = Instant::now();
    let (catalog, variant) = (args.ludii.catalog()?, args.variant.variant());
    anyhow::ensure!(
        !args.names.is_empty() || variant.options.is_empty() && variant.ruleset.is_none(),
        "--option and --ruleset need a GAME"
    );
    let parents = args.names.iter().map(|name| load(&catalog, name, &variant));
    let parents = parents.collect::<Result<Vec<_>>>()?;
    let effort @ Effort { scale, games, seed, .. } = args.effort.effort(args.report.seed);
    let rules = parents.iter().map(|it| (it.name.clone(), format!("{:016x}", it.rules_hash())));
    let terms = Terms { parents: rules.collect(), seed, effort: scale as f32, games };
    let parents = parents.into_iter().map(|entry| entry.source).collect();
    let generations = args.generations.unwrap_or(usize::MAX);
    let breeder = Breeder::new(&catalog, Plan { parents, variant, effort, generations })?;
    let mut folder = Folder::open(&args.output, terms, args.force)?;
    let resumed = folder.herd().generations;

    let usual = if args.names.len() == 1 { MENDS } else { usize::MAX };
    let count = args.count.map_or(usual, usize::from);
    let bar = progress::timer(args.seconds);
    let is_late = || {
        bar.set_position(start.elapsed().as_millis() as u64);
        start.elapsed().as_secs_f64() >= args.seconds
    };
    while folder.herd().flawless() < count && !is_late() {
        let herd = folder.herd();
        let (generation, flawless) = (herd.generations, herd.flawless());
        bar.set_message(format!("generation {generation}, {flawless} without a flaw"));
        let Some(herd) = breeder.step(herd, &is_late)? else { break };
        folder.save(herd)?;
    }
    bar.finish_and_clear();
    args.report.print(&to_json(&folder, resumed), describe(&folder))
}

fn to_json(folder: &Folder<'_>, resumed: usize) -> Value {
    let candidate = |game: &Offspring| {
        json!({
            "file": folder.path_of(&game.file).to_string_lossy(),
            "confirmed": game.is_confirmed(),
            "parents": game.pedigree.parents,
            "changes": game.pedigree.changes,
            "change_size": game.pedigree.change_size,
            "flaws": game.screening.flaws,
            "advantage": game.screening.advantage,
            "draw_share": game.screening.draws,
            "length": game.screening.length,
            "depth": game.screening.depth,
            "nearest": game.nearest,
            "novelty": game.novelty,
        })
    };
    let herd = folder.herd();
    json!({
        "candidates": Vec::from_iter(herd.candidates().into_iter().map(candidate)),
        "parent_flaws": herd.parent.as_ref().map(|parent| &parent.flaws),
        "generations": herd.generations,
        "resumed_at": resumed,
        "screened": herd.screened,
    })
}

fn describe(folder: &Folder<'_>) -> String {
    let (herd, mut parts) = (folder.herd(), Vec::new());
    if let Some(parent) = &herd.parent {
        if parent.flaws.is_empty() {
            return "No flaw found, so there is nothing to mend. Name several games to breed them."
                .into();
        }
        let flaws = Vec::from_iter(parent.flaws.iter().map(|flaw| flaw.text.as_str()));
        parts.push(format!("To mend:\n  {}", flaws.join("\n  ")));
    }
    for game in herd.candidates() {
        let doubt = if game.is_confirmed() { "" } else { " (not yet confirmed)" };
        parts.push(format!("{}{doubt}\n{game}", folder.path_of(&game.file).display()));
    }
    let (generations, screened, flawless) = (herd.generations, herd.screened, herd.flawless());
    let more = if flawless == 0 { " Run it again to go on." } else { "" };
    parts.push(format!(
        "Generations: {generations}. Screened: {screened}. Confirmed without a flaw: {flawless}.{more}"
    ));
    parts.join("\n\n")
}
