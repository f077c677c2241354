//! Replays trials that were recorded from Ludii, and says where we play otherwise.
//!
//! A game conforms when, at every ply of every trial, the mover, the set of move keys, the pieces
//! on every site and the scores equal Ludii's, and so do the end and its utilities.
//!
//! ```text
//! cargo run -p pocketlud-compiler --example conform -- LUDII             # the whole library
//! cargo run -p pocketlud-compiler --example conform -- LUDII Oware sow/  # paths with these words
//! ```

mod draws;
mod ledger;
mod page;
mod recording;
mod replay;
mod script;
mod sweep;
mod verdict;
mod views;

use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Mutex;
use std::{fs, thread};

use clap::Parser;
use pocketlud_language::Library;
use walkdir::WalkDir;

use verdict::{Checked, Verdict};

/// Replays trials that were recorded from Ludii.
#[derive(Parser)]
struct Args {
    /// A folder with lud/ and def/
    ludii: PathBuf,
    /// A folder of trials, in place of trials/ and variant-trials/ of the first; may be repeated
    #[arg(long, value_name = "DIR")]
    trials: Vec<PathBuf>,
    /// Check only the games whose path contains one of these
    only: Vec<String>,
    /// Also list the games that conform or are skipped, and show refusals in full
    #[arg(short, long)]
    verbose: bool,
    /// Print every ply of the one chosen game, with its cells
    #[arg(long)]
    trace: bool,
    /// Replay only the trial with this seed
    #[arg(long)]
    seed: Option<u64>,
    /// In place of replaying, compile every description with each option, and fail on a panic
    #[arg(long)]
    compile_all: bool,
    /// Compile without the optimiser
    #[arg(long)]
    unoptimised: bool,
    /// Write the coverage page
    #[arg(long, value_name = "FILE", num_args = 0..=1, conflicts_with_all = ["only", "seed"])]
    #[arg(default_missing_value = "docs/coverage.md")]
    page: Option<PathBuf>,
    /// The engine work that one game may take
    #[arg(long, default_value_t = 2_000_000_000)]
    work: u64,
    /// The number of threads
    #[arg(long, default_value_t = 1)]
    jobs: usize,
    /// Fail on a verdict that is worse than this file has it, and not on every game that differs
    #[arg(long, value_name = "FILE", num_args = 0..=1, conflicts_with_all = ["only", "seed"])]
    #[arg(default_missing_value = ledger::PATH)]
    check_verdicts: Option<PathBuf>,
    /// Write the verdicts
    #[arg(long, value_name = "FILE", num_args = 0..=1, conflicts_with_all = ["only", "seed"])]
    #[arg(default_missing_value = ledger::PATH)]
    write_verdicts: Option<PathBuf>,
}

fn main() -> ExitCode {
    let passed = run(&Args::parse()).unwrap_or_else(|error| {
        eprintln!("{error}");
        false
    });
    if passed { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn run(args: &Args) -> Result<bool, Box<dyn Error>> {
    let library = Library::open(&args.ludii)?;
    if args.compile_all {
        return sweep::compile_all(&args.ludii.join("lud"), &library, &args.only);
    }
    let recordings = find_recordings(args)?;
    if args.trace && recordings.len() != 1 {
        return Err(format!("--trace needs one game, and these match: {recordings:#?}").into());
    }
    let games = check_all(args, &library, &recordings)?;
    let (defaults, variants): (Vec<_>, Vec<_>) =
        games.iter().cloned().partition(|game| game.variant.is_empty());
    println!("{}", page::summary(&defaults, "games"));
    println!("{}", page::summary(&variants, "variants"));
    if let Some(path) = &args.page {
        write(path, page::coverage(&defaults, &variants))?;
    }
    if let Some(path) = &args.write_verdicts {
        write(path, ledger::write(&games))?;
    }
    let Some(path) = &args.check_verdicts else {
        return Ok(games.iter().all(|game| game.verdict < Verdict::Differs));
    };
    let committed = fs::read_to_string(path).map_err(|error| at(path, error))?;
    let changes = ledger::compare(&committed, &games).map_err(|error| at(path, error))?;
    changes.iter().for_each(|change| println!("{change}"));
    Ok(!changes.iter().any(ledger::Change::is_worse))
}

fn at(path: &Path, error: impl Display) -> String {
    format!("{}: {error}", path.display())
}

fn write(path: &Path, text: String) -> Result<(), String> {
    fs::write(path, text).map_err(|error| at(path, error))
}

fn is_chosen(path: &str, words: &[String]) -> bool {
    words.is_empty() || words.iter().any(|word| path.contains(word))
}

fn find_recordings(args: &Args) -> Result<Vec<PathBuf>, Box<dyn Error>> {
    let usual = ["trials", "variant-trials"].map(|name| args.ludii.join(name));
    let mut recordings = Vec::new();
    for folder in if args.trials.is_empty() { &usual[..] } else { &args.trials } {
        for entry in WalkDir::new(folder).sort_by_file_name() {
            let path = entry?.into_path();
            let name = path.strip_prefix(folder)?.to_string_lossy().replace('\\', "/");
            if name.ends_with(".json.gz") && is_chosen(&name, &args.only) {
                recordings.push(path);
            }
        }
    }
    if recordings.is_empty() {
        return Err("no trials were found".into());
    }
    Ok(recordings)
}

fn check_all(args: &Args, library: &Library, files: &[PathBuf]) -> Result<Vec<Checked>, String> {
    let waiting = Mutex::new(files.iter());
    let next = || waiting.lock().ok()?.next();
    let check_one = |path: &PathBuf| {
        let recording = recording::Recording::read(path);
        let recording = recording.map_err(|error| at(path, error))?;
        let checked = verdict::check(&recording, library, args);
        if args.verbose || !matches!(checked.verdict, Verdict::Conforms | Verdict::Skipped) {
            println!("{checked}");
        }
        Ok(checked)
    };
    let work = || std::iter::from_fn(next).map(check_one).collect::<Vec<_>>();
    let mut games = thread::scope(|scope| {
        let workers: Vec<_> = (0..args.jobs.max(1)).map(|_| scope.spawn(work)).collect();
        let done = workers.into_iter().flat_map(|worker| worker.join().expect("panics are caught"));
        done.collect::<Result<Vec<_>, String>>()
    })?;
    games.sort_by_key(Checked::name);
    Ok(games)
}
