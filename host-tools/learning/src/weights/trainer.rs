//! Playing games with the weights, and going over those games again to change them.

use std::collections::VecDeque;

use pocketlud_agents::learnt::weights::Weights;
use pocketlud_engine::{Game, Seat};

use super::depth::Depth;
use super::features::Features;
use super::model::{Model, Trace};
use super::sparring::SelfPlayGame;
use crate::self_play::Learner;
use crate::{Error, Learnt};
use pocketlud_arena::seed::{self, Random};
use rand::RngExt;

/// The traces of one step.
const BATCH: usize = 16;

/// The work of the steps, for each unit of the games'.
const REPLAY_SHARE: f64 = 0.15;

/// The first step of a parameter, as a share of its expected size. The last is a twentieth of that.
const RATE: f32 = 0.05;

/// The oldest traces are forgotten beyond so many amounts.
const MAX_AMOUNTS: usize = 8 << 20;

pub(super) struct Trainer<'a> {
    game: Game<'a>,
    features: Features,
    model: Model,
    depth: Depth,
    random: Random,
    traces: VecDeque<Trace>,
    amounts: usize,
    /// The work spent on games, and on steps.
    played: u64,
    replayed: u64,
}

impl<'a> Trainer<'a> {
    pub fn new(game: Game<'a>, features: Features, model: Model, depth: Depth, seed: u64) -> Self {
        let (random, traces) = (seed::stream(seed, 1), VecDeque::new());
        Self { game, features, model, depth, random, traces, amounts: 0, played: 0, replayed: 0 }
    }

    /// The part that [`Weights`] reads.
    pub fn part(&self) -> Vec<u8> {
        self.features.quantise(&self.model.weights, &self.model.biases())
    }

    fn play(&mut self, pupil: Option<Seat>) -> Result<SelfPlayGame, Error> {
        let learnt = Learnt::of(Weights::TAG, self.part()).to_bytes();
        self.played += 2 * self.features.len() as u64;
        SelfPlayGame::play(self.game.with_learnt(&learnt), &self.depth, pupil, &mut self.random)
    }

    fn remember(&mut self, trace: Trace) {
        self.model.observe(&trace);
        self.amounts += trace.size();
        self.traces.push_back(trace);
        while self.amounts > MAX_AMOUNTS && self.traces.len() > BATCH {
            self.amounts -= self.traces.pop_front().map_or(0, |oldest| oldest.size());
        }
    }

    /// Steps until those have had their share of the work. Later games are likelier to be drawn.
    fn replay(&mut self, progress: f64) {
        let (known, rate) = (self.traces.len(), RATE * (1.05 - progress.min(1.0) as f32));
        while known >= BATCH && (self.replayed as f64) < REPLAY_SHARE * self.played as f64 {
            let mut draw =
                || self.random.random_range(..known).max(self.random.random_range(..known));
            let batch: [_; BATCH] = std::array::from_fn(|_| &self.traces[draw()]);
            self.replayed += self.model.step(&batch, known, rate);
        }
    }
}

impl Learner for Trainer<'_> {
    fn practise(&mut self, progress: f64) -> Result<usize, Error> {
        let mut bout = self.play(None)?;
        bout.traces(self.game, &self.features)?.into_iter().for_each(|trace| self.remember(trace));
        self.played += bout.work;
        self.depth.review(bout.work);
        self.replay(progress);
        Ok(1)
    }

    fn test(&mut self, seat: Seat) -> Result<f64, Error> {
        let bout = self.play(Some(seat))?;
        self.played += bout.work;
        Ok(bout.results[seat.index()].unwrap_or(0.0).into())
    }

    fn work(&self) -> u64 {
        self.played + self.replayed
    }
}
