//! Positions that are kept apart from any engine.

use pocketlud_engine::{Engine, Error};

/// A position with its history, from which any engine of its game can go on.
#[derive(Clone, Debug, Default)]
pub struct Snapshot {
    /// The [words](pocketlud_engine::Position::words) of the position.
    pub words: Vec<u32>,
    /// Its [history](Engine::history).
    pub history: Vec<u32>,
}

impl Snapshot {
    /// Where `engine` stands.
    pub fn of(engine: &Engine<'_>) -> Self {
        let mut snapshot = Self::default();
        snapshot.update(engine);
        snapshot
    }

    /// The same, in the memory that it has.
    #[inline]
    pub fn update(&mut self, engine: &Engine<'_>) {
        self.words.clear();
        self.words.extend_from_slice(engine.position().words());
        self.history.clear();
        self.history.extend(engine.history());
    }

    /// Takes `engine` there. It needs as much room as the one that this came from, or more.
    #[inline]
    pub fn resume(&self, engine: &mut Engine<'_>) -> Result<(), Error> {
        engine.resume(&self.words, self.history.iter().copied())
    }
}
