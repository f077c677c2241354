//! How games end for more than two players.

use crate::harness::{game, play};

/// Players take turns to put a disc on a row, under these start and end rules.
fn filling(players: usize, start: &str, end: &str) -> String {
    game(
        players,
        r#"(board (rectangle 1 9)) (piece "Disc" Each)"#,
        &format!("{start} (play (move Add (to (sites Empty)))) (end {end})"),
    )
}

#[test]
fn those_who_lose_together_share_their_ranks() {
    let game = filling(3, "", "(forEach NonMover if:(is Occupied 0) (result Player Loss))");
    assert_eq!(play(&game, "0-0").utilities, [1.0, -0.5, -0.5]);
}

#[test]
fn those_who_lose_in_turn_do_not() {
    let game = filling(3, "", "(if (< (last To) 2) (result Mover Loss))");
    assert_eq!(play(&game, "0-0 1-1").utilities, [-1.0, 0.0, 1.0]);
}

#[test]
fn a_game_goes_on_while_two_teams_are_left() {
    let teams = "(start {(set Team 1 {P1 P4}) (set Team 2 {P2 P5}) (set Team 3 {P3})})";
    let game = filling(5, teams, "(if (< (last To) 2) (result TeamMover Win))");
    assert_eq!(play(&game, "0-0 2-2 3-3").mover, 5);
    assert_eq!(play(&game, "0-0 1-1").utilities, [1.0, 0.5, -0.5, 1.0, 0.5]);
}

#[test]
fn a_player_who_is_out_ends_with_the_rank_of_the_team() {
    let teams = "(start {(set Team 1 {P1 P3}) (set Team 2 {P2 P4})})";
    let end = "{(if (= (last To) 0) (result P4 Loss)) (if (= (last To) 2) (result TeamMover Win))}";
    let utilities = play(&filling(4, teams, end), "0-0 1-1 2-2").utilities;
    assert_eq!([utilities[0], utilities[1]], [utilities[2], utilities[3]]);
    assert!(utilities[0] > utilities[1]);
}
