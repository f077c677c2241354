//! Descriptions that are matches of several games.

use pocketlud_agents::{Budget, NoClock};
use pocketlud_engine::{Seat, WIN};

use crate::{SEARCHES, agent, engine, play_to, written};

#[test]
fn a_search_ends_with_the_present_game_and_the_match_goes_on() {
    let compiled = written(
        r#"(match "Long" (games (subgame "tic-tac-toe"))
             (end (forEach Player if:(>= (matchScore Player) 9) (result Player Win))))"#,
    );
    for kind in SEARCHES {
        let mut engine = engine(&compiled);
        play_to(&mut engine, &[0, 3, 1, 4]);
        let mut agent = agent(kind, &engine, 1);
        let action = agent.think(&mut engine, Budget::Work(50_000), &NoClock).unwrap();
        assert_eq!(action.to(), Some(2), "{kind}");
        assert!(agent.value() > Some(WIN * 9 / 10), "{kind}: {:?}", agent.value());
        engine.play(action).unwrap();
        engine.turn().unwrap();
        engine.play(engine.moves()[0]).unwrap();
        let position = engine.position();
        assert_eq!((position.ending(), position.match_score(Seat::FIRST)), (None, Some(1)));
    }
}
