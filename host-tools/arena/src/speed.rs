//! Timing random playouts.

use pocketlud_engine::{Error, Game};
use serde::Serialize;
use web_time::Instant;

use crate::seed::Random;
use crate::{EngineMemory, GrowingEngine, playout};

const MAX_PLIES: usize = 1_000;
/// Reading the clock after each playout would show in the figures of the smallest games.
const WORK_BETWEEN_READINGS: u64 = 100_000;

/// How fast one core plays a game at random. It prints as a line.
#[derive(Clone, Copy, Debug, Serialize)]
#[expect(missing_docs, reason = "each is named by its unit")]
pub struct Speed {
    pub seconds: f64,
    pub playouts: u64,
    pub playouts_per_s: f64,
    pub plies_per_s: f64,
    pub plies_per_playout: f64,
    pub work_per_ply: f64,
}

impl Speed {
    /// Plays for about so many `seconds`, and at least once.
    pub fn measure(game: Game<'_>, seconds: f64, random: &mut Random) -> Result<Self, Error> {
        let mut memory = EngineMemory::default();
        let mut engine = GrowingEngine::new(game, &mut memory)?;
        let start = engine.position().words().to_vec();
        let (mut playouts, mut plies, mut work) = (0_u64, 0_u64, 0);
        let started = Instant::now();
        while playouts == 0 || started.elapsed().as_secs_f64() < seconds {
            engine.retry(|engine| {
                let before = engine.work();
                while engine.work() < before + WORK_BETWEEN_READINGS {
                    engine.resume(&start, [])?;
                    plies += playout(engine, random, MAX_PLIES)? as u64;
                    playouts += 1;
                }
                work += engine.work() - before;
                Ok(())
            })?;
        }
        let seconds = started.elapsed().as_secs_f64();
        Ok(Self {
            seconds,
            playouts,
            playouts_per_s: playouts as f64 / seconds,
            plies_per_s: plies as f64 / seconds,
            plies_per_playout: plies as f64 / playouts as f64,
            work_per_ply: work as f64 / plies.max(1) as f64,
        })
    }
}

impl std::fmt::Display for Speed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { playouts_per_s, plies_per_s, plies_per_playout, work_per_ply, .. } = self;
        write!(
            f,
            "{playouts_per_s:.0} playouts/s, {plies_per_s:.0} plies/s, \
             {plies_per_playout:.1} plies a playout, {work_per_ply:.0} work a ply"
        )
    }
}
