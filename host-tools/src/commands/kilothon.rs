//! `pocketlud kilothon`

use std::fmt;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use pocketlud_agents::{Profile, TimeStrategy};
use pocketlud_arena::kilothon::{CLOCK_MS, Event, Score, Sheet};
use pocketlud_arena::{Contestant, Entrant, Estimate, Pace, Shard, guard};
use pocketlud_catalog::Footprint;
use pocketlud_learning::{Learnt, Notebook, Study, learn};
use rayon::prelude::*;
use serde_json::json;

use crate::events::{EventFlags, Programme, headline};
use crate::flags::{ReportFlags, parse_seconds};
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
    /// Let the portfolio first learn each game afresh, for about so long on one core
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    learn: Option<f64>,
    /// How many matches of each game
    #[arg(long, value_name = "N", default_value = "1")]
    matches: NonZeroUsize,
    /// Play only so many of the games, drawn by the seed
    #[arg(long, value_name = "N")]
    sample: Option<NonZeroUsize>,
    /// Play only this part of the games
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Add a row to this file as each game ends, and play only the matches that it lacks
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

impl fmt::Display for Challenger {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Contestant(contestant) => contestant.fmt(formatter),
            Self::StandIn => formatter.pad(STAND_IN),
        }
    }
}

pub fn run(args: &Args) -> Result<()> {
    ensure!(
        args.learn.is_none() || args.agent.to_string() == "portfolio",
        "only the portfolio uses what is learnt: leave out --learn or --agent"
    );
    let programme = args.games.programme()?;
    let events = args.draw(&programme)?;
    let sheet =
        args.output.as_ref().map(|path| Sheet::open(path, &args.conditions())).transpose()?;
    let earlier = |event: &Event| sheet.as_ref().and_then(|sheet| sheet.earlier(event));
    let resumed = events.iter().filter_map(|&(_, event)| earlier(event)).count();
    let bar = progress::bar("games", events.len());
    // A bridge hands the games out in their order, which splitting the list would not.
    let scores = events.into_iter().par_bridge().map(|(place, event)| {
        let mut score = earlier(event).unwrap_or_else(|| Score::new(event));
        if score.matches < args.matches.get() {
            let played = guard(|| args.play(&programme, event, &mut score));
            if let Err(error) = played.map_err(Into::into).flatten() {
                score = Score::new(event);
                score.note = headline(error);
            }
            sheet.iter().try_for_each(|sheet| sheet.record(&score))?;
        }
        bar.inc(1);
        Ok((place, score))
    });
    let mut scores = scores.collect::<Result<Vec<_>>>()?;
    bar.finish_and_clear();
    sheet.map(Sheet::close).transpose()?;
    scores.sort_by_key(|&(place, _)| place);
    args.print(&Vec::from_iter(scores.into_iter().map(|(_, score)| score)), resumed)
}

impl Args {
    /// The games to play, in a random order, each with its place in the list.
    fn draw<'a>(&self, programme: &'a Programme) -> Result<Vec<(usize, &'a Event)>> {
        let mut events = Vec::from_iter(programme.events.iter().enumerate());
        events.sort_by_cached_key(|(_, event)| event.lot(self.report.seed));
        events.truncate(self.sample.map_or(usize::MAX, NonZeroUsize::get));
        events.retain(|(_, event)| self.shard.is_none_or(|shard| shard.holds(&event.name)));
        ensure!(!events.is_empty(), "none of the games is in this shard: use fewer shards");
        Ok(events)
    }

    /// What must be the same for two results to belong in one mean.
    fn conditions(&self) -> String {
        let Self { agent, profile, clock_seconds, time_strategy, .. } = self;
        let learnt = self.learn.map(|seconds| format!(" learn {seconds}s")).unwrap_or_default();
        format!(
            "{agent} {profile} {clock_seconds}s {time_strategy}{learnt} seed {}",
            self.report.seed
        )
    }

    /// Plays the matches that `score` lacks.
    fn play(&self, programme: &Programme, event: &Event, score: &mut Score) -> Result<()> {
        let mut compiled = programme.load(event)?.compiled;
        let pace = Pace::WholeGame((self.clock_seconds * 1000.0) as u32, self.time_strategy);
        let misfit = Footprint::of(&compiled).misfit().filter(|_| self.profile == Profile::Device);
        if let Some(seconds) = self.learn.filter(|_| misfit.is_none()) {
            let study = Study::lasting(seconds, self.report.seed);
            // A game that cannot be learnt is still played.
            let lesson = guard(|| learn(&compiled, &Notebook::default(), &study, &|_| {}));
            let lesson = lesson.ok().and_then(Result::ok);
            let kept = lesson.and_then(|lesson| lesson.kept().map(Learnt::to_bytes));
            compiled.set_learnt(kept.unwrap_or_default());
        }
        let game = compiled.game();
        let challenger = match (self.agent, misfit) {
            (Challenger::StandIn, _) => event.opponent(),
            (Challenger::Contestant(agent), None) => agent.enter(&game, self.profile, pace),
            (Challenger::Contestant(_), Some(misfit)) => {
                score.note = misfit.to_string();
                Entrant::random(&game)
            }
        };
        for index in score.matches..self.matches.get() {
            score.add(&event.play(&game, challenger, self.report.seed, index)?);
        }
        Ok(())
    }

    fn print(&self, scores: &[Score], resumed: usize) -> Result<()> {
        let utilities = Vec::from_iter(scores.iter().filter_map(|score| score.utility));
        let (played, refused) = (utilities.len(), scores.len() - utilities.len());
        ensure!(played > 0, "all {refused} games were refused, the first with: {}", scores[0].note);
        let estimate = Estimate::of(&utilities);
        let json = json!({
            "utility": estimate.mean,
            "interval": estimate.interval(),
            "played": played,
            "refused": refused,
            "resumed": resumed,
            "games": scores,
        });
        let note = |score: &Score| {
            let verb = if score.utility.is_some() { "played at random" } else { "refused" };
            format!("{verb} {}: {}\n", score.name, score.note)
        };
        let mut text: String =
            scores.iter().filter(|score| !score.note.is_empty()).map(note).collect();
        if let Some(path) = self.output.as_ref().filter(|_| resumed > 0) {
            text += &format!("{} already held matches of {resumed} games\n", path.display());
        }
        self.report.print(&json, format!("{text}{estimate} in {played} games; {refused} refused"))
    }
}

fn parse_challenger(name: &str) -> Result<Challenger> {
    Ok(if name == STAND_IN { Challenger::StandIn } else { Challenger::Contestant(name.parse()?) })
}
