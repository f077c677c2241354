//! Agents that are asked about single positions, and remember from one to the next.

use std::time::Duration;

use pocketlud_agents::{AgentKind, Profile, Settings, StaticEvaluator};
use pocketlud_engine::{Engine, Move, WIN};

use crate::{Contestant, Error, Finding, Pace, Player};

/// An agent's answer.
#[derive(Clone, Copy, Debug)]
pub struct Thought {
    /// The place of the chosen move among the legal ones.
    pub index: usize,
    /// The utility that it expects, from -1 to 1.
    pub value: f64,
    /// Alpha-beta's positions, or a tree search's playouts.
    pub nodes: u64,
    /// On its profile's clock.
    pub time: Duration,
}

/// An agent, its profile and its seat.
type Role = (Contestant, Profile, usize);

/// A player for each role, so that two sides never share a search.
#[derive(Default)]
pub struct Thinkers(Vec<(Role, Box<dyn Player>)>);

impl Thinkers {
    /// Asks `contestant` for the mover's choice. A `seed` starts its random numbers afresh.
    pub fn think(
        &mut self,
        engine: &mut Engine<'_>,
        contestant: Contestant,
        profile: Profile,
        pace: Pace,
        seed: Option<u64>,
    ) -> Result<Thought, Error> {
        let entrant = contestant.enter(engine.game(), profile, pace);
        let position = engine.position();
        let key = (contestant, profile, position.agent(position.mover()).index());
        let index = match self.0.iter().position(|(known, _)| *known == key) {
            Some(index) => index,
            None => {
                self.0.push((key, entrant.seat(engine.game(), seed.unwrap_or(1))?));
                self.0.len() - 1
            }
        };
        let player = &mut self.0[index].1;
        if let Some(pace) = entrant.pace() {
            player.instruct(pace, seed);
        }
        let before = player.thinking();
        let action = player.choose(engine)?;
        let (Finding { value, nodes }, time) = (player.finding(), player.thinking() - before);
        engine.turn()?;
        let index = engine.moves().iter().position(|&legal| legal == action);
        let index = index.ok_or(pocketlud_engine::Error::IllegalMove)?;
        // A glance would see the secrets.
        let value = value.or(engine.game().has_secrets().then_some(0.0));
        let value = value.map_or_else(|| glance(engine, action), Ok)?;
        Ok(Thought { index, value, nodes, time })
    }
}

/// The mover's utility after `action`, without search.
fn glance(engine: &mut Engine<'_>, action: Move) -> Result<f64, Error> {
    let (game, agent) = (*engine.game(), engine.position().agent(engine.position().mover()));
    let root = engine.position().words().to_vec();
    if engine.explore(action).is_err() {
        engine.restore(&root)?;
    }
    let seat = game.seats().find(|&seat| engine.position().agent(seat) == agent).unwrap_or(agent);
    let settings = Settings { is_prepared: true, ..Settings::new(AgentKind::AlphaBeta, &game) };
    let mut arena = vec![0; StaticEvaluator::words(&settings, &game)];
    let utility = StaticEvaluator::lend(&settings, &game, &mut arena, |judge| {
        let value = judge.value(engine, seat);
        engine.position().utility(seat).unwrap_or(judge.utility(value))
    })?;
    Ok(f64::from(utility) / f64::from(WIN))
}
