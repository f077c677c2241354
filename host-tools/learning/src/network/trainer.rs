//! Generations of self-play.
//!
//! Each plays games with the latest network on all cores, while one of them takes steps on the
//! earlier games. Generations are measured in work, so any number of cores gives the same.

use pocketlud_agents::learnt::network::{Design, Network};
use pocketlud_agents::{AgentKind, Selectivity};
use pocketlud_arena::seed::{self, Random};
use pocketlud_arena::{Series, parallel};
use pocketlud_engine::{Game, Seat};
use rand::Rng;

use super::model::View;
use super::optimiser::Optimiser;
use super::replay::Replay;
use super::samples::{Harvest, SelfPlay};
use crate::self_play::{Learner, MAX_PLIES};
use crate::{Error, Learnt, portfolio};

/// The generations of a study.
const GENERATIONS: u64 = 256;

/// Enough games are the root of a study's work over this. Their searches have at most so many
/// times the fewest nodes.
const ROOT_WORK_PER_GAME: f64 = 12.0;
const MAX_DEEPENING: u32 = 8;

/// The work of the steps, for each unit of the games'.
const REPLAY_SHARE: f64 = 0.35;

/// The first step of a new network, and of one that has learnt before. The last is next to nothing.
const RATE: f32 = 0.002;
const RESUMED_RATE: f32 = 0.001;

/// One that has learnt before only plays for this share of a study. It would forget much on few samples.
const REFILLING: f64 = 0.2;

/// More work buys more positions and deeper searches in equal measure.
fn least_nodes(budget: u64) -> u32 {
    ((budget as f64).sqrt() / 2_500.0) as u32 + 1
}

pub(super) struct Trainer<'a> {
    game: Game<'a>,
    design: Design<'a>,
    views: Vec<View>,
    /// What its curve is measured against.
    start: Learnt,
    optimiser: Optimiser,
    replay: Replay,
    rate: f32,
    /// The nodes that are enough for a search.
    nodes: u32,
    random: Random,
    budget: u64,
    work: u64,
    /// The mean work and plies of a game in the last generation, and its games.
    last: (u64, usize, u64),
    generation: u64,
    save: &'a (dyn Fn(Learnt) + Sync),
}

impl<'a> Trainer<'a> {
    /// For so much work in all. It calls `save` now and then.
    pub fn new(
        (game, design, views): (Game<'a>, Design<'a>, Vec<View>),
        optimiser: Optimiser,
        (budget, random): (u64, Random),
        save: &'a (dyn Fn(Learnt) + Sync),
    ) -> Self {
        Self {
            game,
            design,
            views,
            start: Learnt::default(),
            optimiser,
            replay: Replay::default(),
            rate: RATE,
            nodes: least_nodes(budget),
            random,
            budget,
            work: 0,
            last: (0, game.typical_plies().min(MAX_PLIES), 0),
            generation: 0,
            save,
        }
    }

    /// Takes its network for one that has learnt before.
    pub fn resume(&mut self) {
        (self.start, self.rate) = (self.learnt(), RESUMED_RATE);
    }

    pub fn learnt(&self) -> Learnt {
        let part = self.optimiser.model.quantise(&self.design);
        let learnt = Learnt::for_search(AgentKind::AlphaBeta, Network::TAG, part);
        learnt.with_selectivity(Selectivity::usual_for(&self.game))
    }

    /// Searches deeper while that leaves enough games. A shallow search teaches the habits of weak play.
    fn pace(&mut self, game_work: u64) {
        let enough = (self.budget as f64).sqrt() / ROOT_WORK_PER_GAME;
        let step = 1 + self.nodes / 16;
        self.nodes = match (self.budget / game_work.max(1)) as f64 > enough {
            true => (self.nodes + step).min(MAX_DEEPENING * least_nodes(self.budget)),
            false => (self.nodes - step).max(least_nodes(self.budget)),
        };
    }
}

impl Learner for Trainer<'_> {
    fn practise(&mut self, progress: f64) -> Result<usize, Error> {
        let (bytes, (game_work, plies, games)) = (self.learnt().to_bytes(), self.last);
        let self_play = SelfPlay {
            game: self.game.with_learnt(&bytes),
            design: self.design,
            nodes: self.nodes,
            max_work: self.budget / 16,
            exploring_odds: plies.max(10),
            wants_quiet: Selectivity::usual_for(&self.game).contains(Selectivity::CAPTURES),
        };
        let count = (self.budget / GENERATIONS).checked_div(game_work).unwrap_or(0).max(1);
        let share = if self.start.is_empty() || progress > REFILLING { REPLAY_SHARE } else { 0.0 };
        let steps = ((games * game_work) as f64 * share) as u64;
        let (seed, rate) = (self.random.next_u64(), self.rate * (1.02 - progress.min(1.0) as f32));
        let play = |index| self_play.play(&mut seed::stream(seed, index));
        let (stepped, harvests) = rayon::join(
            || self.replay.teach(&mut self.optimiser, &self.views, (steps, rate), &mut self.random),
            || parallel::map(0..count as usize, play),
        );
        let (mut played, mut all_plies) = (0, 0);
        for harvest in harvests {
            let Harvest { samples, plies, work } = harvest?;
            samples.into_iter().for_each(|sample| self.replay.add(sample));
            (played, all_plies) = (played + work, all_plies + plies);
        }
        self.last = (played / count, all_plies / count as usize, count);
        self.pace(self.last.0);
        self.work += played + stepped + bytes.len() as u64;
        self.generation += 1;
        if self.generation.is_multiple_of(GENERATIONS / 16) {
            (self.save)(self.learnt());
        }
        Ok(count as usize)
    }

    fn test(&mut self, seat: Seat) -> Result<f64, Error> {
        let bytes = [self.learnt().to_bytes(), self.start.to_bytes()];
        let work = 20_000 + 2_000 * u64::from(least_nodes(self.budget));
        let [first, second] =
            bytes.each_ref().map(|it| portfolio(work, &self.game.with_learnt(it)));
        let series = Series::new(self.game, first, second, self.random.next_u64());
        let played =
            Series { opening: 4, max_plies: MAX_PLIES, max_work: self.budget / 32, ..series }
                .play(seat.index())?;
        self.work += played.work + 100_000;
        Ok(played.utilities[seat.index()])
    }

    fn work(&self) -> u64 {
        self.work
    }
}
