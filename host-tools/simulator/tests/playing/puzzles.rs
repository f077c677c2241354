//! Games for one: the keypad, and the solver's hints.

use pocketlud_engine::Piece;
use pocketlud_firmware::Screen;
use pocketlud_simulator::Simulator;

use crate::{FIRST, Fixture, command, keys};

fn digit(game: &Fixture, handheld: &Simulator, label: &str) -> Option<usize> {
    game.on_board(handheld, |position| position.piece(game.site(label)).map(Piece::number))
}

#[test]
fn a_digit_is_chosen_on_a_keypad_and_one_that_clashes_is_refused() {
    let game = Fixture::bundled("sudoku");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 1));
    game.choose(handheld, "A1");
    keys(handheld, "up left a");
    assert_eq!(handheld.seen().text, "That breaks a rule");
    keys(handheld, "left a");
    assert_eq!((digit(&game, handheld, "A1"), &*handheld.seen().text), (Some(9), "Erase this"));
    keys(handheld, "a");
    assert_eq!(digit(&game, handheld, "A1"), None);
}

#[test]
fn hints_point_out_a_wrong_digit_and_then_solve_the_sudoku() {
    let game = Fixture::bundled("sudoku");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 1));
    game.choose(handheld, "A1");
    keys(handheld, "a");
    assert_eq!(digit(&game, handheld, "A1"), Some(5));
    command(handheld, "Hint");
    assert_eq!(handheld.seen().text, "Hint: it is wrong; erase it");
    keys(handheld, "a");
    for _ in game.on_board(handheld, |position| position.occupied_count())..81 {
        command(handheld, "Hint");
        keys(handheld, "a a");
    }
    assert_eq!(handheld.seen().title, "You win!");
}

#[test]
fn hints_solve_peg_solitaire_and_say_when_that_is_too_late() {
    let game = Fixture::bundled("peg-solitaire");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 1));
    for _ in 0..31 {
        command(handheld, "Hint");
        keys(handheld, "a");
    }
    assert_eq!(handheld.seen().title, "You win!");

    let game = Fixture::set_up("peg-solitaire", &[("Marker", "D3 D4 A5")]);
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 1));
    command(handheld, "Hint");
    assert_eq!(
        (handheld.seen().screen, &*handheld.seen().title),
        (Screen::Page, "No solution is left")
    );
}
