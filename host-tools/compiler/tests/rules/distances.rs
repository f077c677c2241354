//! Distances in steps.

use crate::harness::{game, play};

/// The moves of a game whose only move selects a site of `region`, with a wall on 1 and 4 of a 3x3 board.
fn selectable(board: &str, region: &str) -> String {
    let rules = format!(
        r#"(start {{(place "Disc1" 0) (place "Disc2" {{1 4}})}})
           (play (move Select (from {region}))) (end (if False (result Mover Win)))"#
    );
    let moves =
        play(&game(2, &format!(r#"(board {board}) (piece "Disc" Each)"#), &rules), "").moves;
    Vec::from_iter(moves.split(' ').filter_map(|key| key.split('-').next())).join(" ")
}

const OPEN_STEP: &str = "(step Orthogonal (to if:(is Empty (to))))";

#[test]
fn steps_are_counted_alike_from_tables_and_by_search() {
    let two_away =
        r#"(forEach (sites Board) if:(= 2 (count Steps Orthogonal (where "Disc" P1) (site))))"#;
    assert_eq!(selectable("(square 3)", two_away), "2 4 6");
    // A hole makes the distance depend on more than the offset.
    assert_eq!(selectable("(remove (square 3) cells:{4})", two_away), "2 5");
}

#[test]
fn a_step_with_a_condition_goes_round_a_wall() {
    let far = format!("(forEach (sites Board) if:(= 6 (count Steps {OPEN_STEP} 0 (site))))");
    assert_eq!(selectable("(square 3)", &far), "2");
    let cut_off =
        format!("(forEach (sites Board) if:(= Infinity (count Steps {OPEN_STEP} 0 (site))))");
    assert_eq!(selectable("(square 3)", &cut_off), "1 4");
}

#[test]
fn sites_at_a_distance_include_the_origin_only_without_a_step() {
    assert_eq!(selectable("(square 3)", "(sites Distance Orthogonal from:0 (range 0 1))"), "0 1 3");
    assert_eq!(
        selectable("(square 3)", &format!("(sites Distance {OPEN_STEP} from:0 (range 0 3))")),
        "3 6 7"
    );
}

#[test]
fn ahead_follows_a_direction_that_a_ludeme_gives() {
    assert_eq!(selectable("(square 3)", "(ahead 5 (directions Cell from:1 to:0))"), "4");
}

#[test]
fn a_label_names_a_region_of_one_site() {
    assert_eq!(selectable("(square 3)", r#"(sites "C2")"#), "5");
}
