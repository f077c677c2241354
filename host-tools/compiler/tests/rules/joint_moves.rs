//! Moves that are made at once.

use crate::harness::{compared_ir, game, play, refusal};

const ROW: &str = r#"(board (rectangle 1 4)) (piece "Disc" Each)"#;
const NO_END: &str = "(end (if (= (count Moves) 99) (result Mover Draw)))";

fn at_once(players: usize, rules: &str) -> String {
    game(players, ROW, rules).replace("(equipment", "(mode Simultaneous) (equipment")
}

/// Each player selects any site, with this `then`.
fn selecting(players: usize, then: &str, end: &str) -> String {
    let own =
        |seat| format!("(move Select (from (sites Board)) P{seat} {})", then.replace('#', seat));
    let moves: String = ["1", "2", "3"][..players].iter().copied().map(own).collect();
    at_once(players, &format!("(play (or {{{moves}}})) {end}"))
}

#[test]
fn a_choice_shows_only_once_all_have_chosen() {
    let rules = at_once(
        2,
        r#"(start {(place "Disc1" 0) (place "Disc2" 3)})
        (play (forEach Player (move (from (sites Occupied by:Player)) (to (sites Empty)) Player)))
        (end (if (= (count Pieces All) 1) (result P2 Win)))"#,
    );
    assert_eq!(play(&rules, "").moves, "0-1 0-2");
    let noted = play(&rules, "0-1");
    assert_eq!((noted.mover, &*noted.moves, &*noted.board), (2, "3-1 3-2", "0:Disc1 3:Disc2"));
    assert_eq!(noted, play(&rules, "0-2"));
    let apart = play(&rules, "0-1 3-2");
    assert_eq!((apart.mover, &*apart.board), (1, "1:Disc1 2:Disc2"));
    let met = play(&rules, "0-1 3-1");
    assert_eq!((&*met.board, met.utilities), ("1:Disc2", vec![-1.0, 1.0]));
    compared_ir(&rules.replace("(count Pieces All) 1", "(count Moves) 9"));
}

#[test]
fn a_consequence_follows_its_own_move_unless_it_waits_for_all() {
    let adding = |waits| {
        let own = |seat| {
            format!(
                "(move (from {0}) (to (+ {0} 1)) P{seat}
                    (then (addScore P{seat} (count Sites in:(intersection (sites {{1 3}}) (sites Occupied by:All)))) {waits}))",
                2 * (seat - 1)
            )
        };
        let start = r#"(start {(place "Disc1" 0) (place "Disc2" 2)})"#;
        at_once(2, &format!("{start} (play (or {} {})) {NO_END}", own(1), own(2)))
    };
    assert_eq!(play(&adding(""), "0-1 2-3").scores, [1, 2]);
    assert_eq!(play(&adding("applyAfterAllMoves:True"), "0-1 2-3").scores, [2, 2]);
}

#[test]
fn a_move_without_a_player_is_that_of_a_mover_who_changes_each_round() {
    let rules = at_once(2, &format!("(play (move Add (to (sites Empty)))) {NO_END}"));
    assert_eq!(play(&rules, "0-0").moves, "pass");
    assert_eq!(play(&rules, "0-0 pass").moves, "pass");
    assert_eq!(play(&rules, "0-0 pass pass 1-1").board, "0:Disc1 1:Disc2");
}

#[test]
fn a_player_who_is_out_chooses_no_more() {
    let end = "(end (if (= (count Moves) 1) (result P1 Loss)))";
    let rules = selecting(3, "(then (addScore P# 1))", end);
    let movers = ["0-0 ".repeat(3), "0-0 ".repeat(4), "0-0 ".repeat(5)].map(|it| play(&rules, &it));
    assert_eq!(movers.each_ref().map(|view| view.mover), [2, 3, 2]);
    assert_eq!(movers[2].scores, [1, 2, 2]);
}

#[test]
fn such_a_game_can_be_one_of_a_match() {
    let game = selecting(2, "", "(end (if True (result P2 Win)))");
    let end = "(end (if (= (matchScore P2) 2) (result P2 Win)))";
    let rules = format!(r#"(match "Twice" (games (subgame "Once" {game})) {end})"#);
    assert_eq!(play(&rules, "0-0 1-1 other 2-2 3-3 other").utilities, [-1.0, 1.0]);
}

#[test]
fn what_needs_turns_is_refused() {
    let blocked = selecting(2, "", "(end (if (no Moves Next) (result Mover Win)))");
    assert!(refusal(&blocked).contains("a turn to come"));
    assert!(refusal(&selecting(2, "(then (remove (last To)))", NO_END)).contains("`(last To)`"));
    assert!(refusal(&blocked.replace("no Moves Next", "all Passed")).contains("`(all Passed)`"));
    let rolling = at_once(2, &format!("(play (do (roll) next:(move Pass))) {NO_END}"));
    assert!(refusal(&rolling.replace("(piece", "(dice num:1) (piece")).contains("a roll where"));
}
