//! Playing a save again away from the screen, for tools that read a handheld's flash.

use pocketlud_agents::Shares;
use pocketlud_engine::{Engine, Error, Game, Move, Seat};

use super::Session;
use crate::saves::{Event, Setup};

/// Plays `events` as the handheld does in so much `memory`, for as far as they are legal.
///
/// `visit` is shown each move, with the index of its event. When the game needs more room, it is
/// shown them again from the first.
pub fn replay(
    mut game: Game<'_>,
    setup: &Setup,
    events: &[Event],
    memory: &mut [u32],
    mut visit: impl FnMut(usize, Seat, Move),
) -> Result<(), Error> {
    let words = memory.len();
    loop {
        let shares = Shares::of(&game, words).ok_or(Error::MemoryTooSmall)?;
        let (for_screens, rest) = memory.split_at_mut(shares.screens);
        let (for_engine, scratch) = rest.split_at_mut(shares.engine);
        let mut session = Session::new(Engine::new(game, for_engine)?, setup.clone(), for_screens)?;
        let outcome = events.iter().enumerate().try_for_each(|(index, &event)| {
            session.repeat(event, scratch)?;
            if let (Event::Move { .. }, Some(ply)) = (event, session.trail.latest()) {
                visit(index, ply.seat, ply.action);
            }
            Ok(())
        });
        let room = match outcome {
            Err(Error::Full(capacity)) => Shares::more_room(&session.engine, capacity, words),
            _ => None,
        };
        let Some(room) = room else { return Ok(()) };
        game = game.with_room(room);
    }
}
