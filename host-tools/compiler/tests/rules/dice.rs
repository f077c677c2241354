//! Rolling and using dice.

use crate::harness::{game, play};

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
fn a_move_may_roll_again_and_again_with_a_draw_for_each_die() {
    let throw = "(roll (then (addScore P1 (count Pips))))";
    let race = race(&format!("(move Pass (then (seq {{{throw} {throw}}})))"));
    assert_eq!(play(&race, "pass ?2 ?3 ?5").moves, "roll");
    assert_eq!(play(&race, "pass ?2 ?3 ?5 ?0").scores, [3 + 4 + 6 + 1, 0]);
}

#[test]
fn a_roll_after_a_move_serves_the_next_one() {
    let race = race(
        "(if (is Prev Mover) (forEach Die (forEach Piece (move (from) (to (+ (from) (pips))))))
             (move Pass (then (and (roll) (moveAgain)))))",
    );
    assert_eq!(play(&race, "pass ?1 ?4").moves, "0-2 0-5");
}

/// Each die moves the pawn, and the turn lasts until all are used.
fn die_by_die(options: &str) -> String {
    race(&format!(
        "(do (if (not (is Prev Mover)) (roll))
             next:(forEach Die {options} if:(!= 0 (pips))
                 (forEach Piece (move (from) (to (+ (from) (pips)))))
                 (then (if (not (all DiceUsed)) (moveAgain)))))"
    ))
}

#[test]
fn each_die_is_used_once() {
    let race = die_by_die("");
    assert_eq!(play(&race, "[2,5]").moves, "0-2 0-5");
    assert_eq!(play(&race, "[2,5] 0-5").moves, "5-7");
    assert_eq!(play(&race, "[2,5] 0-5 5-7").mover, 2);
}

#[test]
fn combined_dice_are_used_together() {
    let race = die_by_die("combined:True");
    assert_eq!(play(&race, "[2,5]").moves, "0-2 0-5 0-7");
    assert_eq!(play(&race, "[2,5] 0-2").moves, "2-7");
    assert_eq!(play(&race, "[2,5] 0-7").mover, 2);
}

#[test]
fn a_double_is_played_four_times() {
    let race = die_by_die("replayDouble:True");
    assert_eq!(play(&race, "[3,3] 0-3 3-6 6-9").moves, "9-12");
    assert_eq!(play(&race, "[3,3] 0-3 3-6 6-9 9-12").mover, 2);
}

#[test]
fn dice_count_among_all_the_pieces() {
    let race = race("(move Pass (then (set Score P1 (count Pieces All))))");
    assert_eq!(play(&race, "pass").scores, [4, 0]);
}

#[test]
fn a_second_roll_decides_whether_a_player_who_passed_was_blocked() {
    let game = include_str!("../../src/quirks/examples/second_roll.lud");
    assert_eq!(play(game, "[1] pass ?0").utilities, [-1.0]);
    assert_eq!(play(game, "[1] pass ?1").moves, "roll");
}
