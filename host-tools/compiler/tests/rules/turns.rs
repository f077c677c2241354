//! What a turn remembers, and what follows its moves.

use crate::harness::{game, play, refusal};

/// A row with a pawn of the first player on site 0, and pawns of the second on 1 and 3.
fn row(moves: &str) -> String {
    game(
        2,
        r#"(board (rectangle 1 7)) (piece "Pawn" Each)"#,
        &format!(
            r#"(start {{(place "Pawn1" 0) (place "Pawn2" {{1 3}}) (set Amount 5)}})
               (play {moves})
               (end (if (is Occupied 6) (result Mover Win)))"#
        ),
    )
}

#[test]
fn a_chain_of_hops_ends_when_the_only_way_is_back() {
    let hop = |from| {
        format!(
            "move Hop (from {from}) (between if:(is Occupied (between)))
                 (to if:(and (is Empty (to)) (not (is Visited (to)))))"
        )
    };
    let again = format!("(then (if (can Move ({})) (moveAgain)))", hop("(last To)"));
    let game = row(&format!("(forEach Piece ({} {again}))", hop("(from)")));
    assert_eq!(play(&game, "0-2").moves, "2-4");
    assert_eq!(play(&game, "0-2 2-4").mover, 2);
}

#[test]
fn the_moves_for_want_of_others_have_no_consequence() {
    let mover_after = |sites: &str, played| {
        let moves = "(move Remove (site)) noMoveYet:(move Pass) (then (moveAgain))";
        play(&row(&format!("(forEach Site (sites {{{sites}}}) {moves})")), played).mover
    };
    assert_eq!([mover_after("1 2", "1-1"), mover_after("2 4", "pass")], [1, 2]);
}

#[test]
fn a_move_may_store_a_position_but_not_bring_it_back() {
    let step = "(move Step (from (where \"Pawn\" P1)) (to if:True)
        (then (if (= (count Moves) 1) (remember State))))";
    let game = row(&format!("(avoidStoredState {step})"));
    assert_eq!(play(&game, "0-1 1-2").moves, "2-3");
}

#[test]
fn the_directions_of_a_step_see_the_outer_origin() {
    let game = row("(forEach Piece
        (move Step (from 3) (directions Cell from:(from) to:1) (to if:True)))");
    assert_eq!(play(&game, "").moves, "3-4");
}

#[test]
fn a_bet_sets_an_amount() {
    let game = row("(move Bet Mover (range 2 (amount Mover))
        (then (do (set Pot (+ (pot) (amount Mover))) next:(set Score P1 (pot)))))");
    assert_eq!(play(&game, "other#1 other#3").scores, [8, 0]);
}

#[test]
fn pieces_change_hands() {
    let game = row("(move Pass (then (take Control of:Next by:Mover at:3)))");
    assert_eq!(play(&game, "pass").board, "0:Pawn1 1:Pawn2 3:Pawn1");
}

#[test]
fn a_role_of_several_players_scores_for_each() {
    let game = row("(move Pass (then (and (set Score All 4) (addScore Enemy 3))))");
    assert_eq!(play(&game, "pass").scores, [4, 7]);
}

#[test]
fn an_addition_with_an_effect_takes_outer_consequences_twice() {
    let scores = |to| {
        let game = row(&format!(
            "(if True (move Add (to {to}) (then (addScore P1 1))) (then (addScore P2 1)))"
        ));
        play(&game, "2-2").scores
    };
    assert_eq!(scores("(sites Empty) (apply (set Var 1))"), [1, 2]);
    assert_eq!(scores("2 (apply (set Var 1))"), [1, 1]);
    assert_eq!(scores("(sites Empty)"), [1, 1]);
}

#[test]
fn only_the_first_move_of_a_turn_makes_a_position_that_may_not_return() {
    let game = game(
        2,
        r#"(board (rectangle 1 4)) (piece "Pawn" Each)"#,
        "(meta (no Repeat Positional))
         (play (or (move Add (to (sites Empty)) (then (moveAgain))) (move Remove (last To))))
         (end (if (is Full) (result Mover Win)))",
    );
    assert_eq!(play(&game, "0-0 1-1").moves, "2-2 3-3");
    assert_eq!(play(&game, "0-0 1-1 2-2").moves, "2-2 3-3", "the third piece may go again");
}

#[test]
fn choices_may_not_come_before_the_next_of_a_do() {
    let game = row("(do (move Add (to (sites Empty))) next:(addScore Mover 1))");
    assert!(refusal(&game).contains("choices come before `next:`"));
}

#[test]
fn the_positions_of_a_turn_are_those_after_its_plies() {
    let game = game(
        2,
        r#"(board (rectangle 1 4)) (piece "Ball" Shared)"#,
        r#"(meta (no Repeat PositionalInTurn))
           (start (place "Ball" 0))
           (play (move (from (where "Ball" Shared)) (to (sites Empty))
               (then (if (not (is Prev Mover)) (moveAgain)))))
           (end (if (is Full) (result Mover Win)))"#,
    );
    assert_eq!(play(&game, "0-1").moves, "1-0 1-2 1-3");
    assert_eq!(play(&game, "0-1 1-2").moves, "2-0 2-3");
    assert_eq!(play(&game, "0-1 1-2 2-3").moves, "3-0 3-1 3-2");
}

#[test]
fn asking_whether_the_next_player_is_blocked_marks_that_player() {
    let game = |then: &str| {
        game(
            2,
            r#"(board (rectangle 1 2)) (piece "Disc" Each)"#,
            &format!(
                "(play (move Add (to (sites Empty)) (then {then})))
                 (end (if (no Moves P1) (result P1 Loss)))"
            ),
        )
    };
    assert_eq!(play(&game("(if (no Moves Next) (addScore Mover 1))"), "0-0 1-1").moves, "over");
    assert_eq!(play(&game("(if (no Moves Next) (set Var 0))"), "0-0 1-1").moves, "over");
    assert_eq!(play(&game("(addScore Mover 1)"), "0-0 1-1").moves, "pass");
}
