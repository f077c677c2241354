//! What the screen says of the state of a game.

use pocketlud_engine::Seat;
use pocketlud_firmware::hardware::Button;

use crate::{EVERY_SEAT, Fixture, keys, rows};

#[test]
fn check_is_announced_and_heard() {
    let chess = Fixture::bundled("chess");
    let handheld = &mut chess.switch_on(&chess.started(EVERY_SEAT, 1, 0));
    chess.choose(handheld, "E2 E4 F7 F6");
    handheld.wait(500);
    let quiet = handheld.listen();
    assert!(!handheld.seen().text.starts_with("Check"));
    chess.choose(handheld, "D1 H5");
    handheld.wait(500);
    assert!(handheld.seen().text.starts_with("Check! ") && !quiet.contains(&handheld.listen()[0]));
}

#[test]
fn what_the_end_rule_counts_is_shown_with_its_target() {
    let tally = |name: &str, seat: usize| {
        let (game, seat) = (Fixture::bundled(name), Seat::new(seat).unwrap());
        let (rules, tally) =
            (game.entry.compiled.game(), game.guide().tallies.nth(seat.index()).unwrap());
        let handheld = game.switch_on(&game.started(EVERY_SEAT, 1, 0));
        game.on_board(&handheld, |at| {
            (tally.measure.of(&rules, at, seat), tally.target, tally.distance(&rules, at, seat))
        })
    };
    assert_eq!(tally("bagh-chal", 2), (Some(0), 5, None));
    assert_eq!(tally("backgammon", 2), (Some(0), 15, Some(167)));
    assert_eq!(tally("kalah", 1), (Some(0), 25, None));
    assert_eq!(tally("hex", 1), (None, 0, None));
    // No one track tells how far these have to go.
    assert_eq!([tally("yut", 1), tally("pachisi", 1)], [(Some(0), 4, None); 2]);
    assert_eq!(Fixture::bundled("senet").guide().throws, [5, 1, 2, 3, 4]);
    assert!(Fixture::bundled("backgammon").guide().doubles_twice);
}

#[test]
fn approach_and_withdrawal_have_their_own_labels() {
    let game = Fixture::bundled("fanorona");
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    game.choose(handheld, "D3 E3");
    let mut labels = rows(handheld);
    labels.sort();
    assert_eq!(labels, ["Move, takes 1 ahead", "Move, takes 1 behind"]);
}

#[test]
fn the_reason_for_the_end_is_the_one_that_held() {
    let reason = |game: &Fixture| {
        let handheld = &mut game.switch_on(&game.started(0, 1, 3));
        handheld.press(Button::B);
        handheld.seen().text
    };
    assert_eq!(reason(&Fixture::bundled("backgammon")), "All pieces are borne off");
    let end = "(if (or (no Moves Next) (= (count Moves) 3)) (result Mover Draw))";
    let text = Fixture::bundled("tic-tac-toe")
        .entry
        .source
        .text()
        .replace("(if (is Full) (result Mover Draw))", end);
    assert_eq!(reason(&Fixture::written("short", &text)), "The limit on moves is reached");
}

#[test]
fn territory_is_marked_at_the_end_of_go() {
    let go = Fixture::set_up("go-9x9", &[("Marker1", "A2 B1"), ("Marker2", "E5")]);
    let handheld = &mut go.switch_on(&go.started(EVERY_SEAT, 1, 0));
    keys(handheld, "click:230:230 a click:230:230 a b");
    let marked =
        Vec::from_iter((0..81).filter(|&site| handheld.seen().marks[site] != Default::default()));
    assert_eq!((&*handheld.seen().text, marked), ("The count is 8 to 3", vec![go.site("A1")]));
}
