//! Moving pieces that pile up.

use crate::harness::{game, play};

/// Site 0 holds a disc in state 1 under a ring in state 2, and site 1 a disc.
fn stacked(moves: &str) -> String {
    game(
        1,
        r#"(board (rectangle 1 4)) (piece "Disc" P1) (piece "Ring" P1)"#,
        &format!(
            r#"(start {{(place Stack "Disc" 0 state:1) (place Stack "Ring" 0 state:2)
                        (place Stack "Disc" 1)}})
               (play {moves})
               (end (if (is Occupied 3) (result P1 Win)))"#
        ),
    )
}

fn after(moves: &str) -> String {
    play(&stacked(moves), "0-1").board
}

#[test]
fn a_top_piece_keeps_its_state_only_if_it_steps() {
    assert_eq!(after("(move (from 0) (to 1))"), "0:Disc/1 1:Disc,Ring");
    assert_eq!(after("(move Step (from 0) (to if:True))"), "0:Disc/1 1:Disc,Ring/2");
}

#[test]
fn a_named_level_moves_alone_with_its_state() {
    for stack in ["", "stack:True"] {
        let moves = format!("(move (from 0 level:0) (to 1) {stack})");
        assert_eq!(after(&moves), "0:Ring/2 1:Disc,Disc/1");
    }
}

#[test]
fn a_whole_stack_moves_in_order() {
    assert_eq!(after("(move (from 0) (to 1) stack:True)"), "1:Disc,Disc/1,Ring/2");
}

#[test]
fn a_move_to_its_own_site_changes_nothing() {
    let game = stacked("(move (from 0 level:0) (to 0))");
    assert_eq!(play(&game, "0-0").board, play(&game, "").board);
}

#[test]
fn the_last_levels_are_those_that_the_move_named() {
    let levels = |ends: &str| {
        let score = "(set Score P1 (+ (* 10 (last LevelFrom)) (last LevelTo)))";
        play(&stacked(&format!("(move {ends} (then {score}))")), "0-1").scores[0]
    };
    assert_eq!(levels("(from 0 level:1) (to 1 level:1)"), 11);
    assert_eq!(levels("(from 0 level:1) (to 1)"), 10);
    assert_eq!(levels("(from 0) (to 1)"), 0);
    assert_eq!(levels("Select (from 0) (to 1)"), 10);
}

#[test]
fn a_piece_from_the_top_takes_on_the_state_left_in_its_place() {
    let board = |first: &str| {
        after(&format!("(move (from 0 {first}) (to 1) (then (fromTo (from 1) (to 0))))"))
    };
    assert_eq!(board("level:0"), "0:Ring/2,Disc/2 1:Disc");
    assert_eq!(board(""), "0:Disc/1,Ring 1:Disc");
}

#[test]
fn later_moves_start_from_the_level_at_which_an_effect_ended() {
    let game = stacked(
        r#"(forEach Piece "Ring" (forEach Value min:1 max:2
             (move (from (from) level:(level))
                   (to (value) (apply (forEach Level (to) (remove (to) level:(level))))))))"#,
    );
    assert_eq!(play(&game, "0-1").board, "0:Disc/1 1:Ring/2");
    assert_eq!(play(&game, "0-2").board, "0:Ring/2 1:Disc 2:Disc/1");
}

#[test]
fn what_names_the_lowest_piece_unless_given_a_level() {
    let piece = |level: &str| {
        let moves = format!("(move (from 1) (to 2) (then (set Score P1 (what at:0 {level}))))");
        play(&stacked(&moves), "1-2").scores[0]
    };
    assert_eq!(["", "level:0", "level:1"].map(piece), [1, 1, 2]);
}

#[test]
fn a_visit_of_levels_leaves_its_last_level_to_the_rest_of_a_conjunction() {
    let moves = |order| {
        let game = game(
            2,
            r#"(board (rectangle 1 4)) (piece "Disc" Each)"#,
            &format!(
                r#"(start (place Stack "Disc1" 0 count:3))
                   (play (move Add (to (sites Empty) if:(and
                       (is In 1 (sites To (forEach Level 0 {order} (step (from 0) (to if:True)))))
                       (= (to) (+ 1 (level)))))))
                   (end (if (is Full) (result Mover Win)))"#
            ),
        );
        play(&game, "").moves
    };
    assert_eq!([moves("FromBottom"), moves("FromTop")], ["3-3", "1-1"]);
}

#[test]
fn the_last_level_outlasts_the_ludemes_around_its_loop() {
    let visit = "(can Move (forEach Level 0 FromBottom (step (from 0) (to if:True))))";
    let moves = format!(
        "(move Add (piece 1) (to (sites Empty) if:(or (not {visit}) (= (to) (+ 2 (level))))))"
    );
    assert_eq!(play(&stacked(&moves), "").moves, "3-3");
}

#[test]
fn a_loop_deep_in_an_effect_reaches_the_later_moves() {
    let game = stacked(
        r#"(forEach Piece "Ring" (forEach Value min:2 max:3
             (move (from (from) level:(level))
                   (to (value) (apply (forEach Site (sites {1})
                       (forEach Level (site) (set Var (level)))))))))"#,
    );
    assert_eq!(play(&game, "0-2").board, "0:Disc/1 1:Disc 2:Ring/2");
    assert_eq!(play(&game, "0-3").board, "0:Ring/2 1:Disc 3:Disc/1");
}

#[test]
fn steps_are_tried_clockwise_where_one_changes_the_level_for_the_next() {
    let game = game(
        1,
        r#"(board (rectangle 1 3)) (piece "Disc" P1) (piece "Ring" P1)"#,
        r#"(start {(place Stack "Disc" 1) (place Stack "Ring" 1)})
           (play (forEach Piece "Ring" (move Step (from (from) level:(level))
               (to if:(and (= 1 (level)) (can Move (forEach Level 1 (select (from 1)))))))))
           (end (if (is Full) (result P1 Win)))"#,
    );
    assert_eq!(play(&game, "").moves, "1-2");
    assert_eq!(play(&game, "1-2").board, "1:Disc 2:Ring");
}

#[test]
fn a_removal_from_a_level_that_is_not_found_takes_the_lowest() {
    let moves = "(move Select (from 0) (then (remove 0 level:(- 0 1))))";
    assert_eq!(play(&stacked(moves), "0-0").board, "0:Ring/2 1:Disc");
}
