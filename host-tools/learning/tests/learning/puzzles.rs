//! Puzzles, against a search that takes no short cut.

use pocketlud_engine::{Engine, Move, Seat};
use pocketlud_learning::Error;
use pocketlud_learning::puzzles::mine;

use crate::bundled;

/// Whether `seat` wins after `action`, with so many more `moves` of its own.
fn wins(engine: &mut Engine<'_>, action: Move, seat: Seat, moves: usize) -> bool {
    let before = engine.position().words().to_vec();
    engine.explore(action).unwrap();
    let is_own = engine.position().mover() == seat;
    let outcome = match engine.position().utility(seat) {
        Some(utility) => utility > 0,
        None if is_own && moves == 0 => false,
        None => {
            engine.turn().unwrap();
            let (actions, moves) = (engine.moves().to_vec(), moves - usize::from(is_own));
            let wins = actions.iter().filter(|&&action| wins(engine, action, seat, moves)).count();
            if is_own { wins > 0 } else { wins == actions.len() }
        }
    };
    engine.restore(&before).unwrap();
    outcome
}

#[test]
fn just_the_solution_wins_in_time() {
    for name in ["tic-tac-toe", "kalah", "connect-four"] {
        let entry = bundled(name);
        let puzzles = mine(entry.compiled.game(), 8, 400_000_000, 1, &|_| {}).unwrap();
        assert!(puzzles.len() == 8 && puzzles.is_sorted_by_key(|it| it.grade), "{name}");
        assert!(puzzles.iter().any(|it| it.moves > 1), "{name}");
        let memory = &mut entry.compiled.engine_memory();
        for puzzle in puzzles.iter().filter(|it| it.moves <= 3) {
            let mut engine = Engine::new(entry.compiled.game(), memory).unwrap();
            puzzle.game.iter().for_each(|&action| engine.play(action).unwrap());
            engine.turn().unwrap();
            let (seat, mut winning) = (engine.position().mover(), engine.moves().to_vec());
            winning.retain(|&action| wins(&mut engine, action, seat, puzzle.moves - 1));
            assert_eq!(winning, [puzzle.solution], "{name}");
        }
    }
}

#[test]
fn a_game_with_dice_has_none() {
    let mined = mine(bundled("senet").compiled.game(), 1, 1, 1, &|_| {});
    assert!(matches!(mined, Err(Error::HasDice)));
}
