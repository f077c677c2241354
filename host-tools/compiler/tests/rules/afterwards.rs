//! Rules that look at the position after a move.

use crate::harness::{game, play};

#[test]
fn a_threat_is_seen_after_a_move_that_grants_another() {
    let description = game(
        2,
        r#"(board (rectangle 1 6)) (piece "King" Each (move Step (to if:True)))"#,
        r#"(start {(place "King1" 0) (place "King2" 4)})
           (play (do (forEach Piece (then (if (is Mover P2) (moveAgain))))
                     ifAfterwards:(not (is Threatened (id "King" Mover) (forEach Piece Next)))))
           (end (if (is Full) (result Mover Draw)))"#,
    );
    assert_eq!(play(&description, "0-1").moves, "4-3 4-5");
    assert_eq!(play(&description.replace("King2\" 4", "King2\" 3"), "0-1").moves, "3-4");
}

#[test]
fn only_the_first_ply_of_a_turn_leaves_a_position_that_may_not_come_back() {
    let description = game(
        1,
        r#"(board (rectangle 1 5)) (piece "King" P1 (move Step (to if:True)))"#,
        r#"(meta (no Repeat)) (start (place "King" 0)) (play (forEach Piece))
           (end (if (is Full) (result Mover Win)))"#,
    );
    assert_eq!(play(&description, "0-1 1-2").moves, "2-3");
    assert_eq!(play(&description, "0-1 1-2 2-3").moves, "3-2 3-4");
}

#[test]
fn effects_that_no_move_follows_are_not_done() {
    let description = game(
        1,
        r#"(board (rectangle 1 2)) (piece "Disc" P1)"#,
        r#"(play (or (move Add (to (sites Empty))) (do (remove 0) next:(or {}))))
           (end (if (is Full) (result Mover Win)))"#,
    );
    assert_eq!(play(&description, "0-0").moves, "1-1");
}
