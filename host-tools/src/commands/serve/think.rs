//! The `think` request.

use anyhow::{Result, bail};
use pocketlud_agents::{Budget, Profile, TimeStrategy};
use pocketlud_arena::{Pace, Thinkers};
use pocketlud_engine::Engine;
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

impl Think {
    pub fn ask(&self, thinkers: &mut Thinkers, engine: &mut Engine) -> Result<Thought> {
        let contestant = self.agent.as_deref().unwrap_or("portfolio").parse()?;
        let profile = self.profile.as_deref().map_or(Ok(Profile::Host), str::parse)?;
        let pocketlud_arena::Thought { index, value, nodes, time } =
            thinkers.think(engine, contestant, profile, self.pace(profile)?, self.seed)?;
        Ok(Thought { play: index, value, nodes, ms: time.as_micros() as f64 / 1000.0 })
    }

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
