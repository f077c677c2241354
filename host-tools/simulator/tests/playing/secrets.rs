//! No screen shows a secret before the end.

use pocketlud_firmware::Screen;
use pocketlud_firmware::hardware::Button;
use pocketlud_firmware::saves::{Event, Saves};
use pocketlud_simulator::Simulator;

use crate::{EVERY_SEAT, FIRST, Fixture, command, keys};

/// The first player hides something, and the second looks for it with one of two moves on a site.
fn hiding(hides: &str) -> Fixture {
    let text = format!(
        r#"(game "Hiding" (players 2)
             (equipment {{(board (rectangle 1 3)) (piece "Disc" Each) (piece "Star" P1)}})
             (rules
               (start (set Hidden (sites Board) to:P2))
               (play (if (is Mover P1) {hides}
                 (or (move Select (from (sites Board)) (then (set Hidden at:(last To) False to:P2)))
                     (move Select (from (sites Board)) (then (remove (last To)))))))
               (end (if (is Mover P2) (if (is Occupied (last To)) (result P2 Win))))))"#
    );
    Fixture::written("hiding", &text)
}

/// All that the screen shows while its holder replays the turn, previews moves, takes a hint and
/// goes through the review.
fn tour(handheld: &mut Simulator) -> Vec<u8> {
    let mut film = Vec::new();
    handheld.start_filming();
    keys(handheld, "b");
    command(handheld, "Hint");
    keys(handheld, "a down b b");
    command(handheld, "Review");
    keys(handheld, "left y left right right b");
    handheld.write_film(&mut film).unwrap();
    film
}

#[test]
fn whoever_takes_the_device_sees_the_same_wherever_the_secret_is() {
    for hides in [
        "(move Add (to (sites Empty)))",
        r#"(move Add (piece "Star1") (to (sites Empty)) (then (set Value at:(last To) (last To))))"#,
        "(move Select (from (sites Board)) (then (set Var (last To))))",
    ] {
        let game = hiding(hides);
        let films = ["A1", "C1"].map(|label| {
            let handheld = &mut game.switch_on_lit(&game.started(EVERY_SEAT, 1, 0));
            assert_eq!(handheld.seen().text, "Only White may look");
            handheld.press(Button::A);
            game.choose(handheld, label);
            assert_eq!(handheld.seen().text, "Your turn is over");
            handheld.press(Button::A);
            assert_eq!(
                (handheld.seen().screen, &*handheld.seen().title),
                (Screen::Page, "Pass it on")
            );
            handheld.press(Button::A);
            tour(handheld)
        });
        assert!(films[0] == films[1], "{hides}");
    }
}

#[test]
fn a_choice_that_is_made_at_once_with_the_next_does_not_show() {
    let text = r#"(game "Pennies" (players 2) (mode Simultaneous)
        (equipment {(board (rectangle 1 3)) (piece "Disc" Each)})
        (rules
          (play (or {
            (move Select (from (sites Board)) P1 (then (addScore P1 1)))
            (move Add (to (sites Empty)))
            (move Select (from (sites Board)) P2)
            (move Select (from (sites Board)) P2 (then (addScore P2 (count Pieces P1))))}))
          (end (if (is Full) (byScore)))))"#;
    let game = Fixture::written("pennies", text);
    let films = [("A1", "a"), ("C1", "down a")].map(|(label, twin)| {
        let handheld = &mut game.switch_on_lit(&game.started(EVERY_SEAT, 1, 0));
        handheld.press(Button::A);
        game.choose(handheld, label);
        keys(handheld, &format!("{twin} a"));
        assert_eq!(handheld.seen().title, "Pass it on");
        handheld.press(Button::A);
        tour(handheld)
    });
    assert!(films[0] == films[1]);
}

#[test]
fn the_menu_between_two_people_shows_the_secrets_of_neither() {
    let game = Fixture::bundled("briscola");
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    handheld.press(Button::X);
    let rules = game.entry.compiled.game();
    let face_up = game.on_board(handheld, |position| {
        let cards = position.occupied().filter(|&site| site >= rules.board_sites());
        cards.filter(|&site| rules.face_down(position.piece(site).unwrap()).is_none()).count()
    });
    assert_eq!(face_up, 1, "only the card that names the trumps");
}

#[test]
fn the_computer_s_hand_and_the_stock_show_nowhere_until_the_game_is_over() {
    let game = Fixture::bundled("briscola");
    let mut pictures = Vec::new();
    // The last card but one is the computer's first, and this draw gives it another.
    let films = [38, 5].map(|exchanged| {
        let flash = &mut game.started(FIRST, 1, 0);
        let mut saves = Saves::open(flash).unwrap();
        saves.resume(flash, pocketlud_firmware::pack::GameKey::of("briscola")).unwrap();
        for card in 1..40 {
            let outcome = if card == 38 { exchanged } else { card };
            saves.append(flash, Event::Roll { outcome }).unwrap();
        }
        let (handheld, mut film) = (&mut game.switch_on_lit(flash), Vec::new());
        handheld.start_filming();
        command(handheld, "Hint");
        keys(handheld, "b");
        command(handheld, "Review");
        keys(handheld, "left right y b");
        handheld.write_film(&mut film).unwrap();
        command(handheld, "Resign");
        keys(handheld, "a b");
        pictures.push(handheld.picture().bytes());
        film
    });
    assert!(films[0] == films[1] && pictures[0] != pictures[1]);
}
