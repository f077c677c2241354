//! A game that outgrows its image takes room from the search.

use pocketlud_firmware::Screen;
use pocketlud_simulator::{Config, Simulator};

use crate::{EVERY_SEAT, FIRST, Fixture, command, keys};

/// Any move but the one to the corner loses, so random games end at once.
fn towers(pieces: usize) -> Fixture {
    let text = format!(
        r#"(game "Towers" (players 2)
            (equipment {{(board (square 3)) (piece "Disc" Each)}})
            (rules
                (play (move Add (to (sites Board)) count:{pieces} stack:True))
                (end (if (!= (last To) 0) (result Mover Loss)))))"#
    );
    Fixture::written("towers", &text)
}

#[test]
fn play_goes_on_and_resumes_and_is_undone() {
    let game = towers(1);
    let saves = game.started(FIRST, 3, 1);
    let handheld = &mut game.switch_on(&saves);
    let least = handheld.seen().position.len();
    for _ in 0..50 {
        game.choose(handheld, "A1");
    }
    assert_eq!((handheld.seen().screen, game.events(&saves).len()), (Screen::Board, 100));
    assert!(handheld.seen().position.len() > least + 50);

    let handheld = &mut game.switch_on(&saves);
    command(handheld, "Undo");
    game.choose(handheld, "A1 A1");
    assert_eq!((handheld.seen().screen, game.events(&saves).len()), (Screen::Board, 102));
}

#[test]
fn a_move_that_finds_no_room_is_played_once_there_is() {
    let game = towers(40);
    let saves = game.started(EVERY_SEAT, 1, 1);
    let handheld = &mut game.switch_on(&saves);
    for plies in 1..=20 {
        game.choose(handheld, "A1");
        assert_eq!(game.events(&saves).len(), plies);
    }
}

#[test]
fn when_the_search_has_no_more_to_give_the_player_is_told_and_the_save_stays() {
    let game = towers(40);
    let saves = game.started(EVERY_SEAT, 1, 1);
    let config = Config { saves: saves.clone(), memory_words: 26 << 10, ..Config::default() };
    let handheld = &mut Simulator::new(game.pack.clone(), Config { has_display: false, ..config });
    let mut plies = 0;
    while handheld.seen().screen == Screen::Board {
        game.choose(handheld, "A1");
        plies += 1;
    }
    assert!(handheld.seen().text.contains("run out of room for stacked pieces"));
    keys(handheld, "a");
    assert!(plies > 5 && game.events(&saves).len() >= plies - 1);
}
