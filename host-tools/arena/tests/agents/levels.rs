//! The errors of the weak levels.

use pocketlud_agents::{Agent, Level, NoClock};
use pocketlud_engine::Engine;

use crate::{bundled, engine};

fn play(engine: &mut Engine<'_>, moves: &[(usize, usize)]) {
    for &(from, to) in moves {
        engine.turn().unwrap();
        let sites = (Some(from), Some(to));
        let action = engine.moves().iter().find(|action| (action.from(), action.to()) == sites);
        engine.play(*action.unwrap()).unwrap();
    }
}

/// With how many of 60 seeds a level leaves its queen on h5 in this game of chess.
fn lost_queens(level: u8, moves: &[(usize, usize)]) -> usize {
    let (chess, level) = (bundled("chess"), Level::new(level).unwrap());
    let mut engine = engine(&chess);
    play(&mut engine, moves);
    let stays = |&seed: &u64| {
        let mut agent = Agent::at_level(level, &chess.game(), vec![0; 1 << 15], seed).unwrap();
        agent.think(&mut engine, level.budget(), &NoClock).unwrap().from() != Some(39)
    };
    (0..60).filter(stays).count()
}

#[test]
fn level_two_sees_the_last_move_and_sometimes_overlooks_an_older_threat() {
    // 1. e4 a6 2. Qh5 Nf6, and the same with the knight's move first.
    let fresh = [(12, 28), (48, 40), (3, 39), (62, 45)];
    let old = [(12, 28), (62, 45), (3, 39), (48, 40)];
    assert_eq!(lost_queens(2, &fresh), 0);
    assert!((3..30).contains(&lost_queens(2, &old)));
    assert_eq!(lost_queens(3, &old), 0);
}
