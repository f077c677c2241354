//! What a game needs of the handheld.

use pocketlud_agents::{Agent, DEVICE_CORES, DEVICE_WORK_PER_MS, Error, Level, Shares};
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
    /// The least of that with which every level can play.
    needed_bytes: usize,
    /// The time of the costliest ply in the compiler's random games.
    pub costliest_ply_ms: f64,
}

/// A game does not fit the handheld, since it leaves search fewer bytes than it needs.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[error("it leaves search {} KB of the {} KB that it needs", .left >> 10, .needed.div_ceil(1024))]
pub struct Misfit {
    left: usize,
    needed: usize,
}

impl Footprint {
    /// Measures a compiled game.
    pub fn of(compiled: &Compiled) -> Self {
        let game = compiled.game();
        let arena = Shares::of(&game, Shares::DEVICE_WORDS).map_or(0, |shares| shares.arena);
        // An agent that is given no memory says how much it wants.
        let wanted = Level::ALL.map(|level| match Agent::at_level(level, &game, [], 0) {
            Err(Error::ArenaTooSmall(words)) => words * WORD_BYTES,
            _ => 0,
        });
        Self {
            needed_bytes: wanted.into_iter().fold(MIN_SEARCH_BYTES, usize::max),
            image_bytes: compiled.image().len(),
            position_bytes: game.position_words() * WORD_BYTES,
            engine_bytes: game.engine_words() * WORD_BYTES,
            search_bytes: arena * WORD_BYTES,
            costliest_ply_ms: compiled.costliest_ply() as f64 / WORK_PER_MS,
        }
    }

    /// Why the game does not fit the handheld, unless it does.
    pub fn misfit(&self) -> Option<Misfit> {
        let (left, needed) = (self.search_bytes, self.needed_bytes);
        (left < needed).then_some(Misfit { left, needed })
    }

    /// Whether the handheld marks the game as slow.
    pub fn is_slow(&self) -> bool {
        self.costliest_ply_ms >= SLOW_PLY_MS
    }
}
