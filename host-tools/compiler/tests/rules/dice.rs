//! Rolling and using dice.

use crate::harness::{game, play, refusal};

/// Each player has a pawn at the start of a row, and two dice.
fn race(moves: &str) -> String {
    game(
        2,
        r#"(board (rectangle 2 30)) (dice num:2) (piece "Pawn" Each)"#,
        &format!(
            r#"(start {{(place "Pawn1" 0) (place "Pawn2" 30)}})
               (play {moves})
               (end (if (is Occupied 29) (result P1 Win)))"#
        ),
    )
}

#[test]
fn the_dice_are_rolled_before_the_moves_are_listed() {
    let race = race("(do (roll) next:(forEach Piece (move (from) (to (+ (from) (count Pips))))))");
    assert_eq!(play(&race, "").moves, "roll");
    assert_eq!(play(&race, "[3,4]").moves, "0-7");
    assert_eq!(play(&race, "[3,4] 0-7").board, "7:Pawn1 30:Pawn2");
}

#[test]
fn a_roll_cannot_follow_a_move() {
    assert!(refusal(&race("(move Pass (then (roll)))")).contains("a roll after a move"));
}
