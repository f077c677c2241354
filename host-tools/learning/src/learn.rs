//! Learning one game, and the matches that decide whether to keep what was learnt.

use pocketlud_agents::learnt::SEARCH;
use pocketlud_agents::learnt::patterns::Patterns;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_agents::{AgentKind, Settings};
use pocketlud_arena::{Estimate, Series};
use pocketlud_compiler::Compiled;
use pocketlud_engine::Game;
use rayon::prelude::*;

use crate::study::Trained;
use crate::{Error, Learnt, Progress, Study, patterns, portfolio, weights};

/// The shares of the work for the weights, the patterns, the heats and the final.
const SHARES: [f64; 4] = [0.55, 0.1, 0.2, 0.15];

/// The matches that the final of a study of [`SHORT_STUDY`] aims at. Their moves get the work that
/// this leaves. A longer study buys more matches and longer moves in equal measure.
const MATCHES: f64 = 32.0;
const SHORT_STUDY: u64 = 4 * Study::WORK_PER_SECOND;
const MOVE_WORK: (u64, u64) = (20_000, 1_600_000);

/// Rounds are played so many at a time, whatever the number of cores, so that the result is the same.
const BATCH: usize = 2;

/// A heat or the final stops early at a lead of so many standard errors, either way.
const CLEAR_LEAD: f64 = 2.5;

/// What was learnt is kept if it leads by so many standard errors.
const MIN_LEAD: f64 = 0.5;

/// One method's result, and how it did against the portfolio that it would replace.
#[derive(Clone, Debug)]
pub struct Trial {
    /// `weights` or `patterns`.
    pub method: &'static str,
    /// The search that uses it.
    pub search: AgentKind,
    /// Weights or patterns, with the choice of that search.
    pub learnt: Learnt,
    /// The games of self-play.
    pub games: usize,
    /// After each part of those, its mean utility against what it started from.
    pub curve: Vec<f64>,
    /// Its utility in the heat.
    pub heat: Estimate,
}

/// What a study found.
#[derive(Clone, Debug)]
pub struct Lesson {
    /// The trial of the weights, and that of the patterns if the board can have any.
    pub trials: Vec<Trial>,
    /// The index of the trial that did best.
    pub best: usize,
    /// Its utility in the final, whose matches are fresh.
    pub score: Estimate,
    /// The work of a move in the matches.
    pub move_work: u64,
}

impl Lesson {
    /// What to keep, if it won the final and leads clearly over its heat and the final together.
    pub fn kept(&self) -> Option<&Learnt> {
        let trial = &self.trials[self.best];
        let both = Estimate::mean_of(&[trial.heat, self.score]);
        (self.score.mean > 0.0 && both.mean > MIN_LEAD * both.error).then_some(&trial.learnt)
    }
}

/// Learns a game by self-play, and tries the result against the portfolio with what is `known`.
pub fn learn(
    compiled: &Compiled,
    known: &Learnt,
    study: &Study,
    progress: Progress,
) -> Result<Lesson, Error> {
    let game = compiled.game().with_learnt(&[]);
    let board = patterns::Board::of(compiled);
    let [of_weights, of_patterns, of_heats, of_final] = match board {
        Some(_) => SHARES,
        None => [SHARES[0] + SHARES[1], 0.0, SHARES[2], SHARES[3]],
    };
    let part = |share: f64| Study { work: (study.work as f64 * share) as u64, ..*study };
    let (weights, patterns) = rayon::join(
        || weights::train(compiled, &part(of_weights), &|done| progress(done * of_weights)),
        || {
            board.map(|board| {
                patterns::train(game, &board, &part(of_patterns), &|done| {
                    progress(done * of_patterns)
                })
            })
        },
    );
    let mut entries = vec![("weights", AgentKind::AlphaBeta, Weights::TAG, weights?)];
    entries.extend(
        patterns
            .transpose()?
            .map(|trained| ("patterns", tree_search(&game), Patterns::TAG, trained)),
    );

    let plies = game.typical_plies().clamp(10, 200) as u64;
    let matches =
        (MATCHES * (study.work as f64 / SHORT_STUDY as f64).sqrt()).ceil().max(1.0) as u64;
    let move_work = (part(of_final).work / (matches * plies)).clamp(MOVE_WORK.0, MOVE_WORK.1);
    let contest = Contest { game, known, move_work };
    let (of_heat, mut trials) = (of_heats / entries.len() as f64, Vec::new());
    for (method, search, tag, Trained { part: bytes, games, curve }) in entries {
        let mut learnt = Learnt::of(SEARCH, search.name().into());
        learnt.add(Learnt::of(tag, bytes));
        let heat = contest.play(&learnt, &part(of_heat), &|done| progress(done * of_heat))?;
        trials.push(Trial { method, search, learnt, games, curve, heat });
    }
    let by_heat = |&a: &usize, &b: &usize| trials[a].heat.mean.total_cmp(&trials[b].heat.mean);
    let best = (0..trials.len()).rev().max_by(by_heat).unwrap_or(0);
    let last = Study { seed: !study.seed, ..part(of_final) };
    let score = contest.play(&trials[best].learnt, &last, &|done| progress(done * of_final))?;
    Ok(Lesson { trials, best, score, move_work })
}

/// The tree search that patterns are tried with. MAST has playouts of its own.
fn tree_search(game: &Game<'_>) -> AgentKind {
    match Settings::new(AgentKind::Portfolio, game).kind {
        kind @ (AgentKind::Uct | AgentKind::Grave | AgentKind::PnMcts) => kind,
        _ => AgentKind::Grave,
    }
}

struct Contest<'a> {
    game: Game<'a>,
    known: &'a Learnt,
    move_work: u64,
}

impl Contest<'_> {
    /// Plays the portfolio with `learnt` against itself without, until the work is spent or the
    /// result is clear.
    fn play(&self, learnt: &Learnt, study: &Study, progress: Progress) -> Result<Estimate, Error> {
        const MAX_ROUNDS: usize = 200;
        let mut challenger = self.known.clone();
        challenger.update(learnt.clone());
        let bytes = [challenger.to_bytes(), self.known.to_bytes()];
        let [first, second] =
            bytes.each_ref().map(|bytes| portfolio(self.move_work, &self.game.with_learnt(bytes)));
        let series = Series { opening: 2, ..Series::new(self.game, first, second, study.seed) };
        let (mut utilities, mut done) = (Vec::new(), 0.0);
        while done < 1.0 {
            let batch = (utilities.len()..utilities.len() + BATCH).into_par_iter();
            for (utility, work) in
                batch.map(|round| series.round(round)).collect::<Result<Vec<_>, _>>()?
            {
                let share = (work as f64 / study.work.max(1) as f64).max(1.0 / MAX_ROUNDS as f64);
                progress(share.min(1.0 - done).max(0.0));
                done += share;
                utilities.push(utility);
            }
            let so_far = Estimate::of(&utilities);
            if so_far.mean.abs() > CLEAR_LEAD * so_far.error {
                progress((1.0 - done).max(0.0));
                break;
            }
        }
        Ok(Estimate::of(&utilities))
    }
}
