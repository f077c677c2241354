//! Each heuristic term, and the weights that the rules suggest.

use std::collections::BTreeSet;

use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_agents::{Agent, AgentKind, Budget, NoClock, Settings};
use pocketlud_compiler::Compiled;
use pocketlud_tables::Term;

use crate::{bundled, described, engine, play_to};

/// The sites that a one-ply search moves to, by `term` alone and over several seeds.
fn favourites(compiled: &Compiled, before: &[usize], term: Term, weight: i16) -> Vec<usize> {
    let mut engine = engine(compiled);
    play_to(&mut engine, before);
    let mut settings = Settings::untrained(AgentKind::AlphaBeta, engine.game());
    (settings.weights, settings.max_depth, settings.quiescence) = (Default::default(), 1, false);
    let settings = settings.with_terms(engine.game(), &[(term, weight)]);
    let site = |seed| {
        let mut agent =
            Agent::with_settings(&settings, engine.game(), vec![0; 8_000], seed).unwrap();
        agent.think(&mut engine, Budget::Work(u64::MAX), &NoClock).unwrap().to().unwrap()
    };
    Vec::from_iter(BTreeSet::from_iter((0..40).map(site)))
}

/// One disc on site 6 of a 5x5 board steps to a neighbour, and may take an enemy there.
fn duel(enemies: &str) -> Compiled {
    let step = "(move Step Orthogonal (to if:(not (is Friend (who at:(to))))))";
    let rules = format!(
        r#"(start {{ (place "Disc1" {{6}}) (place "Disc2" {{{enemies}}}) }})
           (play (forEach Piece "Disc" {step}))
           (end (if (no Pieces Next) (result Mover Win)))"#
    );
    described(2, "(board (square 5))", &rules)
}

#[test]
fn the_landmarks_pull_and_push() {
    let noughts = bundled("tic-tac-toe");
    assert_eq!(favourites(&noughts, &[], Term::CentreProximity, 100), [4]);
    assert_eq!(favourites(&noughts, &[], Term::SideProximity, -100), [4]);
    assert_eq!(favourites(&noughts, &[], Term::CornerProximity, 100), [0, 2, 6, 8]);
}

#[test]
fn blocked_rows_are_worth_nothing() {
    let noughts = bundled("tic-tac-toe");
    assert_eq!(favourites(&noughts, &[], Term::LineCompletion, 100), [4]);
    assert_eq!(favourites(&noughts, &[0, 4], Term::LineCompletion, 100), [2, 6]);
    assert_eq!(favourites(&noughts, &[], Term::LineCompletion, -100), [1, 3, 5, 7]);
}

#[test]
fn material_and_activity_have_either_sign() {
    assert_eq!(favourites(&duel("2 11"), &[], Term::Material, 100), [11]);
    assert_eq!(favourites(&duel("2 11"), &[], Term::Material, -100), [1, 5, 7]);
    assert_eq!(favourites(&duel("2 11"), &[], Term::Mobility, 100), [11]);
    assert_eq!(favourites(&duel("2 11"), &[], Term::Influence, -100), [1, 5]);
    assert_eq!(favourites(&duel("2 8 12"), &[], Term::UnthreatenedMaterial, 100), [7]);
}

/// Where a besieger likes to go on a 5x5 board, if every disc moves by `action`.
fn siege(own: &str, enemies: &str, action: &str) -> Vec<usize> {
    let rules = format!(
        r#"(start {{ (place "Disc1" {{{own}}}) (place "Disc2" {{{enemies}}}) }})
           (play (forEach Piece "Disc" {action}))
           (end (if (no Pieces Next) (result Mover Win)))"#
    );
    favourites(&described(2, "(board (square 5))", &rules), &[], Term::Siege, 100)
}

const STEP: &str = "(move Step Orthogonal (to if:(is Empty (to))))";

#[test]
fn a_siege_takes_a_lead_in_pieces() {
    assert_eq!(siege("6 24", "0", STEP), [1, 5]);
    assert_eq!(siege("6", "0", STEP), [1, 5, 7, 11]);
    assert_eq!(siege("6 22 24", "0 4", STEP), [1, 5]);
}

#[test]
fn sliders_are_besieged_only_by_twice_their_number() {
    let slide = "(move Slide Orthogonal (between (max 1)))";
    assert_eq!(siege("6 24", "0", slide), [1, 5]);
    assert!(siege("6 22 24", "0 4", slide).contains(&23));
}

#[test]
fn a_besieger_would_rather_take_a_piece_than_a_move() {
    let take = "(move Step Forward (to if:(not (is Friend (who at:(to))))))";
    let action = format!("(if (is Mover P1) (or {take} {STEP}) {STEP})");
    // The disc on 24 has no move to lose, and a disc on 1 would leave the one on 0 with one.
    assert_eq!(siege("6 19 23", "0 24", &action), [24]);
}

#[test]
fn pieces_head_for_where_they_are_promoted() {
    let draughts = bundled("english-draughts");
    let (data, pieces) = (HeuristicData::of(&draughts.game()), &draughts.equipment().pieces);
    assert!(data.goals[62] > data.goals[35] && data.goals[35] > data.goals[1]);
    let runners = pieces.iter().zip(data.runners).filter(|(_, is_runner)| **is_runner == 1);
    assert_eq!(BTreeSet::from_iter(runners.map(|(piece, _)| &piece.base_name)).len(), 1);
}

#[test]
fn seeds_count_most_in_the_store() {
    // The four pits nearest the store reach it, and the furthest of them gives nothing away.
    assert_eq!(favourites(&bundled("kalah"), &[], Term::OwnRegions, 100), [3]);
}

#[test]
fn the_rules_suggest_the_weights() {
    let weight = |compiled: &Compiled, term: Term| {
        HeuristicData::of(&compiled.game()).weights[term as usize]
    };
    let (ur, breakthrough) = (bundled("royal-game-of-ur"), bundled("breakthrough"));
    assert_eq!([Term::TrackProgress, Term::Material].map(|term| weight(&ur, term)), [100, -100]);
    assert_eq!(
        [Term::RegionProximity, Term::Material].map(|term| weight(&breakthrough, term)),
        [100; 2]
    );
    assert_eq!(weight(&bundled("amazons"), Term::Mobility), 100);
    let rules = "(play (move Add (to (sites Empty)))) (end (if (is Line 3) (result Mover Loss)))";
    assert_eq!(weight(&described(2, "(board (square 4))", rules), Term::LineCompletion), -100);
}

#[test]
fn chess_pieces_rank_by_their_moves() {
    let chess = bundled("chess");
    let worth = |name: &str| {
        let number = chess.equipment().pieces.iter().position(|piece| piece.name == name);
        HeuristicData::of(&chess.game()).worth[number.unwrap()]
    };
    assert!(2 * worth("Pawn1") < worth("Knight1") && worth("Knight1") < worth("Queen1"));
    assert_eq!(worth("Rook1"), worth("Rook2"));
}
