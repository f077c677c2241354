//! Moves made at once. The engine has a ply for each seat in turn, and the protocol one joint move.

use anyhow::{Context, Result, ensure};
use pocketlud_compiler::Equipment;
use pocketlud_engine::{Concept, Engine, MoveKind, Seat};
use serde::Deserialize;

/// What one seat does.
#[derive(Deserialize)]
#[serde(untagged, expecting = "a seat's choice is a key, an index, or null for one that is out")]
pub enum Choice {
    /// The first move that has this key.
    Key(String),
    Index(usize),
}

/// Whether all seats are to choose. The moves must be listed.
pub fn is_due(engine: &Engine) -> bool {
    let game = engine.game();
    game.concepts().contains(Concept::Simultaneous)
        && engine.moves().first().is_some_and(|&action| game.kind(action) != MoveKind::NextGame)
}

/// The seats that still play, in the order of their plies.
fn choosers(engine: &Engine) -> Vec<Seat> {
    engine.game().seats().filter(|&seat| engine.position().utility(seat).is_none()).collect()
}

/// Those of the listed moves.
pub fn keys(engine: &Engine, equipment: &Equipment) -> Vec<String> {
    engine.moves().iter().map(|&action| equipment.move_key(engine.game(), action)).collect()
}

/// The keys of each seat's moves. No seat's depend on what another chooses.
pub fn legal(engine: &mut Engine, equipment: &Equipment) -> Result<Vec<Vec<String>>> {
    let root = engine.position().words().to_vec();
    let mut legal = vec![Vec::new(); engine.game().players()];
    for seat in choosers(engine) {
        if engine.position().mover() != seat {
            engine.explore(engine.moves()[0])?;
            engine.turn()?;
        }
        legal[seat.index()] = keys(engine, equipment);
    }
    engine.restore(&root)?;
    Ok(legal)
}

/// Goes on to the ply of the seat with this `number`. It cannot see what those before it chose.
pub fn turn_to(engine: &mut Engine, number: usize) -> Result<(), pocketlud_engine::Error> {
    engine.turn()?;
    while engine.position().mover().number() < number {
        engine.play(engine.moves()[0])?;
        engine.turn()?;
    }
    Ok(())
}

/// Checks the `seat` of a `think`.
pub fn thinker(engine: &Engine, number: Option<usize>) -> Result<usize> {
    let number = number.context("all seats move at once here, so `think` needs a `seat`")?;
    ensure!(
        choosers(engine).iter().any(|seat| seat.number() == number),
        "seat {number} has no move"
    );
    Ok(number)
}

pub fn play(engine: &mut Engine, equipment: &Equipment, joint: &[Option<Choice>]) -> Result<()> {
    let players = engine.game().players();
    ensure!(joint.len() == players, "`joint` takes a choice for each of the {players} seats");
    for seat in choosers(engine) {
        engine.turn()?;
        let keys = keys(engine, equipment);
        let index = match &joint[seat.index()] {
            Some(Choice::Key(key)) => keys.iter().position(|own| own == key),
            Some(Choice::Index(index)) => Some(*index).filter(|&index| index < keys.len()),
            None => None,
        };
        let index = index.with_context(|| format!("seat {} has no such move", seat.number()))?;
        engine.play(engine.moves()[index])?;
    }
    Ok(())
}
