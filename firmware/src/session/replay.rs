//! Between saves and moves, away from the screen, for tools that read or write a handheld's games.

use pocketlud_agents::Shares;
use pocketlud_engine::{Engine, Error, Game, Move, Seat};

use super::Session;
use crate::saves::{Event, Setup};

/// A step of a game as an engine has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// A move.
    Move(Move),
    /// A throw, as in [`Event::Roll`].
    Roll(u32),
}

/// Plays `events` as the handheld does in so much `memory`, for as far as they are legal.
///
/// `visit` is shown each move, with the index of its event. When the game needs more room, it is
/// shown them again from the first.
pub fn replay(
    game: Game<'_>,
    setup: &Setup,
    events: &[Event],
    memory: &mut [u32],
    mut visit: impl FnMut(usize, Seat, Move),
) -> Result<(), Error> {
    let played = with_room(game, setup, memory, &mut |session, scratch| {
        events.iter().enumerate().try_for_each(|(index, &event)| {
            session.repeat(event, scratch)?;
            if let (Event::Move { .. }, Some(ply)) = (event, session.trail.latest()) {
                visit(index, ply.seat, ply.action);
            }
            Ok(())
        })
    });
    played.map(drop)
}

/// Fills `events` with what a save would keep of `steps`.
pub fn transcribe(
    game: Game<'_>,
    steps: &[Step],
    memory: &mut [u32],
    events: &mut [Event],
) -> Result<(), Error> {
    with_room(game, &Setup::new("", 0, 0, 1, 0), memory, &mut |session, scratch| {
        steps.iter().zip(&mut *events).try_for_each(|(&step, event)| match step {
            Step::Move(action) => session.commit(action, scratch).map(|made| *event = made),
            Step::Roll(outcome) => {
                *event = Event::Roll { outcome };
                session.repeat(*event, scratch)
            }
        })
    })?
}

/// Plays in a new session, which it is given with its scratch memory.
type Playing<'a> = &'a mut dyn FnMut(&mut Session<'_>, &mut [u32]) -> Result<(), Error>;

/// Has `play` start again for as long as more room would help, and gives how it ended.
fn with_room(
    mut game: Game<'_>,
    setup: &Setup,
    memory: &mut [u32],
    play: Playing<'_>,
) -> Result<Result<(), Error>, Error> {
    let words = memory.len();
    loop {
        let shares = Shares::of(&game, words).ok_or(Error::MemoryTooSmall)?;
        let (for_screens, rest) = memory.split_at_mut(shares.screens);
        let (for_engine, scratch) = rest.split_at_mut(shares.engine);
        let mut session = Session::new(Engine::new(game, for_engine)?, setup.clone(), for_screens)?;
        let outcome = play(&mut session, scratch);
        let room = match outcome {
            Err(Error::Full(capacity)) => Shares::more_room(&session.engine, capacity, words),
            _ => None,
        };
        let Some(room) = room else { return Ok(outcome) };
        game = game.with_room(room);
    }
}
