//! The matches that decide between two ways of playing a game.

use pocketlud_agents::{AgentKind, Selectivity, Settings};
use pocketlud_arena::{Estimate, Observer, Playouts, Series, parallel};
use pocketlud_engine::{Engine, Game, Move, Seat};

use crate::{Error, Learnt, Progress, Study, portfolio};

/// The matches that a contest of [`SHORT_CONTEST`] aims at. Their moves get the work that this
/// leaves. A longer one mostly buys longer moves, since the handheld's are far longer still.
const MATCHES: f64 = 32.0;
const SHORT_CONTEST: f64 = 0.6 * Study::WORK_PER_SECOND as f64;
const MOVE_WORK: (u64, u64) = (20_000, 1_600_000);

/// A method of search shows nothing in a shallow one. So it is tried with at least the work of this
/// many random plies for a move, and only if that leaves so many matches.
const DEEP_PLIES: u64 = 2_500;
const MIN_MATCHES: u64 = 40;
const SAMPLE: Playouts = Playouts { games: 4, plies: 300, work: 300_000, seed: 0, picker: None };

/// Rounds are played so many at a time, whatever the number of cores, so that the result is the same.
const BATCH: usize = 2;
const MAX_ROUNDS: usize = 500;

/// The sequential test tells a lead of this size from as great a deficit.
const MARGIN: f64 = 0.04;

/// The methods that harm some games, in the order in which they are switched.
const DOUBTFUL: [Selectivity; 7] = [
    Selectivity::NULL_MOVES,
    Selectivity::FUTILITY,
    Selectivity::REDUCTIONS,
    Selectivity::PREVIEW,
    Selectivity::CAPTURES,
    Selectivity::EXCHANGES,
    Selectivity::SITUATIONS,
];

/// A method is switched if that leads by so many standard errors.
const SWITCHING_LEAD: f64 = 2.0;

pub(crate) struct Contest<'a> {
    game: Game<'a>,
    /// What both sides have beside what is being tried, such as a table.
    known: &'a Learnt,
    pub move_work: u64,
}

impl<'a> Contest<'a> {
    /// For contests of about so much `work` each.
    pub fn new(game: Game<'a>, known: &'a Learnt, work: u64) -> Self {
        let (plies, root) = (plies(&game), (work as f64 / SHORT_CONTEST).sqrt());
        let growth = root.min(root.sqrt());
        let matches = (MATCHES * growth).ceil().max(1.0) as u64;
        Self { game, known, move_work: (work / (matches * plies)).clamp(MOVE_WORK.0, MOVE_WORK.1) }
    }

    /// The lead of the portfolio with the first of `sides` over itself with the second, once the
    /// work is spent or a sequential test has decided. With it comes the share that is unspent.
    pub fn play(
        &self,
        sides: [&Learnt; 2],
        study: &Study,
        progress: Progress,
    ) -> Result<(Estimate, f64), Error> {
        let bytes = sides.map(|side| self.with_known(side));
        let [first, second] =
            bytes.each_ref().map(|bytes| portfolio(self.move_work, &self.game.with_learnt(bytes)));
        let max_work = study.work / (BATCH * self.game.players().max(2)) as u64;
        let series =
            Series { opening: 2, max_work, ..Series::new(self.game, first, second, study.seed) };
        let (mut utilities, mut done) = (Vec::new(), 0.0);
        while done < 1.0 && !Estimate::of(&utilities).is_decided(MARGIN) {
            let batch = utilities.len()..utilities.len() + BATCH;
            for (utility, work) in parallel::try_map(batch, |round| series.round(round))? {
                let share = (work as f64 / study.work.max(1) as f64).max(1.0 / MAX_ROUNDS as f64);
                progress(share.min(1.0 - done).max(0.0));
                done += share;
                utilities.push(utility);
            }
        }
        Ok((Estimate::of(&utilities), (1.0 - done).max(0.0)))
    }

    /// Tries other settings for the search of `learnt`, and keeps each that clearly wins.
    pub fn choose_methods(
        &self,
        mut learnt: Learnt,
        study: &Study,
        progress: Progress,
    ) -> Result<Learnt, Error> {
        let mut sampled = Plies(0);
        let work = SAMPLE.play(self.game, &mut sampled).unwrap_or(SAMPLE.work);
        let deep =
            Self { move_work: self.move_work.max(DEEP_PLIES * work / sampled.0.max(1)), ..*self };
        let affordable = study.work / (MIN_MATCHES * plies(&self.game) * deep.move_work);
        let changes = self.changes(&learnt);
        let changes = &changes[..changes.len().min(affordable as usize)];
        let share = 1.0 / changes.len().max(1) as f64;
        for (change, number) in changes.iter().zip(0..) {
            let other = match *change {
                Change::Switch(method) => {
                    learnt.clone().with_selectivity(self.settings(&learnt).selectivity ^ method)
                }
                Change::CutOff(plies) => learnt.clone().with_cut_off(plies),
            };
            let (lead, unspent) =
                deep.play([&other, &learnt], &study.part(share, number), &|done| {
                    progress(done * share)
                })?;
            progress(unspent * share);
            if lead.mean > SWITCHING_LEAD * lead.error {
                learnt = other;
            }
        }
        progress(1.0 - share * changes.len() as f64);
        Ok(learnt)
    }

    /// The portfolio's, with `learnt`.
    pub fn settings(&self, learnt: &Learnt) -> Settings {
        Settings::new(AgentKind::Portfolio, &self.game.with_learnt(&learnt.to_bytes()))
    }

    /// The changes that are worth trying, the likeliest first.
    fn changes(&self, learnt: &Learnt) -> Vec<Change> {
        let fits = |&method: &Selectivity| Selectivity::fit_for(&self.game).contains(method);
        match self.settings(learnt) {
            Settings { kind: AgentKind::AlphaBeta, .. } => {
                DOUBTFUL.into_iter().filter(fits).map(Change::Switch).collect()
            }
            Settings { playout_plies: u16::MAX, .. } => Vec::new(),
            Settings { playout_plies, .. } => vec![Change::CutOff(playout_plies / 8)],
        }
    }

    fn with_known(&self, side: &Learnt) -> Vec<u8> {
        let mut all = self.known.clone();
        all.update(side.clone());
        all.to_bytes()
    }
}

#[derive(Clone, Copy)]
enum Change {
    Switch(Selectivity),
    CutOff(u16),
}

/// Counts plies.
struct Plies(u64);

impl Observer for Plies {
    fn after_move(&mut self, _: &Engine<'_>, _: Seat, _: Move) {
        self.0 += 1;
    }
}

/// The plies that a match is expected to last.
fn plies(game: &Game<'_>) -> u64 {
    game.typical_plies().clamp(10, 200) as u64
}
