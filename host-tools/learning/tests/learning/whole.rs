//! Games that are solved whole.

use pocketlud_agents::{Agent, AgentKind, Budget, Level, NoClock};
use pocketlud_engine::{Engine, Seat, Turn};
use pocketlud_learning::{Error, Findings};

use crate::{altered, bundled, solved};

#[test]
fn small_games_have_their_known_results() {
    let results =
        [("tic-tac-toe", 0), ("mu-torere", 0), ("pong-hau-ki", 0), ("three-mens-morris", 1)];
    for (name, known) in results {
        let solution = solved(&bundled(name), None).unwrap();
        assert!(
            matches!(solution.findings, Findings::Whole { result, .. } if result == known),
            "{name}"
        );
        assert!(solution.checked >= solution.positions, "{name}");
        // Of its 5,478 positions, 958 end the game.
        assert!(name != "tic-tac-toe" || solution.positions == 5478 - 958);
    }
}

#[test]
fn a_count_of_moves_that_changes_results_is_noticed() {
    let short = altered("mu-torere", "\"draw-after-quiet\" 100", "\"draw-after-quiet\" 12");
    assert!(matches!(solved(&short, None), Err(Error::Contradicted)));
}

/// The worst that can happen to `agent` in `seat`, whatever the other does.
fn worst(engine: &mut Engine, agent: &mut Agent<Vec<u32>>, seat: Seat) -> i32 {
    let moves = match engine.turn().unwrap() {
        Turn::Seat(mover) if mover == seat => {
            vec![agent.think(engine, Budget::Work(4000), &NoClock).unwrap()]
        }
        Turn::Seat(_) => engine.moves().to_vec(),
        _ => return engine.position().utility(seat).unwrap(),
    };
    let words = engine.position().words().to_vec();
    let outcome = |action| {
        engine.restore(&words).unwrap();
        engine.explore(action).unwrap();
        worst(engine, agent, seat)
    };
    moves.into_iter().map(outcome).min().unwrap()
}

#[test]
fn a_hurried_portfolio_never_loses_with_the_table_and_the_low_levels_ignore_it() {
    let entry = bundled("tic-tac-toe");
    let learnt = solved(&entry, None).unwrap().learnt.to_bytes();
    let (game, mut memory) =
        (entry.compiled.game().with_learnt(&learnt), entry.compiled.engine_memory());
    let mut as_second = |agent: Result<Agent<_>, _>| {
        worst(
            &mut Engine::new(game, &mut memory).unwrap(),
            &mut agent.unwrap(),
            Seat::new(2).unwrap(),
        )
    };
    let arena = || vec![0; 1 << 14];
    assert_eq!(as_second(Agent::new(AgentKind::Portfolio, &game, arena(), 1)), 0);
    assert!(as_second(Agent::at_level(Level::ALL[0], &game, arena(), 1)) < 0);
}
