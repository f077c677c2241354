//! Pieces that turn.

use crate::harness::{game, play, refusal};

fn turning(start: &str, turns: &str) -> String {
    let moves = format!("(or (move Step Forward (to if:True)) {turns})");
    game(
        1,
        &format!(r#"(board (square 3)) (piece "Disc" P1 {moves})"#),
        &format!(
            r#"(start (place "Disc" {start}))
               (play (forEach Piece (then (set Score P1 (rotation at:(last To))))))
               (end (if False (result P1 Win)))"#
        ),
    )
}

#[test]
fn a_piece_keeps_its_rotation_as_it_moves() {
    let view = play(&turning("0 rotation:1", "(move Pass)"), "0-4");
    assert_eq!((&view.moves[..], view.scores[0]), ("4-8 pass", 1));
}

#[test]
fn a_piece_turns_one_step_either_way() {
    let description = turning("4", "(move Set Rotation)");
    let [left, right] = ["4-4", "4-4#1"].map(|script| play(&description, script));
    assert_eq!((&left.moves[..], left.scores[0]), ("4-4 4-6", 7));
    assert_eq!((&right.moves[..], right.scores[0]), ("4-4 4-8", 1));
}

#[test]
fn a_piece_turns_to_a_named_rotation() {
    let description = turning("4", "(move Set Rotation {2 4} previous:False next:False)");
    assert_eq!(play(&description, "4-4#1").moves, "4-1 4-4");
}

#[test]
fn a_piece_keeps_its_value_and_its_rotation_apart() {
    let raise = "(move Pass (then (set Value at:4 (+ (value Piece at:4) 1))))";
    let description = turning("4 rotation:1 value:3", &format!("(move Set Rotation) {raise}"))
        .replace("(or (move Step", "(or {(move Step")
        .replace(&format!("{raise})"), &format!("{raise}}})"))
        .replace("(rotation at:(last To))", "(+ (* 10 (value Piece at:4)) (rotation at:4))");
    assert_eq!(play(&description, "4-4#1").scores, [32]);
    assert_eq!(play(&description, "pass 4-4").scores, [40]);
}

#[test]
fn stacked_pieces_do_not_turn() {
    let report = refusal(&turning("4 rotation:1", "(move Add (to 0) stack:True)"));
    assert!(report.contains("rotations beside"), "{report}");
}
