//! Captures, threats, and effects on rows of pieces.

use crate::harness::{View, build, game, play, refusal};

/// A game on one row of seven sites, with discs of each player on some.
fn row(first: &str, second: &str, moves: &str) -> String {
    let rules = format!(
        r#"(start {{(place "Disc1" {{{first}}}) (place "Disc2" {{{second}}})}})
           (play {moves}) (end (if False (result Mover Win)))"#
    );
    game(2, r#"(board (rectangle 1 7)) (piece "Disc" Each)"#, &rules)
}

fn after_selecting(site: usize, first: &str, second: &str, effect: &str) -> View {
    let moves = format!("(move Select (from {site}) (then {effect}))");
    play(&row(first, second, &moves), &format!("{site}-{site}"))
}

#[test]
fn a_push_stops_at_a_gap_and_drops_a_piece_off_the_edge() {
    assert_eq!(after_selecting(0, "0", "1 3", "(push E)").board, "1:Disc1 2:Disc2 3:Disc2");
    assert_eq!(after_selecting(5, "5", "6", "(push E)").board, "6:Disc1");
}

#[test]
fn attracted_pieces_keep_their_order() {
    assert_eq!(after_selecting(0, "0 6", "3", "(attract)").board, "0:Disc1 1:Disc2 2:Disc1");
}

#[test]
fn intervening_takes_a_row_on_both_sides_or_nothing() {
    let effect = "(intervene (between (exact 2)) (to if:(is Enemy (who at:(to)))))";
    assert_eq!(after_selecting(3, "3", "0 1 2 4 5", effect).board, "0:Disc2 3:Disc1");
    assert_eq!(after_selecting(3, "3", "1 2 4", effect).board, "1:Disc2 2:Disc2 3:Disc1 4:Disc2");
}

#[test]
fn an_enclosed_group_may_be_allowed_a_liberty() {
    let effect = "(enclose (between if:(is Enemy (who at:(between)))) numException:1)";
    assert_eq!(after_selecting(0, "0 3", "1", effect).board, "0:Disc1 3:Disc1");
    assert_eq!(after_selecting(0, "0 4", "1", effect).board, "0:Disc1 1:Disc2 4:Disc1");
}

#[test]
fn effects_repeat_while_a_condition_holds() {
    let effect = "(while (< 1 (count Pieces P2)) (remove (min (array (sites Occupied by:P2)))))";
    assert_eq!(after_selecting(0, "0", "2 4 6", effect).board, "0:Disc1 6:Disc2");
}

#[test]
fn appended_moves_are_one_with_the_sites_of_the_first() {
    let description = row("0", "2 4", "(append (remove (sites Occupied by:Next)))");
    assert_eq!(play(&description, "").moves, "2-2");
    assert_eq!(play(&description, "2-2").board, "0:Disc1");
}

#[test]
fn only_the_moves_that_capture_most_stand() {
    let moves = "(max Captures (move Select (from (sites Empty)) (then (remove (sites Around (last To) Enemy)))))";
    assert_eq!(play(&row("0", "2 4", moves), "").moves, "3-3");
}

#[test]
fn a_threat_comes_only_from_an_enemy() {
    // The first alternative would let the second player, moving twice, attack the own disc.
    let moves = r#"(if (is Prev Mover) (move Select (from (last To)))
        (do (forEach Piece (move Step (to if:True))) ifAfterwards:(not (is Threatened (id "Disc" Mover)))))"#;
    assert_eq!(play(&row("0", "3", moves), "0-1").moves, "3-4");
}

#[test]
fn what_a_prefix_leaves_pending_outlasts_the_move() {
    let moves = "(if (is Pending) (move Select (from (sites Pending))) (do (set Pending 5) next:(move Pass)))";
    assert_eq!(play(&row("0", "3", moves), "pass").moves, "5-5");
}

#[test]
fn the_last_move_tells_what_it_passed() {
    let moves =
        "(if (is Mover P1) (forEach Piece (move Slide)) (move Select (from (last Between))))";
    assert_eq!(play(&row("0", "6", moves), "0-3").moves, "1-1 2-2");
}

#[test]
fn a_checked_move_may_not_repeat_the_position_that_it_leaves() {
    let moves = "(do (or (move Pass) (forEach Piece (move Slide (between (max 1))))) ifAfterwards:(not (is Repeat)))";
    assert_eq!(play(&row("0", "6", moves), "").moves, "0-1");
}

#[test]
fn another_players_pieces_move_as_if_it_were_their_turn() {
    let moves = "(forEach Piece (move Slide (to if:(is Enemy (who at:(to))))) Next)";
    assert_eq!(play(&row("4", "6", moves), "").moves, "6-4 6-5");
}

#[test]
fn the_sites_of_the_most_valuable_moves_are_refused() {
    let moves =
        "(move Remove (sites From (max Moves withValue:True (forEach Piece (move Slide)))))";
    assert!(refusal(&row("0", "6", moves)).contains("take the most value"));
}

#[test]
fn the_site_at_which_a_slide_stops_sees_the_one_before_as_between() {
    let rules = r#"(start (place "Disc" 0))
        (play (forEach Piece (move Slide (to if:(= (between) 2)))))
        (end (if (is Full) (result P1 Win)))"#;
    let game = game(1, r#"(board (rectangle 1 6)) (piece "Disc" P1)"#, rules);
    assert_eq!(play(&game, "").moves, "0-1 0-2 0-3");
}

#[test]
fn a_capture_without_a_condition_takes_a_site_for_a_player() {
    // Site 1 passes for the mover, and site 4 for an enemy.
    assert_eq!(after_selecting(2, "2", "1 3", "(intervene)").board, "1:Disc2 2:Disc1 3:Disc2");
    assert_eq!(after_selecting(5, "4 5 6", "0", "(intervene)").board, "0:Disc2 5:Disc1");
    let description = row("0", "1", "(move Select (from 0) (then (intervene)))");
    let compiled = build(&description, true).expect("the game compiles");
    assert!(compiled.warnings()[0].summary().contains("without an `if:`"));
}

#[test]
fn a_directional_capture_must_say_what_it_does() {
    let description = row("0", "1", "(move Select (from 0) (then (directional E)))");
    assert!(refusal(&description).contains("without an `apply`"));
}

#[test]
fn an_area_of_empty_sites_is_enclosed_with_what_stands_in_it() {
    let game = game(
        2,
        r#"(board (rectangle 3 5)) (piece "Disc" Each)"#,
        r#"(start {(place "Disc1" (sites {2 6})) (place "Disc2" 0)})
           (play (move Add (to (sites Empty))
               (then (enclose Orthogonal (between if:(or (is Empty (between)) (is Next (who at:(between))))
                   (apply (remove (between))))))))
           (end (if False (result P1 Win)))"#,
    );
    assert_eq!(play(&game, "5-5").board, "2:Disc1 5:Disc1 6:Disc1");
    assert_eq!(play(&game, "14-14").board, "0:Disc2 2:Disc1 6:Disc1 14:Disc1");
}
