//! What a `(do ... next:...)` does with its prior moves. Ludii 1.3.12 gives each of these values.

use crate::harness::{game, play};

/// Playing `0-0` has `effect`, on a row whose site 1 has three seeds.
fn with_effect(effect: &str) -> String {
    game(
        1,
        r#"(board (rectangle 1 5) (track "Round" {1 2 3 4} loop:True)) (piece "Seed" P1)"#,
        &format!(
            r#"(start {{(place "Seed" 0) (place "Seed" 1 count:3)}})
               (play (move Select (from 0) (then {effect})))
               (end (if (> (score P1) 999) (result P1 Win)))"#
        ),
    )
}

fn score(effect: &str) -> i32 {
    play(&with_effect(effect), "0-0").scores[0]
}

#[test]
fn they_are_done_before_each_next_move() {
    let next = |last| format!("(forEach Value min:1 max:{last} (addScore P1 10))");
    let scores = [0, 1, 3].map(|last| score(&format!("(do (addScore P1 1) next:{})", next(last))));
    assert_eq!(scores, [0, 11, 33]);
}

#[test]
fn those_of_an_inner_rule_follow_those_of_the_outer() {
    let inner = "(do (addScore P1 1) next:(and (addScore P1 10) (addScore P1 20)))";
    assert_eq!(score(&format!("(do (set Score P1 100) next:{inner})")), 121);
}

#[test]
fn their_consequences_are_worked_out_only_once() {
    let prior = "(addScore P1 1 (then (addScore P1 (score P1))))";
    assert_eq!(score(&format!("(do {prior} next:(and (addScore P1 10) (addScore P1 20)))")), 34);
}

#[test]
fn a_sowing_that_is_done_again_takes_only_the_seeds_that_are_left() {
    let effect = "(do (sow 1 count:2) next:(and (addScore P1 1) (addScore P1 1)))";
    assert_eq!(play(&with_effect(effect), "0-0").board, "0:Seed 2:Seed*2 3:Seed");
}

#[test]
fn the_second_is_done_last() {
    let prior = "(forEach Value min:1 max:4 (set Score P1 (value)))";
    assert_eq!(score(&format!("(do {prior} next:(addScore P1 10))")), 12);
    let choice = with_effect("(set Var 0)").replace(
        "(move Select (from 0) (then (set Var 0)))",
        &format!("(do {prior} next:(move Select (from 0) (then (addScore P1 10))))"),
    );
    assert_eq!(play(&choice, "0-0").scores, [12]);
}

#[test]
fn the_next_moves_see_them_done_in_order() {
    let prior = "(forEach Value min:1 max:4 (set Var (value)))";
    assert_eq!(score(&format!("(do {prior} next:(set Score P1 (var)))")), 4);
}
