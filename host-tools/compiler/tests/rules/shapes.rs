//! Lines, patterns, loops and groups.

use crate::harness::{game, play};

/// Whether `condition` first holds after the last of the placements `sites`, all by one player.
#[track_caller]
fn ends(board: &str, condition: &str, sites: &str) -> bool {
    let rules =
        format!("(play (move Add (to (sites Empty)))) (end (if {condition} (result Mover Win)))");
    let description = game(1, &format!(r#"(board {board}) (piece "Disc" P1)"#), &rules);
    let script = Vec::from_iter(sites.split(' ').map(|site| format!("{site}-{site}")));
    play(&description, &script.join(" ")).moves == "over"
}

#[test]
fn a_pattern_is_found_in_any_rotation() {
    assert!(ends("(square 3)", "(is Pattern {F R F R F})", "4 5 8 7"));
    assert!(!ends("(square 3)", "(is Pattern {F R F R F})", "4 5 8 6"));
}

#[test]
fn a_loop_rings_a_site_away_from_the_edge() {
    assert!(ends("(hex 2)", "(is Loop)", "0 1 2 4 5 6"));
    assert!(!ends("(hex 2)", "(is Loop)", "0 1 2 3 4 5"));
}

#[test]
fn a_target_lists_the_piece_of_each_site() {
    assert!(ends("(rectangle 1 4)", "(is Target {1 0 1} {0 1 2})", "3 2 0"));
    assert!(!ends("(rectangle 1 4)", "(is Target {1 0 1} {0 1 2})", "1 2 0"));
}

#[test]
fn a_difference_of_arrays_takes_each_value_out_once() {
    let two_pairs = "(= 2 (max (difference (sizes Group Mover) 2)))";
    assert!(ends("(rectangle 1 6)", two_pairs, "0 1 3 4"));
}

#[test]
fn a_line_by_level_may_slant() {
    let rules = "(play (move Add (to (sites Board)) stack:True))
                 (end (if (is Line 3 byLevel:True) (result Mover Win)))";
    let description = game(2, r#"(board (rectangle 1 5)) (piece "Disc" Each)"#, rules);
    assert_eq!(play(&description, "0-0 1-1 1-1 2-2 4-4 2-2 2-2").utilities, [1.0, -1.0]);
    assert_eq!(play(&description, "0-0 1-1 1-1 2-2 2-2").utilities, [0.0; 0]);
}

#[test]
fn each_group_is_by_default_one_of_the_movers() {
    let rules = r#"(start {(place "Disc1" {0 2}) (place "Disc2" {3 5})})
        (play (move Pass (then (forEach Group (addScore Mover (count Sites in:(sites)))))))
        (end (if False (result Mover Win)))"#;
    let description = game(2, r#"(board (rectangle 1 6)) (piece "Disc" Each)"#, rules);
    assert_eq!(play(&description, "pass").scores, [2, 0]);
}
