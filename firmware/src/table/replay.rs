//! Playing a save again away from the screen, for tools that read a handheld's flash.

use pocketlud_agents::Shares;
use pocketlud_engine::{Engine, Error, Game, Move, Position, Seat};

use super::Table;
use crate::saves::{Event, Setup};

/// Plays `events` as the handheld does in so much `memory`, and gives how many it could.
///
/// `visit` is shown the index of each, the move if it is one, and the position after it. When the
/// game needs more room, it is shown them again from the first.
pub fn replay(
    mut game: Game<'_>,
    setup: &Setup,
    events: &[Event],
    memory: &mut [u32],
    mut visit: impl FnMut(usize, Option<(Seat, Move)>, Position<'_>),
) -> Result<usize, Error> {
    let words = memory.len();
    loop {
        let shares = Shares::of(&game, words).ok_or(Error::MemoryTooSmall)?;
        let (for_screens, rest) = memory.split_at_mut(shares.screens);
        let (for_engine, scratch) = rest.split_at_mut(shares.engine);
        let mut table = Table::new(Engine::new(game, for_engine)?, setup.clone(), for_screens)?;
        let outcome = events.iter().enumerate().try_for_each(|(index, &event)| {
            table.repeat(event, scratch)?;
            let ply = table.trail.latest().filter(|_| matches!(event, Event::Move { .. }));
            visit(index, ply.map(|ply| (ply.seat, ply.action)), table.engine.position());
            Ok(())
        });
        let room = match outcome {
            Err(Error::Full(capacity)) => Shares::more_room(&table.engine, capacity, words),
            _ => None,
        };
        let Some(room) = room else { return Ok(table.events() as usize) };
        game = game.with_room(room);
    }
}
