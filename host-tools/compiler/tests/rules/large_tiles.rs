//! Tiles that cover several sites.

use crate::harness::{game, play, refusal};

const NEVER: &str = "(end (if False (result P1 Win)))";
const BEND: &str = r#"(board (square 3)) (tile "Bend" P1 {F R F})"#;
const LAID: &str = r#"(start (place "Bend" 0 state:0))"#;

/// The score that `number` gives beside a bend on the sites 0, 3 and 4.
fn number(number: &str) -> i32 {
    let rules = format!("{LAID} (play (move Pass (then (set Score P1 {number})))) {NEVER}");
    play(&game(1, BEND, &rules), "pass").scores[0]
}

#[test]
fn a_tile_is_laid_wherever_all_its_sites_are_empty() {
    let equipment = r#"(board (rectangle 2 3)) (tile "Bar" P1 {F})"#;
    let upright = format!("(play (move Add (piece 1 state:0) (to (sites Empty)))) {NEVER}");
    assert_eq!(play(&game(1, equipment, &upright), "1-1").moves, "0-0 2-2");
    let any_way = game(1, equipment, &format!("(play (move Add (to (sites Empty)))) {NEVER}"));
    let view = play(&any_way, "0-0#1");
    assert_eq!((&view.board[..], &view.moves[..]), ("0:Bar/1", "2-2 3-3 4-4 5-5"));
}

#[test]
fn a_second_walk_gives_four_more_orientations() {
    let equipment = r#"(board (rectangle 2 3)) (tile "Bar" P1 {{F R F} {F F}})"#;
    let rules = format!("(play (move Add (to (sites Empty)))) {NEVER}");
    assert_eq!(play(&game(1, equipment, &rules), "2-2#1").board, "2:Bar/7");
}

#[test]
fn a_tile_may_move_over_its_own_sites_but_not_stay() {
    let moving = |to: &str| {
        let rules = format!(
            r#"(start (place "Bar" 0 state:1)) (play (move (from (sites Board)) (to {to}))) {NEVER}"#
        );
        game(1, r#"(board (square 2)) (tile "Bar" P1 {F})"#, &rules)
    };
    assert_eq!(play(&moving("(sites Empty)"), "").moves, "0-1 0-2 0-3");
    let view = play(&moving("(sites Empty)"), "0-1#1");
    assert_eq!((&view.board[..], &view.moves[..]), ("1:Bar/3", "1-0 1-2 1-3"));
    assert_eq!(play(&moving("(sites {0 1})"), "").moves, "0-1");
}

#[test]
fn a_covered_site_is_not_empty_and_holds_no_piece() {
    assert_eq!(number("(count Sites in:(sites Empty))"), 6);
    assert_eq!(number("(+ {(what at:3) (who at:3) (state at:3) (if (is Occupied 3) 1 0)})"), 0);
    assert_eq!(number("(count Pieces All)"), 1);
    assert_eq!(number("(count Sites in:(sites Occupied by:P1))"), 1);
    assert_eq!(number(r#"(count Sites in:(sites Occupied by:P1 container:"Board"))"#), 3);
    assert_eq!(number("(+ (array (sites LargePiece at:0)))"), 7);
}

#[test]
fn a_tile_is_removed_whole_by_its_first_site() {
    let rules = format!(
        "{LAID} (play (or (move Remove (sites Board)) (move Add (to (sites Empty))))) {NEVER}"
    );
    let description = game(1, BEND, &rules);
    assert!(!play(&description, "").moves.contains("3-3"));
    let view = play(&description, "0-0");
    assert!(view.board.is_empty() && view.moves.contains("3-3"), "{view:?}");
}

#[test]
fn what_would_break_a_tile_up_is_refused() {
    for (moves, reason) in [
        ("(move Step (from 0) (to if:True))", "may meet a large tile"),
        ("(move Add (to (sites Empty) if:(> (to) 2)))", "where a large tile goes"),
        ("(move Add (to (sites Empty)) (then (moveAgain)))", "which Ludii drops"),
        ("(move Add (to (sites Empty)) stack:True)", "among stacks"),
    ] {
        let report = refusal(&game(1, BEND, &format!("{LAID} (play {moves}) {NEVER}")));
        assert!(report.contains(reason), "{report}");
    }
}

#[test]
fn a_small_piece_steps_round_a_tile() {
    let equipment = format!(r#"{BEND} (piece "Disc" P1 (move Step (to if:(is Empty (to)))))"#);
    let rules = format!(
        r#"(start {{(place "Bend" 0) (place "Disc" 1)}}) (play (forEach Piece "Disc")) {NEVER}"#
    );
    assert_eq!(play(&game(1, &equipment, &rules), "").moves, "1-2 1-5");
}
