//! Joint moves. The engine has a ply for each seat in turn, and a referee one move of them all.
//!
//! In GDL every move is a joint one, but only the seats that have a choice get a ply.

use pocketlud_compiler::Equipment;
use pocketlud_engine::{Concept, Engine, MoveKind, Seat};

/// What one seat does.
#[derive(Clone, Debug, serde::Deserialize)]
#[serde(untagged, expecting = "a seat's choice is a key, an index, or null for one that is out")]
pub enum Choice {
    /// The first move that has this key.
    Key(String),
    /// The move at this place among its [`legal`] ones.
    Index(usize),
}

/// Why a joint move cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// It has another number of choices than the game has seats.
    #[error("`joint` takes a choice for each of the {0} seats")]
    Seats(usize),
    /// The choice of the seat with this number is not legal.
    #[error("seat {0} has no such move")]
    Illegal(usize),
    /// The rules failed.
    #[error("the rules failed")]
    Engine(#[from] pocketlud_engine::Error),
}

/// Whether all seats are to choose. The moves must be listed.
pub fn is_due(engine: &Engine) -> bool {
    let game = engine.game();
    (game.is_logic() || game.concepts().contains(Concept::Simultaneous))
        && engine.moves().first().is_some_and(|&action| game.kind(action) != MoveKind::NextGame)
}

/// The keys of the listed moves.
pub fn keys(engine: &Engine, equipment: &Equipment) -> Vec<String> {
    engine.moves().iter().map(|&action| equipment.move_key(engine.game(), action)).collect()
}

/// The keys of each seat's moves, of which one that is out has none. A joint move must be due.
pub fn legal(
    engine: &mut Engine,
    equipment: &Equipment,
) -> Result<Vec<Vec<String>>, pocketlud_engine::Error> {
    let (game, position) = (*engine.game(), engine.position());
    if let Some(vocabulary) = &equipment.vocabulary {
        let names =
            |seat| vocabulary.legal_moves(position, seat).map(|it| vocabulary.moves[it].clone());
        return Ok(game.seats().map(|seat| names(seat).collect()).collect());
    }
    let root = position.words().to_vec();
    let mut legal = vec![Vec::new(); game.players()];
    for seat in movers(engine, equipment) {
        if engine.position().mover() != seat {
            engine.turn()?;
            engine.explore(engine.moves()[0])?;
        }
        engine.turn()?;
        legal[seat.index()] = keys(engine, equipment);
    }
    engine.restore(&root)?;
    Ok(legal)
}

/// The seats that have a ply in the joint move that is due, in order.
pub fn movers(engine: &Engine, equipment: &Equipment) -> Vec<Seat> {
    let position = engine.position();
    let has_ply = |&seat: &Seat| match &equipment.vocabulary {
        Some(vocabulary) => {
            seat == position.mover() || vocabulary.legal_moves(position, seat).nth(1).is_some()
        }
        None => position.utility(seat).is_none(),
    };
    engine.game().seats().filter(has_ply).collect()
}

/// Goes on to the ply of one of the [`movers`]. It cannot see what those before it chose.
pub fn turn_to(engine: &mut Engine, seat: Seat) -> Result<(), pocketlud_engine::Error> {
    engine.turn()?;
    while engine.position().mover().number() < seat.number() {
        engine.play(engine.moves()[0])?;
        engine.turn()?;
    }
    Ok(())
}

/// Plays the joint move that is due. A choice that is not legal changes nothing.
pub fn play(
    engine: &mut Engine,
    equipment: &Equipment,
    joint: &[Option<Choice>],
) -> Result<(), Error> {
    let legal = legal(engine, equipment)?;
    if joint.len() != legal.len() {
        return Err(Error::Seats(legal.len()));
    }
    let index = |(seat, (choice, keys)): (usize, (&Option<Choice>, &Vec<String>))| {
        let index = match choice {
            _ if keys.is_empty() => Some(0),
            Some(Choice::Key(key)) => keys.iter().position(|own| own == key),
            Some(Choice::Index(index)) => Some(*index).filter(|&index| index < keys.len()),
            None => None,
        };
        index.ok_or(Error::Illegal(seat + 1))
    };
    let indices = joint.iter().zip(&legal).enumerate().map(index).collect::<Result<Vec<_>, _>>()?;
    for seat in movers(engine, equipment) {
        engine.turn()?;
        engine.play(engine.moves()[indices[seat.index()]])?;
    }
    Ok(())
}
