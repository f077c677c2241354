//! Many games that are stepped together, and start again when they end.

use std::iter;

use pocketlud_arena::seed::{self, Random};
use pocketlud_engine::Room;
use rand::RngExt;
use rayon::ThreadPool;
use rayon::prelude::*;

use super::rules::{Bench, Rules};
use super::{Due, Error, State};

/// The games that share an engine, and that a thread takes at a time.
const SHARD: usize = 64;
/// How often chance may end a game before its first move.
const STARTS: usize = 1000;

/// Each game has random numbers of its own, so none depends on the number of threads.
struct Slot {
    state: State,
    random: Random,
}

pub struct Batch {
    slots: Vec<Slot>,
    /// For each shard, the room that all its states fit.
    rooms: Vec<Room>,
    start: State,
    pool: Option<ThreadPool>,
}

/// What a step gave each game.
pub struct Outcomes {
    /// By game and player.
    pub rewards: Vec<f32>,
    pub terminated: Vec<bool>,
    pub truncated: Vec<bool>,
}

impl Batch {
    pub fn new(
        rules: &Rules,
        start: State,
        size: usize,
        seed: u64,
        pool: Option<ThreadPool>,
    ) -> Result<Self, Error> {
        let slot = |index| Slot { state: State::default(), random: seed::stream(seed, index) };
        let (slots, rooms) =
            ((0..size).map(slot).collect(), vec![start.room; size.div_ceil(SHARD)]);
        let mut batch = Self { slots, rooms, start, pool };
        batch
            .each(rules, &mut vec![(); size], |bench, slot, start, _| slot.restart(bench, start))?;
        Ok(batch)
    }

    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Takes an action in each game, or any legal one. If one is not legal, none is taken.
    pub fn step(&mut self, rules: &Rules, actions: Option<&[i64]>) -> Result<Outcomes, Error> {
        let (size, players) = (self.len(), rules.game().players());
        let mut steps = vec![Step::default(); size];
        if let Some(actions) = actions {
            self.list(rules)?;
            for (game, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
                let index = slot.state.find(action).ok();
                steps[game].index = Some(index.ok_or(Error::IllegalInBatch { game, action })?);
            }
        }
        self.each(rules, &mut steps, |bench, slot, start, step| {
            let (Slot { state, random }, step) = (&mut *slot, &mut step[0]);
            let stepped = match step.index {
                Some(index) => state.step(bench, index),
                None => state.step_at_random(bench, random),
            };
            if let Err(error) = stepped.and_then(|()| state.settle(bench, random)) {
                return slot.restart(bench, start).and(Err(error));
            }
            if state.is_over() {
                step.end = Some((state.due, state.returns(rules)));
                slot.restart(bench, start)?;
            }
            Ok(())
        })?;
        let (mut terminated, mut truncated) = (vec![false; size], vec![false; size]);
        let mut rewards = vec![0.0; size * players];
        for (game, step) in steps.into_iter().enumerate() {
            let Some((due, returns)) = step.end else { continue };
            (terminated[game], truncated[game]) = (due == Due::Over, due == Due::Stopped);
            let rewards = rewards[game * players..].iter_mut();
            rewards.zip(returns).for_each(|(reward, utility)| *reward = utility as f32);
        }
        Ok(Outcomes { rewards, terminated, truncated })
    }

    pub fn state(&mut self, rules: &Rules, index: usize) -> Result<State, Error> {
        let mut state = self.slots[index].state.clone();
        rules.on_bench(state.room, |bench| state.list(bench)).map(|()| state)
    }

    pub fn players(&mut self, rules: &Rules) -> Result<Vec<i64>, Error> {
        self.gather(rules, 1, |slot, player| player[0] = slot.player() as i64)
    }

    pub fn masks(&mut self, rules: &Rules) -> Result<Vec<bool>, Error> {
        self.gather(rules, rules.actions.len(), |slot, mask| {
            slot.state.listing.actions.iter().for_each(|&action| mask[action as usize] = true);
        })
    }

    /// What each game's mover sees.
    pub fn observations(&mut self, rules: &Rules) -> Result<Vec<f32>, Error> {
        let observe =
            |slot: &mut Slot, planes: &mut _| slot.state.observe(rules, slot.player(), planes);
        self.gather(rules, rules.planes.len(), observe)
    }

    pub fn random_actions(&mut self, rules: &Rules) -> Result<Vec<i64>, Error> {
        self.gather(rules, 1, |Slot { state, random }, action| {
            let actions = &state.listing.actions;
            action[0] = actions[random.random_range(..actions.len())].into();
        })
    }

    fn list(&mut self, rules: &Rules) -> Result<(), Error> {
        if self.slots.iter().all(|slot| slot.state.due != Due::Unlisted) {
            return Ok(());
        }
        self.each(rules, &mut vec![(); self.len()], |bench, slot, _, _| slot.state.list(bench))
    }

    /// Has `fill` write `width` items for each game, once its moves are listed.
    fn gather<T: Clone + Default + Send>(
        &mut self,
        rules: &Rules,
        width: usize,
        fill: impl Fn(&mut Slot, &mut [T]) + Sync,
    ) -> Result<Vec<T>, Error> {
        let mut items = vec![T::default(); self.len() * width];
        self.each(rules, &mut items, |bench, slot, _, items| {
            slot.state.list(bench).map(|()| fill(slot, items))
        })?;
        Ok(items)
    }

    /// Does `work` for each game, given the start and the game's share of `items`.
    fn each<T: Send>(
        &mut self,
        rules: &Rules,
        items: &mut [T],
        work: impl Fn(&mut Bench<'_>, &mut Slot, &State, &mut [T]) -> Result<(), Error> + Sync,
    ) -> Result<(), Error> {
        let Self { slots, rooms, start, pool } = self;
        let width = items.len() / slots.len();
        let shard = |((slots, items), room): ((&mut [Slot], &mut [T]), &mut Room)| {
            rules.on_bench(*room, |bench| {
                let mut games = iter::zip(slots, items.chunks_mut(width));
                let outcome = games.try_for_each(|(slot, items)| work(bench, slot, start, items));
                *room = bench.engine.room();
                outcome
            })
        };
        let mut shards = slots.chunks_mut(SHARD).zip(items.chunks_mut(SHARD * width)).zip(rooms);
        match pool {
            Some(pool) => {
                pool.install(|| Vec::from_iter(shards).into_par_iter().try_for_each(shard))
            }
            None => shards.try_for_each(shard),
        }
    }
}

#[derive(Clone, Default)]
struct Step {
    index: Option<usize>,
    /// How the game ended, and its returns.
    end: Option<(Due, Vec<f64>)>,
}

impl Slot {
    fn player(&self) -> usize {
        if let Due::Choice(player) = self.state.due { player } else { 0 }
    }

    fn restart(&mut self, bench: &mut Bench<'_>, start: &State) -> Result<(), Error> {
        for _ in 0..STARTS {
            self.state.clone_from(start);
            self.state.settle(bench, &mut self.random)?;
            if !self.state.is_over() {
                return Ok(());
            }
        }
        Err(Error::Stillborn)
    }
}
