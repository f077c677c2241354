//! Choosing the turn that takes the most.

use crate::harness::{game, play};

const HOP: &str = "(between if:(is Enemy (who at:(between))) (apply (remove (between))))
    (to if:(is Empty (to)))";

/// On one row, the disc on 0 can take two pieces of value 1, and that on 8 one of value 3.
fn row(play: impl Fn(&str) -> String) -> String {
    let goes_on = format!("(then (if (can Move (hop (from (last To)) {HOP})) (moveAgain)))");
    let hops = format!("(forEach Piece (move Hop {HOP} {goes_on}))");
    let is_going_on = "(is Mover Prev)";
    let play =
        format!("(if {is_going_on} (move Hop (from (last To)) {HOP} {goes_on}) {})", play(&hops));
    game(
        2,
        r#"(board (rectangle 1 11)) (piece "Disc" Each)"#,
        &format!(
            r#"(start {{(place "Disc1" {{0 8}}) (place "Disc2" {{1 3}} value:1) (place "Disc2" 9 value:3)}})
               (play {play}) (end (if False (result P1 Win)))"#
        ),
    )
}

#[test]
fn the_most_value_can_beat_the_most_pieces() {
    assert_eq!(play(&row(|hops| format!("(max Moves {hops})")), "").moves, "0-2");
    assert_eq!(play(&row(|hops| format!("(max Moves withValue:True {hops})")), "").moves, "8-10");
}

#[test]
fn the_sites_of_the_longest_moves_leave_the_others_out() {
    let select = |moves: &str| format!("(move Select (from (sites From {moves})))");
    assert_eq!(play(&row(select), "").moves, "0-0 8-8");
    assert_eq!(play(&row(|hops| select(&format!("(max Moves {hops})"))), "").moves, "0-0");
}

#[test]
fn several_pieces_of_a_stack_go_at_the_end_of_the_turn() {
    let description = game(
        2,
        r#"(board (rectangle 1 2)) (piece "Disc" Each)"#,
        r#"(start (place Stack items:{"Disc1" "Disc1" "Disc2"} 0))
           (play (move Remove 0 at:EndOfTurn count:2)) (end (if False (result P1 Win)))"#,
    );
    assert_eq!(play(&description, "0-0").board, "0:Disc2");
}
