//! What a game needs of the handheld.

use pocketlud_agents::DEVICE_WORK_PER_MS;
use pocketlud_compiler::Compiled;
use pocketlud_firmware::hardware::MEMORY_WORDS;

const WORD_BYTES: usize = size_of::<u32>();
const LEAST_SEARCH_BYTES: usize = 64 << 10;
const MOST_PLY_MS: f64 = 100.0;

/// The memory and time that a game takes on the handheld.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Footprint {
    /// The size of the image.
    pub image_bytes: usize,
    /// The size of one position.
    pub position_bytes: usize,
    /// The least memory for the engine.
    pub engine_bytes: usize,
    /// What the image and the engine leave of the handheld's memory.
    pub search_bytes: usize,
    /// The time of the costliest ply in the compiler's random games.
    pub costliest_ply_ms: f64,
}

/// Why a game does not fit the handheld.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Misfit {
    /// It leaves search only these bytes.
    #[error("it leaves search {kb} KB of the {least} KB that it needs", kb = .0 >> 10,
        least = LEAST_SEARCH_BYTES >> 10)]
    Memory(usize),
    /// One ply takes these milliseconds.
    #[error("a ply takes up to {0:.0} ms, and must take under {MOST_PLY_MS} ms")]
    Time(f64),
}

impl Footprint {
    /// Measures a compiled game.
    pub fn of(compiled: &Compiled) -> Self {
        let (game, image_bytes) = (compiled.game(), compiled.image().len());
        let engine_bytes = game.engine_words() * WORD_BYTES;
        Self {
            image_bytes,
            position_bytes: game.position_words() * WORD_BYTES,
            engine_bytes,
            search_bytes: (MEMORY_WORDS * WORD_BYTES).saturating_sub(image_bytes + engine_bytes),
            costliest_ply_ms: compiled.costliest_ply() as f64 / f64::from(DEVICE_WORK_PER_MS),
        }
    }

    /// Why the game does not fit the handheld, unless it does.
    pub fn misfit(&self) -> Option<Misfit> {
        if self.search_bytes < LEAST_SEARCH_BYTES {
            return Some(Misfit::Memory(self.search_bytes));
        }
        (self.costliest_ply_ms >= MOST_PLY_MS).then_some(Misfit::Time(self.costliest_ply_ms))
    }
}
