//! Positions with one right answer.

use pocketlud_agents::{AgentKind, Budget, NoClock};
use pocketlud_compiler::Compiled;
use pocketlud_engine::Turn;
use rand::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::{SEARCHES, agent, bundled, choice, described, engine, play_to};

/// After moves to `before`, each of these searches moves to one of `answers`.
fn check(kinds: &[AgentKind], compiled: &Compiled, before: &[usize], answers: &[usize]) {
    let mut engine = engine(compiled);
    play_to(&mut engine, before);
    for (&kind, seed) in kinds.iter().flat_map(|kind| (0..4).map(move |seed| (kind, seed))) {
        let site = choice(kind, &mut engine, 3_000_000, seed).to().unwrap();
        assert!(answers.contains(&site), "{kind} moved to {site} with seed {seed}");
    }
}

#[test]
fn the_shortest_win_is_taken() {
    // The centre would win too, two plies later.
    check(&SEARCHES, &bundled("tic-tac-toe"), &[0, 5, 1, 7], &[2]);
}

#[test]
fn a_lost_game_gets_the_longest_defence() {
    // Blocking loses to a fork, and anything else at once.
    check(&SEARCHES, &bundled("tic-tac-toe"), &[0, 1, 4], &[8]);
}

#[test]
fn an_open_three_is_made_and_prevented() {
    let connect_four = bundled("connect-four");
    check(&SEARCHES, &connect_four, &[2, 9, 3, 10], &[1, 4]);
    check(&SEARCHES, &connect_four, &[2, 9, 3], &[1, 4]);
}

#[test]
fn among_three_the_next_player_is_blocked() {
    let rules = "(play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Win)))";
    let compiled = described(3, "(board (rectangle 1 11))", rules);
    check(&SEARCHES, &compiled, &[6, 0, 8, 10, 1, 4], &[2]);
}

#[test]
fn a_team_mate_is_not_blocked() {
    // Seat 1 can block its partner, seat 2, at site 2, or seat 3 at site 8; or do neither.
    let start = r#"(start { (set Team 1 {P1 P2}) (set Team 2 {P3 P4})
        (place "Disc2" {0 1}) (place "Disc4" {3 4 5}) (place "Disc3" {6 7 9 10}) })"#;
    let end = "(end (if (is Line 3) (result TeamMover Win)))";
    let rules = format!("{start} (play (move Add (to (sites Empty)))) {end}");
    check(&SEARCHES, &described(4, "(board (rectangle 1 11))", &rules), &[], &[8]);
}

#[test]
fn a_move_that_breaks_the_engine_is_an_unknown_leaf() {
    // A disc on site 0 beside none on site 3 divides by zero. Any other first move loses.
    let rules = "(play (move Add (to (sites Empty))
                     (then (set Score Mover (/ 1 (+ (last To) (state at:3)))))))
                 (end (if (> (last To) 0) (result Mover Loss)))";
    check(&SEARCHES, &described(2, "(board (rectangle 1 4))", rules), &[], &[0]);
}

#[test]
fn a_forced_move_costs_nothing() {
    let compiled = bundled("tic-tac-toe");
    let mut engine = engine(&compiled);
    play_to(&mut engine, &[0, 1, 2, 4, 3, 5, 7, 6]);
    for kind in SEARCHES {
        let mut agent = agent(kind, &engine, 0);
        let action = agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap();
        assert_eq!((action.to(), agent.work()), (Some(8), 0));
    }
}

#[test]
fn a_solved_game_ends_the_search_early() {
    let compiled = bundled("tic-tac-toe");
    let mut engine = engine(&compiled);
    play_to(&mut engine, &[0, 4, 8]);
    for kind in [AgentKind::AlphaBeta, AgentKind::Uct, AgentKind::Mast, AgentKind::PnMcts] {
        let mut agent = agent(kind, &engine, 0);
        let action = agent.think(&mut engine, Budget::Work(50_000_000), &NoClock).unwrap();
        assert!(action.to().unwrap() % 2 == 1 && agent.work() < 50_000_000, "{kind}");
    }
}

#[test]
fn the_rules_name_the_victim_of_a_hop_a_landing_and_a_removal() {
    for name in ["english-draughts", "breakthrough", "nine-mens-morris"] {
        let compiled = bundled(name);
        let (mut engine, game) = (engine(&compiled), compiled.game());
        let (places, mut captures) = (Vec::from_iter(game.victim_places()), 0);
        let mut random = Xoshiro128PlusPlus::seed_from_u64(1);
        while let Ok(Turn::Seat(mover)) = engine.turn() {
            let other = game.seats().find(|&seat| seat != mover).unwrap();
            let before = Vec::from_iter(engine.position().owned(other));
            let action = engine.play_at_random(&mut random).unwrap().unwrap();
            let named =
                Some(places[action.rule()].site(&action)).filter(|site| before.contains(site));
            let is_gone = |&site: &usize| engine.position().owned(other).all(|kept| kept != site);
            assert_eq!(named, before.iter().copied().find(is_gone), "{name}");
            captures += usize::from(named.is_some());
        }
        assert!(captures > 2, "{name}");
    }
}

/// Of 25 sites only four pass the rule's check, and three of those lose at once.
#[test]
fn moves_that_fail_their_check_are_never_chosen() {
    let rules = "(play (do (move Add (to (sites Empty))) ifAfterwards:(can Move (move Add (to
                     (sites Empty) if:(is In (last To) (sites {3 17 18 19})))))))
                 (end { (if (is Occupied 3) (result Mover Loss)) (if (is Occupied 19) (result Mover Loss))
                        (if (is Occupied 18) (result Mover Loss)) })";
    let compiled = described(2, "(board (square 5))", rules);
    let mut engine = engine(&compiled);
    engine.pseudo_legal_turn(0).unwrap();
    assert_eq!(engine.moves().len(), 25);
    check(&SEARCHES, &compiled, &[], &[17]);
    for kind in SEARCHES {
        for work in (0..3000).step_by(50) {
            let site = choice(kind, &mut engine, work, work).to().unwrap();
            assert!([3, 17, 18, 19].contains(&site), "{kind} moved to {site} after {work}");
        }
    }
}
