//! What the start leaves behind.

use crate::harness::{game, play};

fn first_moves(equipment: &str, start: &str, site: &str) -> String {
    let equipment = format!(r#"(board (rectangle 1 5)) (piece "Disc" Each) {equipment}"#);
    let rules = format!(
        "(start {{{start}}}) (play (move Select (from {site}))) (end (if (is Full) (result Mover Win)))"
    );
    play(&game(2, &equipment, &rules), "").moves
}

#[test]
fn the_last_placing_is_the_last_move() {
    let start = r#"(place "Disc1" 4) (place "Disc2" {3 1})"#;
    for site in ["(last To)", "(last From)", "(last To afterConsequence:True)", "(sites LastTo)"] {
        assert_eq!(first_moves("", start, site), "1-1", "{site}");
    }
    assert_eq!(first_moves("", "(set Count 2 to:(sites {0 2}))", "(last To)"), "2-2");
}

#[test]
fn a_later_step_without_a_site_leaves_none() {
    assert_eq!(first_moves("", r#"(place "Disc1" 4) (set Score P1 1)"#, "(last To)"), "pass");
}

#[test]
fn a_colon_may_follow_the_name_of_a_ludeme() {
    assert_eq!(first_moves("", r#"(place "Disc1" (coord:"C1"))"#, "(last To)"), "2-2");
}

#[test]
fn a_die_on_the_board_is_shown() {
    let rules = "(play (move Add (to (sites Empty)))) (end (if (is Full) (result Mover Win)))";
    let game = game(2, r#"(board (square 2)) (piece "Disc" Each) (dice num:1)"#, rules);
    assert_eq!(play(&game, "0-0").board, "0:Die1");
}
