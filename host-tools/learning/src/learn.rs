//! Learning one game in each way that suits it, and choosing what to keep.

use pocketlud_agents::{AgentKind, Selectivity};
use pocketlud_arena::Estimate;
use pocketlud_compiler::Compiled;

use crate::contest::Contest;
use crate::entries::{Entry, Plan};
use crate::network::Course;
use crate::study::Trained;
use crate::{Error, Learnt, Progress, Study, book};

/// The shares of the work. Self-play has the rest.
const HEATS: f64 = 0.18;
const METHODS: f64 = 0.07;
const FINAL: f64 = 0.07;
const BOOK: f64 = 0.04;

/// Those are the shares in a study of this much work. A network gains most from more, so in a longer
/// one they shrink by up to half. In a shorter one, those of weights and patterns grow.
const USUAL_STUDY: f64 = 30.0 * Study::WORK_PER_SECOND as f64;
const MAX_GROWTH: f64 = 2.5;

/// What was learnt is kept if it leads by so many standard errors.
const MIN_LEAD: f64 = 0.5;

/// What a study starts from, and where it leaves its drafts.
#[derive(Clone, Copy)]
pub struct Notebook<'a> {
    /// What the portfolio plays with so far.
    pub known: &'a Learnt,
    /// The latest draft. Without a network there, training goes on from any that is known.
    pub draft: &'a Learnt,
    /// Is given a draft now and then, so that a study that is stopped, or too short, is not in vain.
    pub save: &'a (dyn Fn(Learnt) + Sync),
}

impl Default for Notebook<'_> {
    fn default() -> Self {
        static NOTHING: Learnt = Learnt::NOTHING;
        Self { known: &NOTHING, draft: &NOTHING, save: &|_| {} }
    }
}

/// One method's result, and how it did against the best before it.
#[derive(Clone, Debug)]
pub struct Trial {
    /// `weights`, `patterns` or `network`.
    pub method: &'static str,
    /// The search that uses it.
    pub search: AgentKind,
    /// What it learnt, with the choice of that search.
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
    /// The trial of the weights, and those of patterns and of a network in each search, if the game can have them.
    pub trials: Vec<Trial>,
    /// The index of the trial that did best.
    pub best: usize,
    /// The methods of alpha-beta that it plays with.
    pub selectivity: Selectivity,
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

/// Learns a game by self-play, and tries the result against the portfolio with what is known.
pub fn learn(
    compiled: &Compiled,
    notebook: &Notebook<'_>,
    study: &Study,
    progress: Progress,
) -> Result<Lesson, Error> {
    let game = compiled.game().with_learnt(&[]);
    let course = Course::of(compiled);
    let scale = (USUAL_STUDY / study.work as f64).sqrt().clamp(0.5, MAX_GROWTH);
    let scale = if course.is_some() { scale } else { MAX_GROWTH };
    let [of_heats, of_methods, of_final] =
        [HEATS, METHODS, FINAL].map(|share| share * scale.min(1.0));
    let of_self_play = 1.0 - of_heats - of_methods - of_final - BOOK;
    let plan = Plan { compiled, course, notebook, share: of_self_play, scale };
    let entries = plan.train(study, progress)?;

    let contest = Contest::new(game, notebook.known, study.part(of_final, 0).work);
    let (mut trials, best) =
        heats(&contest, entries, notebook.known, &study.part(of_heats, 1), &|done| {
            progress(done * of_heats)
        })?;
    let learnt = &mut trials[best].learnt;
    *learnt = contest.choose_methods(learnt.clone(), &study.part(of_methods, 2), &|done| {
        progress(done * of_methods)
    })?;
    let (score, unspent) =
        contest.play([learnt, notebook.known], &study.part(of_final, 3), &|done| {
            progress(done * of_final)
        })?;
    let (selectivity, bytes) = (contest.settings(learnt).selectivity, learnt.to_bytes());
    let mut lesson = Lesson { trials, best, selectivity, score, move_work: contest.move_work };
    if lesson.kept().is_some() {
        let book = book::write(game.with_learnt(&bytes), &study.part(BOOK, 4))?;
        lesson.trials[best].learnt.add(book);
    }
    progress(BOOK + unspent * of_final);
    Ok(lesson)
}

/// Lets each entry meet the best before it. Gives their trials, and the index of the best.
fn heats(
    contest: &Contest<'_>,
    entries: Vec<Entry>,
    known: &Learnt,
    study: &Study,
    progress: Progress,
) -> Result<(Vec<Trial>, usize), Error> {
    let (mut left, mut trials, mut leader) = (1.0, Vec::<Trial>::new(), None);
    for (heats, (method, Trained { learnt, games, curve })) in
        (1..=entries.len()).rev().zip(entries)
    {
        // What a clear heat leaves goes to the later ones, of which the last is the closest.
        let share = left / heats as f64;
        let rival = leader.map_or(known, |index: usize| &trials[index].learnt);
        let (heat, unspent) = contest
            .play([&learnt, rival], &study.part(share, 0), &|done| progress(done * share))?;
        left -= share * (1.0 - unspent);
        leader = if heat.mean > 0.0 { Some(trials.len()) } else { leader };
        let search = contest.settings(&learnt).kind;
        trials.push(Trial { method, search, learnt, games, curve, heat });
    }
    progress(left);
    let by_heat = |&a: &usize, &b: &usize| trials[a].heat.mean.total_cmp(&trials[b].heat.mean);
    let best = leader.or((0..trials.len()).max_by(by_heat)).unwrap_or(0);
    Ok((trials, best))
}
