//! Matches of several games.

use pocketlud_engine::{Engine, Seat, WIN};

use crate::harness::{build, compared_ir, game, play, refusal};

const ROW: &str = r#"(board (rectangle 1 3)) (piece "Disc" Each)"#;
const PLACE: &str = "(play (move Add (to (sites Empty))))";
const FIRST_TO_THREE: &str = "(forEach Player if:(>= (matchScore Player) 3) (result Player Win))";

/// A game that ends with this `verdict` for whoever fills a site.
fn filling(players: usize, site: usize, verdict: &str) -> String {
    game(players, ROW, &format!("{PLACE} (end (if (is Occupied {site}) (result Mover {verdict})))"))
}

/// Each of `games` is a description, and what follows it in its `subgame`.
fn of(games: &[(&str, &str)], end: &str) -> String {
    let games = games.iter().map(|(game, rest)| format!("(subgame \"Test\" {game} {rest})"));
    format!("(match \"Match\" (games {{{}}}) (end {{{end}}}))", games.collect::<String>())
}

#[test]
fn a_game_is_scored_when_its_last_mover_goes_on() {
    let rules = of(&[(&filling(2, 2, "Win"), "")], FIRST_TO_THREE);
    let ended = play(&rules, "0-0 2-2");
    assert_eq!((ended.mover, &*ended.moves, &*ended.board), (2, "other", "0:Disc1 2:Disc2"));
    assert_eq!((ended.scores, ended.utilities), (vec![0, 0], vec![]));
    let next = play(&rules, "0-0 2-2 other");
    assert_eq!((next.mover, &*next.moves, &*next.board), (1, "0-0 1-1 2-2", ""));
    assert_eq!(next.scores, [0, 1]);
    let over = play(&rules, "0-0 2-2 other 2-2 other 2-2 other 2-2 other");
    assert_eq!((&*over.moves, over.scores, over.utilities), ("over", vec![3, 1], vec![1.0, -1.0]));
}

#[test]
fn games_follow_in_order_unless_they_say() {
    let [win, lose, draw] = ["Win", "Loss", "Draw"].map(|verdict| filling(2, 0, verdict));
    let scores = |rules: &str, games| play(rules, &"0-0 other ".repeat(games)).scores;
    let in_order = of(&[(&win, ""), (&lose, ""), (&draw, "")], FIRST_TO_THREE);
    assert_eq!(
        [1, 2, 3, 4].map(|games| scores(&in_order, games)),
        [[1, 0], [1, 1], [2, 2], [3, 2]]
    );
    let chosen = of(&[(&win, "next:(if (= (count Trials) 1) 0 1)"), (&lose, "")], FIRST_TO_THREE);
    assert_eq!(scores(&chosen, 3), [2, 1]);
    assert!(refusal(&of(&[(&win, "next:1")], FIRST_TO_THREE)).contains("`next` is from 0 to 0"));
}

#[test]
fn nothing_of_a_game_is_left_in_the_next() {
    let notes = r#"(and {(addScore Mover 1) (set Var "Seen" 1) (remember Value (last To))})"#;
    let rules = format!(
        r#"(start (place Stack "Disc1" 1 count:2))
        phases:{{
            (phase "First" (play (move Add (to (sites Board) if:(and {{
                (= (var "Seen") -1) (= (count Moves) 0) (= (size Array (values Remembered)) 0)
            }})) (then {notes}))) (nextPhase "Second"))
            (phase "Second" (play (move Add (to 0) (then (addScore Mover 2)))))
        }}
        (end (if (= (count Moves) 2) (byScore)))"#
    );
    let rules = of(&[(&game(2, ROW, &rules), "result:(score Mover)")], FIRST_TO_THREE);
    let (start, again) = (play(&rules, ""), play(&rules, "1-1 0-0 other"));
    assert_eq!(
        (&again.moves, &again.board, again.scores),
        (&start.moves, &start.board, vec![0, 2])
    );
    assert_eq!(play(&rules, "1-1 0-0 other 2-2 0-0 other").scores, [0, 4]);
    compared_ir(&rules);
}

#[test]
fn all_who_win_a_match_share_the_first_place() {
    let end =
        "(if (= (count Trials) 1) (result P1 Win)) (if (= (matchScore P3) 1) (result P3 Win))";
    let rules = game(3, ROW, &format!("{PLACE} (end (if (is Full) (byScore {{(score P3 1)}})))"));
    assert_eq!(play(&of(&[(&rules, "")], end), "0-0 1-1 2-2 other").utilities, [1.0, 0.0, 1.0]);
}

#[test]
fn in_the_end_rules_of_a_match_a_score_is_the_match_s() {
    let rules = of(&[(&filling(2, 0, "Loss"), "result:5")], "(if (= (score P2) 5) (byScore))");
    assert_eq!(play(&rules, "0-0 other").utilities, [-1.0, 1.0]);
}

#[test]
fn the_end_of_a_game_does_not_lengthen_a_turn() {
    let moves =
        "(max Moves (or (move Add (to 0 if:(is Empty 1))) (move Add (to 1 if:(is Empty 1)))))";
    let rules =
        game(2, ROW, &format!("(play {moves}) (end (if (is Occupied 0) (result Mover Win)))"));
    assert_eq!(play(&of(&[(&rules, "")], FIRST_TO_THREE), "").moves, "0-0 1-1");
}

#[test]
fn a_game_that_does_not_end_is_drawn() {
    let rules = "(play (move Select (from 0))) (end (if (is Full) (result Mover Win)))";
    let rules = of(&[(&game(2, ROW, rules), "")], FIRST_TO_THREE);
    assert_eq!(play(&rules, &format!("{} other", "0-0 ".repeat(2500))).scores, [1, 1]);
}

#[test]
fn a_situation_repeats_for_the_rules_and_for_a_search() {
    let rules =
        "(play (move Select (from 0))) (end (if (is Repeat Situational) (result Mover Win)))";
    let single = game(2, ROW, rules);
    let length = |rules: &str, searched_from| {
        let compiled = build(rules, true).unwrap();
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        (0..20).find(|&ply| {
            if ply == searched_from {
                engine.end_with_this_game();
            }
            engine.turn().unwrap();
            let Some(&action) = engine.moves().iter().find(|it| it.to().is_some()) else {
                return true;
            };
            engine.play(action).is_err()
        })
    };
    let (plies, rules) = (length(&single, 0), of(&[(&single, "")], FIRST_TO_THREE));
    assert!(plies.is_some());
    assert_eq!([0, 2, 20].map(|searched_from| length(&rules, searched_from)), [plies; 3]);
}

#[test]
fn each_game_draws_its_own_start() {
    let rules =
        format!(r#"(start (place Random {{"Disc1"}})) {PLACE} (end (if True (result Mover Win)))"#);
    let compiled = build(&of(&[(&game(2, ROW, &rules), "")], FIRST_TO_THREE), true).unwrap();
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    for site in 0..3 {
        assert_eq!(engine.outcomes(), Some(3));
        engine.draw(site).unwrap();
        assert_eq!(Vec::from_iter(engine.position().occupied()), [site]);
        for _ in 0..2 {
            engine.turn().unwrap();
            engine.play(engine.moves()[0]).unwrap();
        }
    }
    assert_eq!(engine.position().utility(Seat::FIRST), Some(WIN));
}

#[test]
fn games_that_cannot_share_an_image_are_refused_with_the_reason() {
    let first = filling(2, 0, "Win");
    for (own, other, reason) in [
        ("(rectangle 1 3)", "(rectangle 3 1)", "their boards"),
        ("Disc", "Pawn", "their pieces"),
        ("(players 2)", "(players 3)", "their number of players"),
        ("(piece", "(dice num:1) (piece", "their dice"),
        ("(play ", "(meta (swap)) (play ", "trade seats"),
        ("(equipment", "(mode Simultaneous) (equipment", "whether anything is hidden"),
    ] {
        let said = refusal(&of(&[(&first, ""), (&first.replace(own, other), "")], FIRST_TO_THREE));
        assert!(said.contains(reason), "{said}");
    }
}
