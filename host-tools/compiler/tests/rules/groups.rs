//! Moves for each group.

use crate::harness::{game, play, refusal};

/// One player has a group on 0 and 1, and another on 3.
fn with_groups(moves: &str) -> String {
    game(
        1,
        r#"(board (rectangle 1 5)) (piece "Disc" P1)"#,
        &format!(
            r#"(start (place "Disc" {{0 1 3}})) (play (forEach Group {moves}))
            (end (if (is Full) (result P1 Win)))"#
        ),
    )
}

#[test]
fn an_effect_sees_the_group_of_its_move() {
    let game = with_groups("(move Add (to (sites Around (sites) Empty) (apply (remove (sites)))))");
    assert_eq!(play(&game, "2-2").board, "2:Disc 3:Disc");
    assert_eq!(play(&game, "4-4").board, "0:Disc 1:Disc 4:Disc");
}

#[test]
fn so_do_the_effects_before_it_and_its_check() {
    let select = "(move Select (from (regionSite (sites) index:0)))";
    let before = with_groups(&format!("(do (remove (sites)) next:{select})"));
    assert_eq!(play(&before, "0-0").board, "3:Disc");
    let check = with_groups(&format!("(do {select} ifAfterwards:(is In 1 (sites)))"));
    assert_eq!(play(&check, "").moves, "0-0");
}

#[test]
fn a_group_that_an_earlier_effect_may_have_changed_is_refused() {
    let game = with_groups("(do (remove 0) next:(move Add (to 4 (apply (remove (sites))))))");
    assert!(refusal(&game).contains("the sites of a group after other effects"));
}
