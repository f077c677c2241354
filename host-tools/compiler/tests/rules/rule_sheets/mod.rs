//! Games in GDL.

mod errors;
mod grids;
mod invented;

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::{Concept, Engine, Seat, Turn, WIN};
use pocketlud_language::{Library, Report, Source};

const NOUGHTS: &str = include_str!("../../../../tests/samples/noughts.kif");
const SHARES: &str = include_str!("../../../../tests/samples/shares.kif");

fn build(text: &str) -> Result<Compiled, Report> {
    compile(&Source::new("game.kif", text), &Library::default(), &Settings::default())
}

/// Plays the plies with these `keys`, and then lets `look` at the engine.
fn after<T>(game: &Compiled, keys: &[&str], look: impl FnOnce(&mut Engine) -> T) -> T {
    let mut memory = game.engine_memory();
    let engine = &mut Engine::new(game.game(), &mut memory).unwrap();
    for key in keys {
        let index = listed(game, engine).iter().position(|own| own == key).expect(key);
        engine.play(engine.moves()[index]).unwrap();
    }
    look(engine)
}

fn listed(game: &Compiled, engine: &mut Engine) -> Vec<String> {
    engine.turn().unwrap();
    engine.moves().iter().map(|&action| game.equipment().move_key(engine.game(), action)).collect()
}

fn goals(engine: &mut Engine) -> Vec<i32> {
    assert_eq!(engine.turn(), Ok(Turn::Over));
    engine.game().seats().map(|seat| engine.position().score(seat)).collect()
}

/// How many whole games end with each goal of the first role: 0, 50 and 100.
fn count_games(engine: &mut Engine, counts: &mut [u32; 3]) {
    if engine.turn() == Ok(Turn::Over) {
        return counts[goals(engine)[0] as usize / 50] += 1;
    }
    let words = engine.position().words().to_vec();
    for action in engine.moves().to_vec() {
        engine.explore(action).unwrap();
        count_games(engine, counts);
        engine.restore(&words).unwrap();
    }
}

#[test]
fn tic_tac_toe_has_its_known_numbers_of_wins_draws_and_losses() {
    let mut counts = [0; 3];
    after(&build(NOUGHTS).unwrap(), &[], |engine| count_games(engine, &mut counts));
    assert_eq!(counts, [77_904, 46_080, 131_184]);
}

#[test]
fn roles_that_take_turns_have_no_secrets_and_no_ply_for_waiting() {
    let game = build(NOUGHTS).unwrap();
    assert!(!game.game().has_secrets() && !game.game().concepts().contains(Concept::Simultaneous));
    let eight =
        ["1 1", "2 2", "3 3", "1 2", "3 2", "3 1", "1 3", "2 3"].map(|at| format!("(mark {at})"));
    for plies in 0..=8 {
        let keys = Vec::from_iter(eight[..plies].iter().map(String::as_str));
        let (moves, mover) =
            after(&game, &keys, |it| (listed(&game, it).len(), it.position().mover().index()));
        assert_eq!((moves, mover), (9 - plies, plies % 2));
    }
}

#[test]
fn the_same_facts_are_the_same_position() {
    let game = build(NOUGHTS).unwrap();
    let key = |keys| after(&game, keys, |engine| engine.position().key());
    assert_eq!(
        key(&["(mark 1 1)", "(mark 2 2)", "(mark 3 3)"]),
        key(&["(mark 3 3)", "(mark 2 2)", "(mark 1 1)"])
    );
}

#[test]
fn moves_are_made_at_once_and_goals_are_utilities() {
    let game = build(SHARES).unwrap();
    assert!(game.game().has_secrets());
    let plies = ["(ask large)", "(ask small)", "(ask large)", "(ask large)"];
    assert_eq!(after(&game, &plies, goals), [40, 20]);
    assert_eq!(
        after(&game, &plies, |engine| engine.position().utility(Seat::FIRST)),
        Some(-WIN / 5)
    );
    let facts = |plies| {
        after(&game, plies, |engine| Vec::from_iter(engine.position().facts().map(str::to_owned)))
    };
    assert_eq!(facts(&plies[..1]), ["has ann 0", "has bob 0", "round 0"]);
    assert_eq!(facts(&plies[..2]), ["has ann 2", "has bob 1", "round 1"]);
}

#[test]
fn a_ring_of_links_does_not_reach_itself_without_a_start() {
    let text = "(role r) (link a b) (link b c) (link c a) (link c d)
        (<= (legal r (light ?x)) (link ?x ?y)) (legal r rest)
        (<= (next (lit ?x)) (does r (light ?x))) (next done)
        (<= (reached ?x) (true (lit ?x)))
        (<= (reached ?y) (reached ?x) (link ?x ?y))
        (<= terminal (true done))
        (<= (goal r 100) (reached d)) (<= (goal r 0) (not (reached d)))";
    let game = build(text).unwrap();
    for (key, goal) in [("(light a)", 100), ("(light b)", 100), ("(light c)", 100), ("rest", 0)] {
        assert_eq!(after(&game, &[key], goals), [goal], "{key}");
    }
}

#[test]
fn what_is_not_a_role_makes_no_move() {
    let text = "(role r) (legal r go) (legal ghost go) (next done) (<= terminal (true done))
        (<= (next haunted) (does ghost go))
        (<= (goal r 0) (true haunted)) (<= (goal r 100) (not (true haunted)))";
    assert_eq!(after(&build(text).unwrap(), &["go"], goals), [100]);
}

#[test]
fn a_variable_may_have_its_value_from_a_caller() {
    let text = NOUGHTS
        .replace("(or (distinct ?column ?c) (distinct ?row ?r))", "(apart ?column ?row ?c ?r)")
        + "(<= (apart ?a ?b ?c ?d) (distinct ?a ?c)) (<= (apart ?a ?b ?c ?d) (distinct ?b ?d))";
    let mut counts = [0; 3];
    after(&build(&text).unwrap(), &["(mark 2 2)"], |engine| count_games(engine, &mut counts));
    assert_eq!(counts.iter().sum::<u32>(), 25_872);
}

#[test]
fn a_relation_without_end_is_grounded_as_far_as_it_is_asked_about() {
    let text = "(role r) (init (at (s (s zero))))
        (even zero) (<= (even (s (s ?n))) (even ?n))
        (<= (legal r down) (true (at (s ?n)))) (<= (legal r stop) (true (at ?n)) (even ?n))
        (<= (next (at ?n)) (does r down) (true (at (s ?n))))
        (<= terminal (true (at zero))) (goal r 100)";
    let game = build(text).unwrap();
    assert_eq!(after(&game, &[], |engine| listed(&game, engine)), ["down", "stop"]);
    assert_eq!(after(&game, &["down"], |engine| listed(&game, engine)), ["down"]);
}

#[test]
fn case_layout_and_comments_are_no_part_of_the_rules() {
    let shouted = NOUGHTS.to_uppercase().replace('(', " ( ").replace("; THREE", "; 3");
    assert_eq!(build(&shouted).unwrap().rules(), build(NOUGHTS).unwrap().rules());
    assert_ne!(
        build(&NOUGHTS.replace("50", "40")).unwrap().rules(),
        build(NOUGHTS).unwrap().rules()
    );
}
