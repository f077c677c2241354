//! The engine of a player in the device profile: it has the handheld's memory, and no more.

use pocketlud_agents::Shares;
use pocketlud_engine::Error::Full;
use pocketlud_engine::{Capacity, Engine, Move, Room};

use crate::Error;

/// What a handheld keeps of a match from one of its moves to the next.
#[derive(Default)]
pub(crate) struct Handheld {
    room: Room,
    memory: Vec<u32>,
}

impl Handheld {
    /// Lets `choose` pick a move where `referee` stands, given an engine and the words of its arena.
    ///
    /// It fails if the position, listing its moves or playing that one needs more room than the
    /// search can give up.
    pub(crate) fn choose(
        &mut self,
        referee: &Engine<'_>,
        mut choose: impl FnMut(&mut Engine<'_>, usize) -> Result<Move, Error>,
    ) -> Result<Move, Error> {
        let mut chosen = None;
        loop {
            let game = referee.game().with_room(self.room);
            let shares = Shares::of(&game, Shares::DEVICE_WORDS).ok_or(Error::TooLarge)?;
            self.memory.resize(shares.engine, 0);
            let mut engine = Engine::new(game, &mut self.memory)?;
            let resumed = engine.resume(referee.position().words(), referee.history());
            if let Some(room) = engine.running_short().and_then(|short| more_room(&engine, short)) {
                self.room = room;
                continue;
            }
            let failure = match resumed.and_then(|()| engine.turn()) {
                Ok(_) => {
                    let action = chosen.map_or_else(|| choose(&mut engine, shares.arena), Ok)?;
                    chosen = Some(action);
                    let Err(failure) = engine.play(action) else { return Ok(action) };
                    failure
                }
                Err(failure) => failure,
            };
            let Full(capacity) = failure else { return Err(failure.into()) };
            self.room = more_room(&engine, capacity).ok_or(failure)?;
        }
    }
}

fn more_room(engine: &Engine<'_>, capacity: Capacity) -> Option<Room> {
    Shares::more_room(engine, capacity, Shares::DEVICE_WORDS)
}
