//! Sowing seeds.

use crate::harness::{game, play};

/// A loop of the holes 0, 1, 3 and 2, with so many seeds in hole 0, and hands on sites 4 and 5.
fn holes(seeds: usize, moves: &str) -> String {
    game(
        2,
        r#"(mancalaBoard 2 2 store:None (track "Loop" {0 1 3 2} loop:True))
           (piece "Seed" Shared) (hand Each)"#,
        &format!(
            "(start (set Count {seeds} at:0)) (play {moves})
             (end (if (is Occupied (handSite P2)) (result P2 Win)))"
        ),
    )
}

fn sown(seeds: usize, sow: &str) -> String {
    holes(seeds, &format!("(move Select (from 0) (then {sow}))"))
}

#[test]
fn a_lap_may_leave_out_the_starting_hole() {
    assert_eq!(play(&sown(4, "(sow)"), "0-0").board, "0:Seed 1:Seed 2:Seed 3:Seed");
    assert_eq!(play(&sown(4, "(sow includeSelf:False)"), "0-0").board, "1:Seed*2 2:Seed 3:Seed");
}

#[test]
fn the_last_hole_is_the_one_left_out_if_the_last_seed_passes_it() {
    let last = |seeds| {
        let game = sown(seeds, "(sow apply:(set Score P1 (+ 10 (to))) includeSelf:False)");
        play(&game, "0-0").scores[0]
    };
    assert_eq!([last(3), last(4), last(5)], [12, 10, 13]);
}

#[test]
fn the_origin_condition_sees_the_starting_hole() {
    let sow = "(sow origin:(< 1 (count at:(from))))";
    assert_eq!(play(&sown(1, sow), "0-0").board, "1:Seed");
    assert_eq!(play(&sown(2, sow), "0-0").board, "0:Seed 1:Seed");
}

#[test]
fn the_consequence_of_a_capture_sees_it_as_the_last_move() {
    let capture = "(fromTo (from (to)) (to (handSite P1)) (then (set Score P1 (last From))))";
    let view = play(&sown(2, &format!("(sow apply:{capture})")), "0-0");
    assert_eq!((view.board.as_str(), view.scores[0]), ("1:Seed 4:Seed", 3));
}

#[test]
fn the_last_action_of_a_move_has_two_ends() {
    let ends = "(move Select (from (last From afterConsequence:True))
                             (to (last To afterConsequence:True)))";
    let game = holes(2, &format!("(if (is Mover P1) (move Select (from 0) (then (sow))) {ends})"));
    assert_eq!(play(&game, "0-0").moves, "0-3");
}

#[test]
fn a_selection_of_holes_cannot_reach_a_hand() {
    assert_eq!(play(&holes(1, "(move Select (from (sites {0 4})))"), "").moves, "0-0");
    assert_eq!(play(&holes(1, "(move Select (from Cell 4) (to 3))"), "").moves, "4-3");
}

#[test]
fn a_hole_is_not_the_cell_of_the_same_number() {
    let game = game(
        1,
        r#"(mancalaBoard 2 2 store:None) (piece "Seed" Shared)"#,
        "(start (set Count 5 at:3))
         (play (move Pass (then (set Score P1 (+ (count at:3) (count Cell at:3))))))
         (end (if (is Empty 3) (result P1 Win)))",
    );
    assert_eq!(play(&game, "pass").scores, [5]);
}

#[test]
fn a_seed_takes_the_place_of_a_heap_of_another_kind() {
    let game = game(
        2,
        r#"(board (rectangle 1 4) (track "Round" "0,E" loop:True)) (piece "Seed" Each)"#,
        r#"(start {(place "Seed1" 0 count:2) (place "Seed2" 1 count:3) (place "Seed1" 2 count:3)})
           (play (move Select (from 0) (then (sow))))
           (end (if (is Full) (result Mover Win)))"#,
    );
    assert_eq!(play(&game, "0-0").board, "1:Seed1 2:Seed1*4");
}

#[test]
fn a_hole_keeps_its_state_when_its_last_seed_falls_back_in() {
    let game = game(
        1,
        r#"(board (rectangle 1 3) (track "Round" "0,E" loop:True)) (piece "Seed" P1)"#,
        r#"(start (place "Seed" 0 count:3 state:1))
           (play (move Select (from 0) (then (sow))))
           (end (if (is Empty 0) (result P1 Win)))"#,
    );
    assert_eq!(play(&game, "0-0").board, "0:Seed/1 1:Seed 2:Seed");
}
