//! Learning a game from the screens.

use std::panic::{AssertUnwindSafe, catch_unwind};

use pocketlud_firmware::Screen;
use pocketlud_firmware::hardware::Button;
use rayon::prelude::*;

use crate::{BUNDLED, EVERY_SEAT, FIRST, Fixture, command, keys, over_the_library, pick};

/// The text of each page of the help. Each diagram is among them, and the game is then as it was.
fn read_help(game: &Fixture) -> Vec<String> {
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    if handheld.seen().title == "Pass it on" {
        handheld.press(Button::A);
    }
    if handheld.seen().screen == Screen::Menu {
        handheld.press(Button::B);
    }
    let (before, name) = (handheld.seen().position, &game.entry.name);
    command(handheld, "Rules");
    let mut pages = Vec::new();
    while handheld.seen().screen == Screen::Page {
        pages.push(handheld.seen().text.replace("\n\n", " "));
        handheld.press(Button::A);
    }
    assert!(
        game.guide().diagrams.all(|it| pages.iter().any(|page| page == it.caption)),
        "{name}: {pages:?}"
    );
    assert_eq!(handheld.seen().position, before, "{name}");
    pages
}

#[test]
fn the_help_of_every_bundled_game_runs_from_the_goal_through_diagrams_to_the_rules() {
    BUNDLED.par_iter().for_each(|game| {
        let name = &game.entry.name;
        let pages = read_help(game);
        assert!(
            pages[0].contains("To win")
                || pages[0].contains(": ")
                || pages[0] == game.entry.info.goal,
            "{name}"
        );
        assert!(
            game.guide().diagrams.count() > 0 && pages.contains(&game.entry.info.rules),
            "{name}"
        );
    });
}

#[test]
#[ignore = "needs POCKETLUD_LUDII"]
fn every_library_game_has_a_guide_whose_pages_all_show() {
    let faults = over_the_library(|game| {
        let has_read = catch_unwind(AssertUnwindSafe(|| read_help(&game))).is_ok();
        (!has_read).then_some(game.entry.name)
    });
    assert_eq!(Vec::from_iter(faults.iter().flatten()), [""; 0], "of {}", faults.len());
}

#[test]
fn the_goal_is_read_from_the_end_rules() {
    let line = |end: &str| {
        let text = Fixture::bundled("tic-tac-toe")
            .entry
            .source
            .text()
            .replace("(if (is Line 3) (result Mover Win))", end);
        Fixture::written("mine", &text).guide().goal.to_owned()
    };
    assert_eq!(
        line("(if (is Line 3) (result Mover Loss))"),
        "To win, force the opponent to make a line of 3."
    );
    assert_eq!(
        line("(if (is In (last To) (sites Corners)) (result Mover Win))"),
        "To win, bring a piece to a corner."
    );
    assert_eq!(
        Fixture::bundled("bagh-chal").guide().goal,
        "Goat: leave the opponent without a move.\nTiger: capture 5 enemy pieces, or leave the opponent without a move."
    );
    let unknown = line("(if (= (state at:4) (count Edges)) (result Mover Win))");
    assert!(
        unknown.len() > 10 && Fixture::bundled("tic-tac-toe").entry.info.rules.contains(&unknown),
        "{unknown}"
    );
}

#[test]
fn diagrams_have_the_moves_that_the_engine_allows_and_no_idle_piece() {
    let chess = Fixture::bundled("chess");
    let targets = ["knight", "bishop", "rook", "queen", "king"].map(|noun| {
        let diagram =
            chess.guide().diagrams.find(|it| it.title == format!("Moving the {noun}")).unwrap();
        diagram.targets.count()
    });
    assert_eq!(targets, [8, 13, 14, 27, 8]);
    let tablut = Fixture::bundled("tablut");
    let capture = tablut.guide().diagrams.find(|it| it.title == "Capturing").unwrap();
    assert_eq!((capture.pieces.count(), capture.taken.count()), (3, 1));
}

#[test]
fn a_hint_says_why() {
    let hint = |game: Fixture, moves: &str| {
        let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
        game.choose(handheld, moves);
        command(handheld, "Hint");
        handheld.seen().text
    };
    assert_eq!(hint(Fixture::bundled("tic-tac-toe"), "A1 A2 B1 B2"), "Hint: it wins");
    assert_eq!(hint(Fixture::bundled("tic-tac-toe"), "A1 B2 B1"), "Hint: it stops a threat");
    assert_eq!(hint(Fixture::bundled("chess"), "E2 E4 G8 F6 D1 H5"), "Hint: it captures");
    assert_eq!(
        hint(Fixture::bundled("chess"), "E2 E3 H7 H6 D1 G4 G8 F6"),
        "Hint: it escapes capture"
    );
}

#[test]
fn a_demonstration_has_captions_and_leaves_the_game_as_it_was() {
    let game = Fixture::bundled("connect-four");
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    keys(handheld, "a");
    let (position, flash) = (handheld.seen().position, saves.bytes());
    command(handheld, "New game");
    keys(handheld, "up*3 a! wait:1200");
    assert!(
        handheld.seen().text.starts_with("Yellow: a new piece to "),
        "{}",
        handheld.seen().text
    );
    handheld.settle();
    assert_eq!(handheld.seen().text, "Yellow wins. A line is complete");
    keys(handheld, "a");
    pick(handheld, "Demonstration");
    keys(handheld, "a b");
    assert!(handheld.seen().position == position && saves.bytes() == flash);
}
