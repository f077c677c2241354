//! Careful play goes far past what random games needed.

use pocketlud_agents::{AgentKind, Budget, Level, Profile};
use pocketlud_arena::{Contestant, EngineMemory, Error, GrowingEngine, Match, Pace, Played, Seeds};
use pocketlud_compiler::Compiled;
use pocketlud_engine::{Capacity, Ending, Engine, Room, Turn};

use crate::described;

/// Any move but the one to site 0 loses, so random games end at once.
fn tightrope(size: usize, moves: &str, goal: &str) -> Compiled {
    let rules = format!(
        "(play {moves}) (end {{ (if (!= (last To) 0) (result Mover Loss)) (if {goal} (result Mover Win)) }})"
    );
    described(2, &format!("(board (square {size}))"), &rules)
}

fn stacking(pieces: usize, goal: usize) -> Compiled {
    let moves = format!("(move Add (to (sites Board)) count:{pieces} stack:True)");
    tightrope(3, &moves, &format!("(>= (size Stack at:0) {goal})"))
}

/// Plays the move to site 0 until the game is over, and gives the plies.
fn walk(engine: &mut GrowingEngine<'_>) -> Result<usize, pocketlud_engine::Error> {
    let mut plies = 0;
    while engine.turn()? != Turn::Over {
        engine.play(*engine.moves().iter().find(|action| action.to() == Some(0)).unwrap())?;
        plies += 1;
    }
    Ok(plies)
}

fn self_play(compiled: &Compiled, contestant: Contestant) -> Result<Played, Error> {
    let (game, pace) = (compiled.game(), Pace::EachMove(Budget::Work(200_000)));
    Match::new(game, Seeds { dice: 1, agents: 1 })
        .play(|_| contestant.enter(&game, Profile::Host, pace), &mut ())
}

#[test]
fn stacks_and_lists_grow_together_and_keep_what_they_hold() {
    let moves = r#"(move Add (to (sites Board)) stack:True
        (then (and (remember Value "Up" (* 1000 (size Stack at:0))) (remember Value "One" 1))))"#;
    let goal = r#"(= (+ (+ (values Remembered "Up")) (+ (values Remembered "One"))) 45150300)"#;
    let (compiled, mut memory) = (tightrope(3, moves, goal), EngineMemory::default());
    let mut engine = GrowingEngine::new(compiled.game(), &mut memory).unwrap();
    assert!(compiled.game().position_words() < 100);
    assert_eq!(walk(&mut engine), Ok(300));
    let owners = engine.position().contents(0).map(|placed| placed.piece.unwrap().number());
    assert!(owners.eq([1, 2].repeat(150)));
}

#[test]
fn a_position_from_before_the_pool_grew_still_repeats() {
    // Each move remembers a value and leaves the board as it was, but for the first and the 100th.
    let moves = "(move Select (from (sites Board)) (then (and (remember Value 1)
        (if (= (size Array (values Remembered)) 99) (remove 8)
            (if (is Empty 8) (add (piece 1) (to 8)))))))";
    let goal = "(and (= (size Array (values Remembered)) 100) (is Repeat Positional))";
    let (compiled, mut memory) = (tightrope(3, moves, goal), EngineMemory::default());
    let mut engine = GrowingEngine::new(compiled.game(), &mut memory).unwrap();
    for _ in 0..100 {
        assert_ne!(engine.turn(), Ok(Turn::Over));
        engine.play(engine.moves()[0]).unwrap();
    }
    assert!(engine.game().position_words() > compiled.game().position_words());
    assert_eq!(engine.turn(), Ok(Turn::Over));
}

#[test]
fn the_history_grows() {
    let moves = "(move Select (from (sites Board)) (then (addScore Mover 1)))";
    let compiled = tightrope(3, moves, "(or (is Repeat Situational) (= (score P2) 30000))");
    let mut memory = EngineMemory::default();
    let mut engine = GrowingEngine::new(compiled.game(), &mut memory).unwrap();
    assert_eq!(walk(&mut engine), Ok(60_000));
    assert_ne!(engine.room(), Room::default());
}

#[test]
fn a_game_whose_moves_add_nothing_is_never_short_of_room() {
    let rules = r#"(start (place Stack "Disc1" 0 count:5))
        (play (move (from (sites Occupied by:All)) (to (sites Board))))
        (end (if (= (size Stack at:8) 5) (result Mover Win)))"#;
    let compiled = described(2, "(board (square 3))", rules);
    let mut memory = vec![0; compiled.game().engine_words()];
    assert_eq!(Engine::new(compiled.game(), &mut memory).unwrap().running_short(), None);
}

#[test]
fn every_level_searches_on_while_the_game_grows() {
    let compiled = stacking(1, 120);
    for level in &Level::ALL[1..3] {
        let played = self_play(&compiled, Contestant::Level(*level)).unwrap();
        assert!(played.moves.len() >= 115, "{level:?} gave up after {}", played.moves.len());
    }
}

#[test]
fn the_device_profile_lists_more_moves_than_random_games_saw() {
    let moves = "(if (< (count Moves) 8) (move Select (from (sites Board)))
        (move Select (from (sites Board)) (to (sites Board))))";
    let compiled = tightrope(9, moves, "(= (count Moves) 12)");
    let mut memory = vec![0; 16 << 10];
    let mut fixed = Engine::new(compiled.game(), &mut memory).unwrap();
    for _ in 0..8 {
        fixed.turn().unwrap();
        fixed.play(fixed.moves()[0]).unwrap();
    }
    assert_eq!(fixed.turn(), Err(pocketlud_engine::Error::Full(Capacity::Moves)));
    let played = self_play(&compiled, Contestant::Level(Level::ALL[2])).unwrap();
    assert!(played.moves.len() > 8 && played.ending.is_some());
}

#[test]
fn the_device_profile_runs_out_of_the_handhelds_memory_and_the_host_goes_on() {
    let compiled = stacking(5, 4000);
    let on_host = self_play(&compiled, Contestant::Agent(AgentKind::AlphaBeta)).unwrap();
    assert_eq!((on_host.moves.len(), on_host.ending), (800, Some(Ending::Rule)));
    let on_device = self_play(&compiled, Contestant::Level(Level::ALL[2])).unwrap_err();
    assert!(on_device.to_string().contains("needs an arena"), "{on_device}");
}
