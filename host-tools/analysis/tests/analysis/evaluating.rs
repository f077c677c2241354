//! The flaws of three historical rule sets, and what is said of sound ones.

use pocketlud_agents::AgentKind;
use pocketlud_analysis::{Comparison, Effort, Evaluation, FlawKind, Solution};
use pocketlud_catalog::{Entry, Source, Variant};
use pocketlud_compiler::Settings;

use crate::{AWKWARD, CATALOG, assert_is_only_text};

const QUICK: Effort = Effort { scale: 0.02, games: 12, agent: Some(AgentKind::AlphaBeta), seed: 1 };

fn load(game: &str, options: &[&str]) -> Entry {
    let options = options.iter().map(|&option| option.to_owned()).collect();
    CATALOG.load(game, &Variant { options, ruleset: None }).unwrap()
}

fn evaluate(entry: &Entry, effort: Effort) -> Evaluation {
    Evaluation::of(&entry.name, entry.compiled.game(), &effort, &|_| ()).unwrap()
}

/// A game on a row of six cells.
fn row(players: usize, play: &str, end: &str) -> Evaluation {
    let equipment = r#"(equipment {(board (rectangle 1 6)) (piece "Disc" Each)})"#;
    let text =
        format!("(game \"Row\" (players {players}) {equipment} (rules (play {play}) (end {end})))");
    let entry = CATALOG.build(Source::new("row.lud", text), &Settings::default()).unwrap();
    evaluate(&entry, Effort { scale: 0.001, ..QUICK })
}

#[test]
fn mu_torere_is_won_on_the_first_move_only_without_its_opening_rule() {
    let without = evaluate(&load("tests/games/mu-torere.lud", &["Opening Rule/Without"]), QUICK);
    assert_eq!(without.solution, Some(Solution::Win { seat: 1, moves: 1 }));
    assert!(without.verdict.contains("won on the first move"), "{without}");
    assert_eq!(without.seat_utilities, [1.0, -1.0]);

    let with = evaluate(&load("tests/games/mu-torere.lud", &[]), QUICK);
    assert!(!matches!(with.solution, Some(Solution::Win { .. })), "{with}");
    assert!(with.strengths[3].length.value > 20.0, "{with}");
}

#[test]
fn small_merels_cycles_and_its_capped_games_are_no_draws() {
    let effort = Effort { scale: 0.1, games: 4, ..QUICK };
    let merels = evaluate(&load("tests/games/small-merels.lud", &[]), effort);
    assert_eq!(merels.solution, Some(Solution::Endless));
    assert!(merels.verdict.contains("prone to cycles"), "{merels}");
    let [random, .., top] = &merels.strengths[..] else { panic!("{merels}") };
    assert!(
        top.cycles.value > 0.5 && top.capped.value > 0.5 && random.capped.value == 0.0,
        "{merels}"
    );
    assert_eq!(merels.draw_share, 0.0);
}

#[test]
fn a_king_that_cannot_be_captured_biases_tafl() {
    let [likewise, except] =
        ["King/Likewise", "King/Except"].map(|it| load("tests/games/tafl.lud", &[it]));
    let games = [("likewise", likewise.compiled.game()), (AWKWARD, except.compiled.game())];
    let comparison = Comparison::of(&games, &Effort { games: 24, ..QUICK }, &|_| ()).unwrap();
    assert!(comparison.variants[1].verdict.contains("biased towards player 2"), "{comparison}");
    assert!(comparison.differences[0].starts_with("Score of player 1: -"), "{comparison}");
    assert_is_only_text(&comparison.html(&[&likewise.compiled, &except.compiled]));
    assert_is_only_text(&comparison.variants[1].html(&except.compiled));
}

#[test]
fn tic_tac_toe_is_a_draw_with_a_lower_ladder_than_hex() {
    let crosses = evaluate(&load("tic-tac-toe", &[]), Effort { scale: 0.1, ..QUICK });
    assert_eq!((crosses.solution, crosses.draw_share), (Some(Solution::Draw), 1.0));
    assert!(crosses.has(FlawKind::Drawish) && !crosses.has(FlawKind::Cycles), "{crosses}");
    let effort = Effort { scale: 0.05, games: 24, agent: Some(AgentKind::Grave), ..QUICK };
    let hex = evaluate(&load("hex", &["Board Size/7x7"]), effort);
    assert!(hex.ladder.gain.interval[0] > crosses.ladder.gain.interval[1], "{hex}{crosses}");
    assert_eq!(hex.draw_share, 0.0);
}

#[test]
fn a_forced_win_is_counted_in_the_moves_of_the_winner() {
    let add = "(move Add (to (sites Empty)))";
    let pair = row(2, add, "(if (is Line 2) (result Mover Win))");
    assert_eq!(pair.solution, Some(Solution::Win { seat: 1, moves: 2 }));
    let last = row(2, add, "(if (is Full) (result Mover Win))");
    assert_eq!(last.solution, Some(Solution::Win { seat: 2, moves: 3 }));
    assert!(pair.has(FlawKind::QuickWin) && last.has(FlawKind::QuickWin));
    let remembered =
        row(2, add, "{(if (is Line 2) (result Mover Win)) (if (is Cycle) (result Mover Draw))}");
    assert_eq!(remembered.solution, pair.solution);
}

#[test]
fn any_number_of_players_is_evaluated() {
    let three = row(3, "(move Add (to (count Moves)))", "(if (is Full) (result Mover Win))");
    assert!(three.verdict.contains("biased towards player 3"), "{three}");
    assert!(
        [FlawKind::Short, FlawKind::NoChoice, FlawKind::NoSkill].iter().all(|&it| three.has(it))
    );
    let rules =
        "{(if (is Line 3) (result Mover Win)) (if (= 3 (count Moves)) (result Mover Loss))}";
    let alone = row(1, "(move Add (to (sites Empty)))", rules);
    assert_eq!(alone.seat_utilities, [1.0]);
    assert!(alone.ladder.against_random.value > 0.0 && !alone.has(FlawKind::Biased), "{alone}");
}

#[test]
fn the_report_shows_where_play_went_and_one_whole_game() {
    let entry = load("tic-tac-toe", &[]);
    let crosses = evaluate(&entry, Effort { scale: 0.1, ..QUICK });
    // Good players fill the board, so each cell takes one move of each game.
    assert_eq!(crosses.moves_by_site, [QUICK.games; 9]);
    let page = crosses.html(&entry.compiled);
    assert!(page.contains(&format!("B2: {0} of {1} moves", QUICK.games, 9 * QUICK.games)));
    assert!(page.contains("It ends after 9 plies") && page.contains("Ply 9: player 1 plays "));
    assert!(!page.contains("Ply 10"));
}
