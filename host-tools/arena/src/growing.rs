//! An engine on the host, which takes more memory whenever legal play needs it.

use std::ops::{Deref, DerefMut};

use pocketlud_engine::{Capacity, Engine, Error, Game, Move, Room, Turn};

/// How many times the least memory an engine gets, so that a search seldom runs out.
const SPARE_FACTOR: usize = 16;

/// The memory of a [`GrowingEngine`]. Each time that it grows, it moves to the next block.
#[derive(Default)]
pub struct EngineMemory {
    block: Vec<u32>,
    next: Option<Box<Self>>,
}

/// An [`Engine`] whose [`turn`](Self::turn) and [`play`](Self::play) never fail for want of room
/// that a larger one would have. Its positions may grow, and then an agent must be made again.
pub struct GrowingEngine<'a> {
    engine: Engine<'a>,
    room: Room,
    /// The work of the smaller engines before it.
    earlier_work: u64,
    spare: Option<&'a mut Option<Box<EngineMemory>>>,
}

impl<'a> GrowingEngine<'a> {
    /// Sets up the start position.
    pub fn new(game: Game<'a>, memory: &'a mut EngineMemory) -> Result<Self, Error> {
        Self::with_room(game, Room::default(), memory)
    }

    /// The same, with the [`room`](Self::room) that an earlier one came to have.
    pub fn with_room(
        game: Game<'a>,
        room: Room,
        memory: &'a mut EngineMemory,
    ) -> Result<Self, Error> {
        let mut engine = Self::vacant(game, room, memory)?;
        engine.reset().map(|()| engine)
    }

    /// The same without the cost of the start rules: [`resume`](Engine::resume) a position next.
    #[inline]
    pub fn vacant(game: Game<'a>, room: Room, memory: &'a mut EngineMemory) -> Result<Self, Error> {
        let (game, EngineMemory { block, next }) = (game.with_room(room), memory);
        let words = SPARE_FACTOR * game.engine_words();
        if block.len() < words {
            *block = vec![0; words];
        }
        let engine = Engine::reattach(game, &mut block[..words])?;
        Ok(Self { engine, room, earlier_work: 0, spare: Some(next) })
    }

    /// What it has grown to.
    pub fn room(&self) -> Room {
        self.room
    }

    /// [`Engine::work`], which growing does not start again.
    pub fn work(&self) -> u64 {
        self.earlier_work + self.engine.work()
    }

    /// [`Engine::turn`], after which a search has room too.
    pub fn turn(&mut self) -> Result<Turn, Error> {
        while let Some(capacity) = self.engine.running_short()
            && self.grow(capacity)?
        {}
        self.retry(Engine::turn)
    }

    /// [`Engine::play`].
    pub fn play(&mut self, action: Move) -> Result<(), Error> {
        self.retry(|engine| engine.play(action))
    }

    /// Makes `attempt` again with more room for as long as it runs out.
    pub fn retry<T>(
        &mut self,
        mut attempt: impl FnMut(&mut Engine<'a>) -> Result<T, Error>,
    ) -> Result<T, Error> {
        loop {
            match attempt(&mut self.engine) {
                Err(Error::Full(capacity)) if self.grow(capacity)? => {}
                outcome => return outcome,
            }
        }
    }

    /// Takes more of `capacity`, if there can be more, and says whether it did.
    pub fn grow(&mut self, capacity: Capacity) -> Result<bool, Error> {
        let Some(room) = self.engine.more_room(capacity) else { return Ok(false) };
        let memory = self.spare.take().ok_or(Error::MemoryTooSmall)?.get_or_insert_default();
        let mut grown = Self::with_room(*self.engine.game(), room, memory)?;
        grown.engine.resume(self.engine.position().words(), self.engine.history())?;
        *self = Self { earlier_work: self.work(), ..grown };
        Ok(true)
    }
}

impl<'a> Deref for GrowingEngine<'a> {
    type Target = Engine<'a>;

    fn deref(&self) -> &Engine<'a> {
        &self.engine
    }
}

impl DerefMut for GrowingEngine<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.engine
    }
}
