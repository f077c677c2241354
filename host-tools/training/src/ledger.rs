//! The results of matches, each appended to a file as it comes.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use pocketlud_page::text::to_cell;

use super::Experiment;
use super::candidate::Candidate;
use crate::Error;
use pocketlud_arena::Shard;
use pocketlud_arena::mean;
use pocketlud_arena::store::Cells;
use pocketlud_arena::store::{self, Appender, Locked, Row};

const MAIN_FILE: &str = "results.csv";

/// The matches of one candidate in one game.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Trial {
    pub(super) experiment: Experiment,
    pub(super) game: String,
    pub(super) candidate: String,
}

impl Trial {
    pub(super) fn new(experiment: Experiment, game: &str, candidate: &Candidate) -> Self {
        Self { experiment, game: game.to_owned(), candidate: candidate.to_string() }
    }
}

/// One round: a match of the Kilothon, or two between heuristics.
#[derive(Clone)]
struct Round {
    experiment: Experiment,
    game: String,
    candidate: String,
    round: usize,
    /// The candidate's mean utility.
    utility: f64,
}

impl Row for Round {
    const TITLE: Option<&str> = Some("# pocketlud results, version 2");
    const COLUMNS: &[&str] = &["experiment", "game", "candidate", "round", "utility"];

    fn cells(&self) -> Vec<String> {
        let Self { experiment, game, candidate, round, utility } = self;
        let experiment = experiment.name().to_owned();
        vec![
            experiment,
            to_cell(game),
            to_cell(candidate),
            round.to_string(),
            format!("{utility:?}"),
        ]
    }

    fn read(cells: Cells<'_>) -> Result<Self, String> {
        let (name, names) = (cells.text("experiment"), Experiment::ALL.map(Experiment::name));
        let experiment = Experiment::ALL.into_iter().find(|known| known.name() == name);
        let wanted = || format!("one of {}", names.join(", "));
        Ok(Self {
            experiment: experiment.ok_or_else(|| cells.refusal("experiment", &wanted()))?,
            game: cells.name("game")?,
            candidate: cells.name("candidate")?,
            round: cells.count("round", 0)? as usize,
            utility: cells.number("utility", -1.0..=1.0)?,
        })
    }

    fn is_cut(utility: &str) -> bool {
        utility.split_once('.').is_none_or(|(_, decimals)| decimals.is_empty())
    }
}

impl Round {
    fn new(trial: &Trial, round: usize, utility: f64) -> Self {
        let Trial { experiment, game, candidate } = trial.clone();
        Self { experiment, game, candidate, round, utility }
    }
}

/// What all the result files of a folder hold.
#[derive(Default)]
pub(super) struct Ledger(BTreeMap<Trial, BTreeMap<usize, f64>>);

impl Ledger {
    pub(super) fn read(folder: &Path) -> Result<Self, Error> {
        let mut ledger = Self::default();
        for path in [folder.join(MAIN_FILE)].into_iter().chain(shard_files(folder)?) {
            ledger.add(&path, &store::read(&path)?)?;
        }
        Ok(ledger)
    }

    fn add(&mut self, path: &Path, rows: &[Round]) -> Result<(), Error> {
        for row in rows {
            let Round { experiment, game, candidate, round, utility } = row.clone();
            let rounds = self.0.entry(Trial { experiment, game, candidate }).or_default();
            if rounds.insert(round, utility).is_some_and(|earlier| earlier != utility) {
                let name = format!("round {round} of {} in {}", row.candidate, row.game);
                return Err(Error::in_file(path, format!("{name} has two different results")));
            }
        }
        Ok(())
    }

    pub(super) fn round(&self, trial: &Trial, round: usize) -> Option<f64> {
        self.0.get(trial)?.get(&round).copied()
    }

    pub(super) fn utilities(&self, trial: &Trial) -> Vec<f64> {
        self.0.get(trial).into_iter().flat_map(BTreeMap::values).copied().collect()
    }

    /// The mean of the rounds, if there are any.
    pub(super) fn mean(&self, trial: &Trial) -> Option<f64> {
        self.0.get(trial).map(|rounds| mean(rounds.values().copied()))
    }

    pub(super) fn rounds(&self) -> usize {
        self.0.values().map(BTreeMap::len).sum()
    }

    /// Gathers a folder's results in one sorted file, whose bytes depend on the results alone.
    pub(super) fn merge(folder: &Path) -> Result<(), Error> {
        let mut ledger = Self::default();
        let mut take = |path: PathBuf| {
            let file = Locked::<Round>::open(path.clone())?;
            ledger.add(&path, file.rows()).map(|()| file)
        };
        let shards =
            shard_files(folder)?.into_iter().map(&mut take).collect::<Result<Vec<_>, _>>()?;
        let main = take(folder.join(MAIN_FILE))?;
        let rows = ledger.0.iter().flat_map(|(trial, rounds)| {
            rounds.iter().map(|(&round, &utility)| Round::new(trial, round, utility))
        });
        main.replace(rows)?;
        Ok(shards.into_iter().try_for_each(Locked::remove)?)
    }
}

fn shard_files(folder: &Path) -> Result<Vec<PathBuf>, Error> {
    let is_shard = |name: &String| name.starts_with("results-") && name.ends_with(".csv");
    let entries = fs::read_dir(folder).map_err(|error| Error::in_file(folder, error))?;
    let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut paths: Vec<_> = names.filter(is_shard).map(|name| folder.join(name)).collect();
    paths.sort();
    Ok(paths)
}

/// The end of the result file of a run.
pub(super) struct Recorder(Appender<Round>);

impl Recorder {
    pub(super) fn open(folder: &Path, shard: Option<Shard>) -> Result<Self, Error> {
        let name = shard.map_or_else(|| MAIN_FILE.to_owned(), Shard::file_name);
        Ok(Self(Locked::open(folder.join(name))?.into_appender()?))
    }

    pub(super) fn record(&self, trial: &Trial, round: usize, utility: f64) -> Result<(), Error> {
        Ok(self.0.append(Round::new(trial, round, utility))?)
    }
}
