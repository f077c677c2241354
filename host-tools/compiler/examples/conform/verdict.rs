//! Judging one game.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::Engine;
use pocketlud_language::{Library, Source};

use crate::recording::Recording;
use crate::replay::{Failure, Replay};
use crate::{Args, script};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Conforms,
    /// The compiler declined it.
    Refused,
    Differs,
    /// It panicked, or passed the limit on work.
    Broken,
    /// Its trials cannot be replayed.
    Skipped,
}

pub struct Checked {
    pub file: String,
    pub family: String,
    pub verdict: Verdict,
    pub detail: String,
    pub image_bytes: usize,
    pub compile_time: Duration,
}

type Outcome<T = ()> = Result<T, (Verdict, String)>;

pub fn check(recording: &Recording, library: &Library, args: &Args) -> Checked {
    let mut checked = Checked {
        file: recording.file.clone(),
        family: recording.family().to_owned(),
        verdict: Verdict::Conforms,
        detail: String::new(),
        image_bytes: 0,
        compile_time: Duration::ZERO,
    };
    let judge = AssertUnwindSafe(|| checked.judge(recording, library, args));
    let outcome = catch_unwind(judge).unwrap_or(Err((Verdict::Broken, "panicked".to_owned())));
    if let Err(failure) = outcome {
        (checked.verdict, checked.detail) = failure;
    }
    checked
}

pub fn count<'a>(games: impl IntoIterator<Item = &'a Checked>, verdict: Verdict) -> usize {
    games.into_iter().filter(|game| game.verdict == verdict).count()
}

impl Checked {
    fn judge(&mut self, recording: &Recording, library: &Library, args: &Args) -> Outcome {
        if recording.random || recording.puzzle {
            let reason = "a deduction puzzle, or random beyond one roll a ply";
            return Err((Verdict::Skipped, reason.to_owned()));
        }
        let path = args.ludii.join("lud").join(&recording.file);
        let settings = Settings { optimise: !args.unoptimised, ..Settings::default() };
        let started = Instant::now();
        let compiled = Source::read(&path).and_then(|source| compile(&source, library, &settings));
        self.compile_time = started.elapsed();
        let compiled = compiled.map_err(|report| {
            let text = if args.verbose { report.to_string() } else { report.summary().to_owned() };
            let place = format!("{}:", path.display());
            (Verdict::Refused, text.strip_prefix(&place).unwrap_or(&text).to_owned())
        })?;
        self.image_bytes = compiled.image().len();
        let work = replay_trials(recording, &compiled, args)?;
        let (bytes, ms) = (self.image_bytes, self.compile_time.as_millis());
        self.detail = format!("{bytes} bytes, compiled in {ms} ms, replayed in {work} work");
        Ok(())
    }
}

/// Gives the work that it took.
fn replay_trials(recording: &Recording, compiled: &Compiled, args: &Args) -> Outcome<u64> {
    let (game, equipment) = (compiled.game(), compiled.equipment());
    let ours = (game.players(), equipment.board_sites());
    let theirs = (recording.players, recording.board.sites);
    if ours != theirs {
        let detail = format!("players and sites are {ours:?}, Ludii has {theirs:?}");
        return Err((Verdict::Differs, detail));
    }
    let mut memory = compiled.engine_memory();
    let engine = Engine::new(game, &mut memory);
    let engine = engine.map_err(|error| (Verdict::Refused, error.to_string()))?;
    let mut replay = Replay { engine, equipment, work_limit: args.work, trace: args.trace };
    let is_chosen = |seed| args.seed.is_none_or(|chosen| chosen == seed);
    for trial in recording.trials.iter().filter(|trial| is_chosen(trial.seed)) {
        let script = script::write(recording, trial, equipment).map_err(Failure::Differs);
        script.and_then(|script| replay.follow(trial, &script)).map_err(|fault| match fault {
            Failure::Differs(detail) => (Verdict::Differs, detail),
            Failure::OutOfWork => (Verdict::Broken, format!("seed {}: out of work", trial.seed)),
        })?;
    }
    Ok(replay.engine.work())
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let verdict = format!("{:?}", self.verdict).to_lowercase();
        write!(f, "{verdict}\t{}\t{}", self.file, self.detail)
    }
}
