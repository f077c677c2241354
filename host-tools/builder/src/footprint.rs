//! What a game needs of the handheld.

use pocketlud_agents::{DEVICE_CORES, DEVICE_WORK_PER_MS, Shares};
use pocketlud_compiler::Compiled;

const WORD_BYTES: usize = size_of::<u32>();
const MIN_SEARCH_BYTES: usize = 48 << 10;
/// A ply that takes longer than this holds up the buttons.
const SLOW_PLY_MS: f64 = 100.0;

/// A ply has one core.
const WORK_PER_MS: f64 = DEVICE_WORK_PER_MS as f64 / DEVICE_CORES as f64;

/// The memory and time that a game takes on the handheld.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint {
    /// The size of the image, which stays in flash.
    pub image_bytes: usize,
    /// The size of one position.
    pub position_bytes: usize,
    /// The least memory for the engine.
    pub engine_bytes: usize,
    /// What the screens, the engine and a copy of the image leave of the handheld's memory.
    pub search_bytes: usize,
    /// The time of the costliest ply in the compiler's random games.
    pub costliest_ply_ms: f64,
}

/// A game does not fit the handheld, since it leaves search only these bytes.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it leaves search {kb} KB of the {least} KB that it needs", kb = .0 >> 10,
    least = MIN_SEARCH_BYTES >> 10)]
pub struct Misfit(usize);

impl Footprint {
    /// Measures a compiled game.
    pub fn of(compiled: &Compiled) -> Self {
        let game = compiled.game();
        let arena = Shares::of(&game, Shares::DEVICE_WORDS).map_or(0, |shares| shares.arena);
        Self {
            image_bytes: compiled.image().len(),
            position_bytes: game.position_words() * WORD_BYTES,
            engine_bytes: game.engine_words() * WORD_BYTES,
            search_bytes: arena * WORD_BYTES,
            costliest_ply_ms: compiled.costliest_ply() as f64 / WORK_PER_MS,
        }
    }

    /// Why the game does not fit the handheld, unless it does.
    pub fn misfit(&self) -> Option<Misfit> {
        (self.search_bytes < MIN_SEARCH_BYTES).then_some(Misfit(self.search_bytes))
    }

    /// Whether the handheld marks the game as slow.
    pub fn is_slow(&self) -> bool {
        self.costliest_ply_ms >= SLOW_PLY_MS
    }
}
