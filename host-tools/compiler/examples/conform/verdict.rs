//! Judging one game.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::{Engine, Room};
use pocketlud_language::{ErrorKind, Library, Source, Variant};

use crate::recording::Recording;
use crate::replay::{Failure, Replay};
use crate::{Args, script};

/// How many times the least memory an engine gets, as in `pocketlud serve`.
const SPARE_FACTOR: usize = 16;

/// From the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Conforms,
    /// Its trials cannot be replayed.
    Skipped,
    /// The compiler declined it, as unsupported or too large.
    Refused,
    Differs,
    /// It panicked, passed the limit on work, or was called invalid although Ludii plays it.
    Broken,
}

impl Verdict {
    pub const ALL: [Self; 5] =
        [Self::Conforms, Self::Skipped, Self::Refused, Self::Differs, Self::Broken];

    pub fn word(self) -> &'static str {
        ["conforms", "skipped", "refused", "differs", "broken"][self as usize]
    }
}

#[derive(Clone)]
pub struct Checked {
    pub file: String,
    /// Its option or ruleset, or nothing for the default rules.
    pub variant: String,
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
        variant: Vec::from_iter(recording.options.iter().chain(&recording.ruleset).cloned())
            .join(" "),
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
    pub fn name(&self) -> String {
        format!("{} {}", self.file, self.variant).trim_end().to_owned()
    }

    fn judge(&mut self, recording: &Recording, library: &Library, args: &Args) -> Outcome {
        let path = args.ludii.join("lud").join(&recording.file);
        let variant =
            Variant { options: recording.options.clone(), ruleset: recording.ruleset.clone() };
        let settings = Settings { variant, optimise: !args.unoptimised };
        let started = Instant::now();
        let compiled = Source::read(&path).and_then(|source| compile(&source, library, &settings));
        self.compile_time = started.elapsed();
        let is_invalid = compiled.as_ref().is_err_and(|report| report.kind() == ErrorKind::Invalid);
        if recording.puzzle && !is_invalid {
            return Err((Verdict::Skipped, "a deduction puzzle".to_owned()));
        }
        let compiled = compiled.map_err(|report| {
            let text = if args.verbose { report.to_string() } else { report.summary().to_owned() };
            let place = format!("{}:", path.display());
            let verdict = if is_invalid { Verdict::Broken } else { Verdict::Refused };
            (verdict, text.strip_prefix(&place).unwrap_or(&text).to_owned())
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
    let (mut room, mut work) = (Room::default(), 0);
    let is_chosen = |seed| args.seed.is_none_or(|chosen| chosen == seed);
    for trial in recording.trials.iter().filter(|trial| is_chosen(trial.seed)) {
        let script = script::write(recording, trial, equipment);
        let script = script.map_err(|detail| (Verdict::Differs, detail))?;
        work += loop {
            let game = game.with_room(room);
            let mut memory = vec![0; SPARE_FACTOR * game.engine_words()];
            let engine = Engine::new(game, &mut memory);
            let engine = engine.map_err(|error| (Verdict::Broken, error.to_string()))?;
            let work_limit = args.work.saturating_sub(work);
            let mut replay = Replay { engine, equipment, work_limit, trace: args.trace };
            match replay.follow(trial, &script) {
                Ok(()) => break replay.engine.work(),
                Err(Failure::NeedsRoom(more)) => room = more,
                Err(Failure::Differs(detail)) => return Err((Verdict::Differs, detail)),
                Err(Failure::OutOfWork) => {
                    return Err((Verdict::Broken, format!("seed {}: out of work", trial.seed)));
                }
            }
        };
    }
    Ok(work)
}

impl fmt::Display for Checked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\t{}\t{}", self.verdict.word(), self.name(), self.detail)
    }
}
