//! Draws: random starts, values and sites.

use std::collections::BTreeMap;

use pocketlud_engine::{Engine, Error, Seat, Turn};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::harness::{build, game, refusal};

const PIECES: &str = r#"(piece "A" P1) (piece "B" P1) (piece "C" P1) (piece "D" P1)"#;
const END: &str = "(end (if (is Full) (byScore)))";

fn on_a_row(sites: usize, rules: &str) -> String {
    game(2, &format!("(board (rectangle 1 {sites})) {PIECES}"), &format!("{rules} {END}"))
}

/// The letter of each piece, with a dot for an empty site, and then the first player's score.
fn picture(engine: &Engine<'_>) -> String {
    let position = engine.position();
    let letters = |site| -> String {
        let pieces = position.contents(site).filter_map(|placed| placed.piece);
        pieces.map(|piece| char::from(b'@' + piece.number() as u8)).collect()
    };
    let sites = (0..engine.game().board_sites()).map(|site| format!("{:.<1}", letters(site)));
    format!("{} {}", sites.collect::<String>(), position.score(Seat::FIRST))
}

/// Adds each position that the draws lead to, with its odds.
fn explore(engine: &mut Engine<'_>, odds: f64, found: &mut BTreeMap<String, f64>) {
    let Some(outcomes) = engine.outcomes() else {
        return *found.entry(picture(engine)).or_default() += odds;
    };
    assert_eq!(engine.turn(), Ok(Turn::Chance));
    let words = engine.position().words().to_vec();
    for outcome in 0..outcomes {
        engine.draw(outcome).unwrap();
        explore(engine, odds / outcomes as f64, found);
        engine.restore(&words).unwrap();
    }
}

/// The odds, as one in so many, of each position after the start, or after the first legal move.
fn odds(description: &str, after_a_move: bool) -> Vec<(String, u32)> {
    let [fast, plain] = [true, false].map(|optimise| {
        let compiled = build(description, optimise).unwrap();
        let mut memory = vec![0; compiled.game().engine_words()];
        let (mut engine, mut found) =
            (Engine::new(compiled.game(), &mut memory).unwrap(), BTreeMap::new());
        if after_a_move {
            engine.turn().unwrap();
            engine.play(engine.moves()[0]).unwrap();
        }
        explore(&mut engine, 1.0, &mut found);
        Vec::from_iter(found.into_iter().map(|(key, odds)| (key, odds.recip().round() as u32)))
    });
    assert_eq!(fast, plain, "the optimiser changed the odds");
    fast
}

fn evenly(pictures: &[&str]) -> Vec<(String, u32)> {
    pictures.iter().map(|&picture| (picture.into(), pictures.len() as u32)).collect()
}

fn shuffle() -> String {
    on_a_row(4, r#"(start (place Random {"A1" "B1" "C1" "D1"})) (play (move Pass))"#)
}

#[test]
fn a_shuffle_gives_every_order_the_same_odds() {
    let orders = odds(&shuffle(), false);
    assert_eq!(orders.len(), 24);
    assert!(orders.iter().all(|(order, odds)| *odds == 24 && !order.contains('.')), "{orders:?}");
}

#[test]
fn a_shuffled_stack_has_its_pieces_in_any_order() {
    for lots in [r#"{"A1" "B1"} count:{2 1}"#, r#"{(count "A1" 2) (count "B1" 1)}"#] {
        let rules = format!("(start (place Random {lots} 1)) (play (move Pass))");
        assert_eq!(odds(&on_a_row(2, &rules), false), evenly(&[".AAB 0", ".ABA 0", ".BAA 0"]));
    }
}

#[test]
fn random_shuffles_pass_a_test_of_uniformity() {
    const EXPECTED: f64 = 500.0;
    /// Chi-squared with 23 degrees of freedom is beyond these once in a thousand times each.
    const USUAL: std::ops::Range<f64> = 7.53..49.73;
    let compiled = build(&shuffle(), true).unwrap();
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    let (mut random, mut counts) =
        (Xoshiro128PlusPlus::seed_from_u64(1), BTreeMap::<_, f64>::new());
    for _ in 0..24 * EXPECTED as usize {
        engine.reset().unwrap();
        engine.roll_at_random(&mut random);
        *counts.entry(picture(&engine)).or_default() += 1.0;
    }
    let statistic: f64 = counts.values().map(|count| (count - EXPECTED).powi(2) / EXPECTED).sum();
    assert!(counts.len() == 24 && USUAL.contains(&statistic), "{statistic} of {counts:?}");
}

#[test]
fn pieces_are_scattered_only_on_the_empty_sites_of_their_region() {
    let start = r#"(start {(place "B1" 1) (place Random (sites {0 1 2 3}) {"A1"} count:2)})"#;
    let scattered = odds(&on_a_row(5, &format!("{start} (play (move Pass))")), false);
    assert_eq!(scattered, evenly(&[".BAA. 0", "AB.A. 0", "ABA.. 0"]));
    let crowded =
        on_a_row(3, r#"(start (place Random (sites {0 2}) {"A1"} count:9)) (play (move Pass))"#);
    assert_eq!(odds(&crowded, false), evenly(&["A.A 0"]));
}

#[test]
fn a_move_may_draw_values_and_sites() {
    let after =
        |effect| odds(&on_a_row(4, &format!("(play (move Add (to 0) (then {effect})))")), true);
    assert_eq!(
        after("(addScore Mover (value Random (range 2 4)))"),
        evenly(&["A... 2", "A... 3", "A... 4"])
    );
    assert_eq!(
        after(r#"(add (piece "B1") (to (sites Random)))"#),
        evenly(&["A..B 0", "A.B. 0", "AB.. 0"])
    );
    assert_eq!(
        after(r#"(add (piece "B1") (to (sites Random num:2)))"#),
        evenly(&["A.BB 0", "AB.B 0", "ABB. 0"])
    );
    let weighted = after(
        "(random {0.25 0.5 0.25} {(addScore Mover 1) (addScore Mover 2) (addScore Mover 3)})",
    );
    assert_eq!(weighted, [("A... 1".into(), 4), ("A... 2".into(), 2), ("A... 3".into(), 4)]);
    // The second draw comes only after one outcome of the first.
    let twice =
        after("(if (= (value Random (range 0 1)) 1) (addScore Mover (value Random (range 1 2))))");
    assert_eq!(twice, [("A... 0".into(), 2), ("A... 1".into(), 4), ("A... 2".into(), 4)]);
}

#[test]
fn a_draw_may_end_the_game_and_a_wrong_one_changes_nothing() {
    let rules = "(play (move Add (to 0) (then (addScore Mover (value Random (range -1 1))))))";
    let compiled = build(&on_a_row(1, rules), true).unwrap();
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    assert_eq!(engine.draw(0), Err(Error::IllegalRoll));
    engine.turn().unwrap();
    let action = engine.moves()[0];
    engine.play(action).unwrap();
    let refused = [engine.draw(3), engine.roll(&[]), engine.play(action)];
    assert_eq!(refused, [Error::IllegalRoll, Error::IllegalRoll, Error::IllegalMove].map(Err));
    assert_eq!((picture(&engine), engine.outcomes()), (". 0".into(), Some(3)));
    engine.draw(2).unwrap();
    assert_eq!((engine.turn(), picture(&engine)), (Ok(Turn::Over), "A 1".into()));

    engine.reset().unwrap();
    assert_eq!(engine.playout(&mut Xoshiro128PlusPlus::seed_from_u64(1), 9), Ok(1));
    assert_eq!(engine.turn(), Ok(Turn::Over));
}

#[test]
fn chance_in_the_choice_of_moves_is_refused() {
    let refused = refusal(&on_a_row(4, "(play (move Add (to (sites Random))))"));
    assert!(refused.contains("chance that decides which moves are legal"), "{refused}");
}

#[test]
fn each_step_of_a_sequence_draws_once_and_sees_the_draws_before() {
    let add = |piece| format!(r#"(add (piece "{piece}1") (to (sites Random)))"#);
    let steps = format!("(and (addScore P1 1) (seq {{{} {}}}))", add("A"), add("B"));
    let game = on_a_row(3, &format!("(play (move Pass (then {steps})))"));
    assert_eq!(odds(&game, true), evenly(&[".AB 1", ".BA 1", "A.B 1", "AB. 1", "B.A 1", "BA. 1"]));
}
