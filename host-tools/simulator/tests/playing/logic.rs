//! Games in GDL, with a board and without.

use pocketlud_catalog::{Catalog, Source};
use pocketlud_firmware::hardware::Button;

use crate::every_move::enter_every_move;
use crate::mashing::mash;
use crate::{EVERY_SEAT, FIRST, Fixture, command, keys, pick, rows};

const NOUGHTS: &str = include_str!("../../../tests/samples/noughts.kif");
const SHARES: &str = include_str!("../../../tests/samples/shares.kif");

fn sheet(text: &str) -> Fixture {
    Fixture::new(
        Catalog::default().build(Source::new("game.kif", text), &Default::default()).unwrap(),
    )
}

#[test]
fn every_move_on_a_grid_is_entered_with_the_cursor() {
    let game = sheet(NOUGHTS);
    assert!(matches!(enter_every_move(&game, 8), Ok([(24..), 0])));
    mash(&game, 60, 0);
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    command(handheld, "Facts");
    assert_eq!(handheld.seen().title, "Facts");
}

#[test]
fn without_a_grid_moves_are_picked_by_name_and_the_end_gives_the_goals() {
    let game = sheet(SHARES);
    mash(&game, 60, 0);
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    for row in ["ask large", "ask small", "ask large", "ask large"] {
        while handheld.seen().title != "Which move?" {
            handheld.press(Button::A);
        }
        assert_eq!(rows(handheld), ["ask large", "ask small"]);
        pick(handheld, row);
    }
    assert_eq!(handheld.seen().title, "Ann wins");
    keys(handheld, "b");
    assert_eq!(handheld.seen().text, "Goals: 40 20");
}

#[test]
fn the_second_to_choose_sees_nothing_of_the_first_choice() {
    let game = sheet(SHARES);
    let films = ["ask large", "ask small"].map(|row| {
        let (handheld, mut film) =
            (&mut game.switch_on_lit(&game.started(EVERY_SEAT, 1, 0)), Vec::new());
        handheld.press(Button::A);
        pick(handheld, row);
        handheld.start_filming();
        keys(handheld, "a a down b b");
        handheld.write_film(&mut film).unwrap();
        film
    });
    assert!(films[0] == films[1]);
}
