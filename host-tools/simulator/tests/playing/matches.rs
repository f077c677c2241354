//! A match of several games.

use pocketlud_engine::Seat;

use crate::{EVERY_SEAT, Fixture, keys};

const BEST_OF_THREE: &str = r#"(match "Best of Three" (games (subgame "tic-tac-toe"))
    (end (forEach Player if:(>= (matchScore Player) 2) (result Player Win))))"#;

#[test]
fn each_game_ends_with_its_winner_and_the_match_outlasts_the_power() {
    let game = Fixture::written("best-of-three.lud", BEST_OF_THREE);
    let goal = game.guide().goal;
    assert!(goal.contains("until a side has 2 points") && goal.contains("To win"), "{goal}");
    let saves = game.started(EVERY_SEAT, 1, 0);
    for won in 0..2 {
        let handheld = &mut game.switch_on(&saves);
        let now =
            game.on_board(handheld, |it| (it.match_score(Seat::FIRST), it.occupied().count()));
        assert_eq!(now, (Some(won), 0));
        game.choose(handheld, "A1 B1 A2 B2 A3");
        assert_eq!(handheld.seen().title, "Game to Blue");
        keys(handheld, "a");
    }
    assert_eq!(game.switch_on(&saves).seen().title, "Blue wins");
}
