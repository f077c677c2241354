//! The `think` request, and the agents that remember from one to the next.

use anyhow::{Context, Result, bail};
use pocketlud_agents::{AgentKind, Budget, Profile, Settings, StaticEvaluator, TimeStrategy};
use pocketlud_arena::{Contestant, Finding, Pace, Player};
use pocketlud_engine::{Engine, Move, WIN};
use serde::{Deserialize, Serialize};

const DEFAULT_MS: u32 = 500;

/// Who is to think, and for how long.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "a JSON object")]
pub struct Think {
    agent: Option<String>,
    profile: Option<String>,
    ms: Option<f64>,
    clock_ms: Option<f64>,
    work: Option<u64>,
    seed: Option<u64>,
    /// Where all move at once, the seat that is asked.
    pub seat: Option<usize>,
}

/// The reply.
#[derive(Serialize)]
pub struct Thought {
    /// The index of the chosen move.
    play: usize,
    value: f64,
    nodes: u64,
    ms: f64,
}

/// An agent, its profile and its seat.
type Role = (Contestant, Profile, usize);

/// One for each role, so that two sides never share a search.
#[derive(Default)]
pub struct Thinkers(Vec<(Role, Box<dyn Player>)>);

impl Thinkers {
    pub fn think(&mut self, engine: &mut Engine, request: &Think) -> Result<Thought> {
        let contestant: Contestant = request.agent.as_deref().unwrap_or("portfolio").parse()?;
        let profile = request.profile.as_deref().map_or(Ok(Profile::Host), str::parse)?;
        let entrant = contestant.enter(engine.game(), profile, request.pace(profile)?);
        let position = engine.position();
        let key = (contestant, profile, position.agent(position.mover()).index());
        let index = match self.0.iter().position(|(known, _)| *known == key) {
            Some(index) => index,
            None => {
                self.0.push((key, entrant.seat(engine.game(), request.seed.unwrap_or(1))?));
                self.0.len() - 1
            }
        };
        let player = &mut self.0[index].1;
        if let Some(pace) = entrant.pace() {
            player.instruct(pace, request.seed);
        }
        let before = player.thinking();
        let action = player.choose(engine)?;
        let (Finding { value, nodes }, time) = (player.finding(), player.thinking() - before);
        engine.turn()?;
        let play = engine.moves().iter().position(|&legal| legal == action);
        let play = play.context("the agent's move is not legal")?;
        // A glance would see the secrets.
        let value = value.or(engine.game().has_secrets().then_some(0.0));
        let value = value.map_or_else(|| glance(engine, action), Ok)?;
        Ok(Thought { play, value, nodes, ms: time.as_micros() as f64 / 1000.0 })
    }
}

/// The mover's utility after `action`, without search.
fn glance(engine: &mut Engine, action: Move) -> Result<f64> {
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

impl Think {
    fn pace(&self, profile: Profile) -> Result<Pace> {
        Ok(match (self.ms, self.clock_ms, self.work) {
            (Some(..0.0), ..) => bail!("`ms` cannot be negative"),
            (ms, None, None) => {
                Pace::EachMove(profile.budget(ms.map_or(DEFAULT_MS, |ms| ms as u32)))
            }
            // A clock that has run out leaves a move at once.
            (None, Some(clock_ms), None) => {
                Pace::WholeGame(clock_ms as u32, TimeStrategy::default())
            }
            (None, None, Some(work)) => Pace::EachMove(Budget::Work(work)),
            _ => bail!("`think` takes one of `ms`, `clock_ms` and `work`"),
        })
    }
}
