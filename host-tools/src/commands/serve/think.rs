//! The `think` request, and the agents that remember from one to the next.

use anyhow::{Context, Result, bail};
use pocketlud_agents::{Budget, Profile, TimeStrategy};
use pocketlud_arena::{Contestant, Pace, Player};
use pocketlud_engine::Engine;
use serde::Deserialize;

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
}

/// An agent, its profile and its seat.
type Role = (Contestant, Profile, usize);

/// One for each role, so that two sides never share a search.
#[derive(Default)]
pub struct Thinkers(Vec<(Role, Box<dyn Player>)>);

impl Thinkers {
    /// The index of the chosen move.
    pub fn think(&mut self, engine: &mut Engine, request: &Think) -> Result<usize> {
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
        let action = player.choose(engine)?;
        engine.turn()?;
        engine
            .moves()
            .iter()
            .position(|&legal| legal == action)
            .context("the agent's move is not legal")
    }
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
