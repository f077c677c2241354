//! `Agent`.

use std::sync::{Mutex, PoisonError};

use pocketlud_agents::{Budget, Profile};
use pocketlud_arena::{Contestant, EngineMemory, GrowingEngine, Pace, Thinkers, seed};
use pocketlud_engine::Move;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::{Game, State, game_error, positive};
use crate::play::{self, Due, Error};

const DEFAULT_WORK: u64 = 1_000_000;

/// One of pocketlud's own players.
#[pyclass(frozen, module = "pocketlud")]
pub struct Agent {
    game: Py<Game>,
    learnt: Vec<u8>,
    contestant: Contestant,
    budget: Budget,
    mind: Mutex<Mind>,
}

/// What it keeps from one choice to the next.
#[derive(Default)]
struct Mind {
    thinkers: Thinkers,
    memory: EngineMemory,
    seed: u64,
    /// The words of the latest position, with its move and value, to be found on a later page.
    latest: (Vec<u32>, Move, f64),
}

#[pymethods]
impl Agent {
    #[new]
    #[pyo3(signature = (game, name="portfolio", *, work=None, ms=None, seed=0))]
    fn new(
        game: Py<Game>,
        name: &str,
        work: Option<i64>,
        ms: Option<i64>,
        seed: u64,
    ) -> PyResult<Self> {
        let unknown = |error| PyValueError::new_err(format!("{name}: {error}"));
        let contestant = name.parse().map_err(unknown)?;
        let budget = match (work, ms) {
            (None, None) => Budget::Work(DEFAULT_WORK),
            (Some(work), None) => Budget::Work(positive("work", work)? as u64),
            (None, Some(ms)) => Budget::Millis(positive("ms", ms)?.try_into().unwrap_or(u32::MAX)),
            _ => return Err(PyValueError::new_err("give one of work and ms, not both")),
        };
        let learnt = pocketlud_learnt::read(game.get().rules.entry()).map_err(game_error)?;
        let learnt = if learnt.is_empty() { Vec::new() } else { learnt.to_bytes() };
        let mind = Mutex::new(Mind { seed, ..Mind::default() });
        Ok(Self { game, learnt, contestant, budget, mind })
    }

    fn choose(&self, state: &Bound<'_, State>) -> PyResult<(u32, f64)> {
        let (py, state) = (state.py(), state.try_borrow()?);
        if state.game.get().checksum != self.game.get().checksum {
            return Err(PyValueError::new_err("the state is of another game than the agent"));
        }
        let state = &state.state;
        match state.due {
            Due::Choice(_) => {}
            _ if state.is_over() => return Err(Error::Over.into()),
            _ => return Err(PyValueError::new_err("chance is due, so nobody has a choice")),
        }
        py.detach(|| {
            let mind = &mut *self.mind.lock().unwrap_or_else(PoisonError::into_inner);
            if state.progress.page == 0 || mind.latest.0 != state.snapshot.words {
                mind.latest = self.think(mind, state).map_err(game_error)?;
            }
            // A move that is not listed lies on a later page, and the last action turns to that.
            let ((_, choice, value), listing) = (&mind.latest, &state.listing);
            let index = listing.moves.iter().position(|legal| legal == choice);
            Ok((listing.actions[index.unwrap_or(listing.actions.len() - 1)], *value))
        })
    }
}

impl Agent {
    fn think(
        &self,
        mind: &mut Mind,
        state: &play::State,
    ) -> Result<(Vec<u32>, Move, f64), pocketlud_arena::Error> {
        let game = self.game.get().rules.game().with_learnt(&self.learnt);
        let mut engine = GrowingEngine::vacant(game, state.room, &mut mind.memory)?;
        engine.retry(|engine| state.snapshot.resume(engine))?;
        engine.turn()?;
        let (moves, pace) = (engine.moves().to_vec(), Pace::EachMove(self.budget));
        mind.seed = seed::of_part(mind.seed, 0);
        let thought = mind.thinkers.think(
            &mut engine,
            self.contestant,
            Profile::Host,
            pace,
            Some(mind.seed),
        )?;
        Ok((state.snapshot.words.clone(), moves[thought.index], thought.value))
    }
}
