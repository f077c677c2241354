//! Entering a move: the cursor, prompts, menus and the mouse.

use embedded_graphics::prelude::Point;
use pocketlud_firmware::hardware::{Button, Pointer};
use pocketlud_firmware::scene::{Scene, UNITS_PER_PIXEL};
use pocketlud_firmware::{Marks, Screen};

use crate::walker::Walker;
use crate::{EVERY_SEAT, FIRST, Fixture, SECOND, command, keys, pick, rows};

#[test]
fn right_of_a7_is_d7_in_morris() {
    let game = Fixture::bundled("nine-mens-morris");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    assert!(Walker::default().walk(handheld, Some(game.site("A7"))));
    handheld.press(Button::Right);
    assert_eq!(handheld.seen().cursor, Some(game.site("D7")));
}

#[test]
fn a_compulsory_capture_says_so_and_marks_the_capturers() {
    let game =
        Fixture::set_up("english-draughts", &[("Counter1", "A1 C3 E3"), ("Counter2", "D4 H8")]);
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    assert_eq!(game.marked(handheld, Marks::LEGAL), "C3 E3");
    game.choose(handheld, "A1");
    assert_eq!(handheld.seen().text, "A capture is compulsory");
    assert_eq!(game.marked(handheld, Marks::HELD), "");
}

#[test]
fn a_piece_that_is_only_blocked_does_not_blame_a_capture() {
    let game = Fixture::bundled("english-draughts");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    game.choose(handheld, "A1");
    assert_eq!(handheld.seen().text, "This piece cannot move");
}

#[test]
fn a_picked_up_piece_marks_its_targets_and_can_be_put_back() {
    let game = Fixture::bundled("chess");
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    game.choose(handheld, "G1");
    assert_eq!(
        [Marks::HELD, Marks::LEGAL].map(|marks| game.marked(handheld, marks)),
        ["G1", "F3 H3"]
    );
    handheld.press(Button::B);
    assert_eq!(
        (game.marked(handheld, Marks::HELD), handheld.seen().cursor),
        (String::new(), Some(game.site("G1")))
    );
}

#[test]
fn two_captures_with_the_same_ends_can_both_be_entered_and_resumed() {
    // The king on 4 takes by 27 and 38, or by 31 and 42, and ends on 15.
    let game = Fixture::set_up(
        "international-draughts",
        &[("DoubleCounter1", "H10"), ("Counter2", "F8 I7 D4 C3")],
    );
    for (path, survivor) in [("C5 E3 J8", "C3"), ("B4 D2 J8", "D4")] {
        let saves = game.started(EVERY_SEAT, 1, 0);
        game.choose(&mut game.switch_on(&saves), &format!("H10 {path}"));
        let left =
            game.on_board(&game.switch_on(&saves), |position| Vec::from_iter(position.occupied()));
        assert_eq!(left, [game.site(survivor), game.site("J8")]);
    }
}

#[test]
fn a_round_trip_is_entered_step_by_step_with_a_prompt() {
    let game = Fixture::set_up(
        "international-draughts",
        &[("DoubleCounter1", "D10"), ("Counter2", "C9 E9 C7 E7")],
    );
    let handheld = &mut game.switch_on(&game.started(FIRST, 1, 0));
    game.choose(handheld, "D10 B8");
    assert_eq!(
        (handheld.seen().text.as_str(), game.marked(handheld, Marks::HELD).as_str()),
        ("Go on. Where to?", "B8")
    );
    game.choose(handheld, "D6 F8 D10");
    assert_eq!(handheld.seen().title, "You win!");
}

#[test]
fn a_promotion_comes_as_a_menu_and_survives_a_power_cut() {
    let game = Fixture::set_up(
        "chess",
        &[("King1", "A1"), ("Pawn1", "B7"), ("King2", "H6"), ("Pawn2", "H5")],
    );
    for name in ["Queen", "Rook", "Bishop", "Knight"] {
        let saves = game.started(EVERY_SEAT, 1, 0);
        let handheld = &mut game.switch_on(&saves);
        game.choose(handheld, "B7 B8");
        assert_eq!(rows(handheld).len(), 4);
        pick(handheld, name);
        let piece = game
            .on_board(&game.switch_on(&saves), |position| position.piece(game.site("B8")).unwrap());
        assert_eq!(game.entry.compiled.equipment().pieces[piece.number()].base_name, name);
    }
}

#[test]
fn passes_swaps_and_votes_come_as_a_menu() {
    let game = Fixture::written(
        "assembly",
        r#"(game "Assembly" (players 2) (equipment {(board (square 3)) (piece "Disc" Each)})
            (rules
                (play (or {(move Add (to (sites Empty))) (move Pass) (move Swap Players P1 P2) (move Vote "Stop")}))
                (end (if (is Line 3) (result Mover Win)))))"#,
    );
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    keys(handheld, "down*2 a");
    assert_eq!(rows(handheld), ["Pass", "Swap sides", "Vote: Stop"]);
    pick(handheld, "Pass");
    assert_eq!(game.on_board(handheld, |position| position.mover().number()), 2);
}

#[test]
fn dice_are_asked_about_only_when_it_matters_which_is_used() {
    let game = Fixture::written(
        "home-run",
        r#"(game "Home Run" (players 2)
            (equipment {(board (square 2)) (dice num:2) (piece "Disc" Each)})
            (rules
                (start {(place "Disc1" {0 1}) (place "Disc2" {2 3})})
                (play (do (if (!= (prev) (mover)) (roll))
                    next:(forEach Die (forEach Piece (move Remove (from))) (then (moveAgain)))))
                (end (if (no Pieces Mover) (result Mover Win)))))"#,
    );
    let mut doubles = 0;
    for seed in 0..24 {
        let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, seed));
        let dice = game.on_board(handheld, |position| Vec::from_iter(position.unused_dice()));
        handheld.press(Button::A);
        if dice[0] == dice[1] {
            doubles += 1;
        } else {
            assert_eq!(
                rows(handheld),
                Vec::from_iter(dice.iter().map(|die| format!("Take off, uses the {die}")))
            );
            handheld.press(Button::A);
        }
        assert_eq!(handheld.seen().screen, Screen::Board);
        assert_eq!(
            game.on_board(handheld, |position| Vec::from_iter(position.unused_dice())),
            [0, dice[1]]
        );
    }
    assert!((1..24).contains(&doubles));
}

#[test]
fn a_hint_points_at_the_winning_move_and_plays_nothing() {
    let game = Fixture::set_up("chess", &[("King1", "G6"), ("Rook1", "A1"), ("King2", "G8")]);
    let saves = game.started(FIRST, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    command(handheld, "Hint");
    assert_eq!((handheld.seen().cursor, game.events(&saves).len()), (Some(game.site("A8")), 0));
    handheld.press(Button::A);
    assert_eq!(handheld.seen().title, "You win!");
}

#[test]
fn the_board_faces_the_second_player_too() {
    let game = Fixture::bundled("breakthrough");
    let handheld = &mut game.switch_on(&game.started(SECOND, 1, 0));
    assert!(Walker::default().walk(handheld, Some(game.site("D7"))));
    keys(handheld, "down right");
    assert_eq!(handheld.seen().cursor, Some(game.site("C8")));
}

#[test]
fn a_mouse_plays_a_move() {
    let game = Fixture::bundled("chess");
    let scene = Scene::read(game.entry.compiled.game().scene()).unwrap();
    let pixel =
        |label| -> Point { scene.site(game.site(label)).unwrap().0.point() / UNITS_PER_PIXEL };
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    // The second click changes the piece.
    for label in ["B1", "E2", "E4"] {
        handheld.point(Pointer::Click(pixel(label)));
    }
    assert_eq!(game.marked(handheld, Marks::VISITED), "E2 E4");
}

#[test]
fn a_large_board_scrolls_to_its_far_corners() {
    let game = Fixture::written(
        "field",
        r#"(game "Field" (players 2) (equipment {(board (square 30)) (piece "Disc" Each)})
            (rules (play (move Add (to (sites Empty)))) (end (if (is Line 5) (result Mover Win)))))"#,
    );
    let handheld = &mut game.switch_on_lit(&game.started(EVERY_SEAT, 1, 0));
    for corner in ["up*30 left*30", "down*30 right*30"] {
        keys(handheld, corner);
        let picture = handheld.picture();
        let board = &picture.pixels()[20 * 240..220 * 240];
        let cursor = board
            .iter()
            .filter(|&&pixel| pixel == embedded_graphics::pixelcolor::Rgb565::new(31, 51, 7));
        assert!(cursor.count() > 60, "the cursor is out of sight after {corner}");
    }
    handheld.press(Button::X);
    assert!(rows(handheld).contains(&"Whole board".into()));
}

#[test]
fn a_mate_is_called_one() {
    let game = Fixture::bundled("chess");
    let handheld = &mut game.switch_on(&game.started(EVERY_SEAT, 1, 0));
    game.choose(handheld, "F2 F3 E7 E5 G2 G4 D8 H4");
    assert_eq!(handheld.seen().title, "Black wins");
    handheld.press(Button::B);
    assert_eq!(handheld.seen().text, "Checkmate");
}
