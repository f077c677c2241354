//! Simplified Boardgames, against a reading of the format that shares nothing with the compiler.

mod errors;
mod export;
mod invent;
mod reference;

use std::fs;

use pocketlud_compiler::{Compiled, Settings, compile};
use pocketlud_engine::{Engine, Seat, Turn, WIN};
use pocketlud_language::{Library, Report, Source};
use reference::{Rules, State};

const BUNDLED: [&str; 4] =
    ["regular-chess", "regular-gardner", "asymmetric-los-alamos", "escort-breakthrough"];

fn bundled(name: &str) -> String {
    fs::read_to_string(format!("{}/../catalog/games/{name}.sbg", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn build(text: &str, optimise: bool) -> Result<Compiled, Report> {
    let settings = Settings { optimise, ..Settings::default() };
    compile(&Source::new("game.sbg", text), &Library::default(), &settings)
}

/// `POCKETLUD_CASES` asks for more seeded cases.
fn seeds(cases: u64) -> std::ops::Range<u64> {
    0..std::env::var("POCKETLUD_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases)
}

/// The recorded counts of a bundled game with their depths, up to `most` for each case.
fn perft_counts(name: &str, most: usize) -> Vec<(usize, u32)> {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../catalog/tests/perft");
    let recorded = fs::read_to_string(format!("{folder}/{name}.txt")).unwrap();
    let counts = recorded.split_once("  plies ").unwrap().1.split_whitespace();
    let counts = counts.map(|count| count.parse().unwrap()).zip(1..);
    counts.filter(|&(count, _)| count <= most * seeds(1).end as usize).collect()
}

/// Checks the result, or the list of moves, which it gives in the reference's order.
fn agree(engine: &mut Engine, rules: &Rules, state: &State) -> Vec<pocketlud_engine::Move> {
    let turn = engine.turn().unwrap();
    let utility = engine.position().utility(Seat::FIRST).map(|utility| utility / WIN);
    assert_eq!(utility, rules.result(state), "{state:?}");
    let mut moves = engine.moves().to_vec();
    moves.sort_by_key(|action| (action.from(), action.to()));
    let ends = moves.iter().map(|action| (action.from().unwrap(), action.to().unwrap()));
    if turn != Turn::Over {
        assert_eq!(Vec::from_iter(ends), rules.moves(state), "{state:?}");
    }
    moves
}

/// Counts the lines of `depth` plies, and compares every position on the way.
fn perft(engine: &mut Engine, rules: &Rules, state: &State, depth: u32) -> usize {
    let (moves, words) = (agree(engine, rules, state), engine.position().words().to_vec());
    if depth == 1 {
        return moves.len();
    }
    let count = |action: pocketlud_engine::Move| {
        engine.restore(&words).unwrap();
        engine.explore(action).unwrap();
        perft(engine, rules, &state.after(action.from().unwrap(), action.to().unwrap()), depth - 1)
    };
    moves.into_iter().map(count).sum()
}

/// Plays seeded games beside the reference, and gives their plies.
fn playouts(compiled: &Compiled, rules: &Rules, games: u64) -> usize {
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    let playout = |seed| {
        let (mut state, mut dice) = (rules.start.clone(), invent::Dice::new(seed));
        engine.reset().unwrap();
        if rules.moves(&state).is_empty() {
            assert_eq!(engine.playout(&mut dice.0, 9), Ok(1), "a blocked player passes and loses");
        }
        loop {
            let moves = agree(&mut engine, rules, &state);
            if moves.is_empty() {
                return state.plies;
            }
            let action = moves[dice.below(moves.len())];
            engine.play(action).unwrap();
            state = state.after(action.from().unwrap(), action.to().unwrap());
        }
    };
    (0..games).map(playout).sum()
}

#[test]
fn the_bundled_games_agree_with_the_reference() {
    for name in BUNDLED {
        let text = bundled(name);
        let (compiled, rules) = (build(&text, true).unwrap(), Rules::read(&text));
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        for (count, depth) in perft_counts(name, 20_000) {
            engine.reset().unwrap();
            assert_eq!(perft(&mut engine, &rules, &rules.start, depth), count, "{name}");
        }
        assert!(playouts(&compiled, &rules, 10) > 100, "{name}");
    }
}

#[test]
fn invented_games_agree_with_the_reference() {
    let mut plies = 0;
    for seed in seeds(60) {
        let text = invent::game(seed);
        println!("{text}");
        for optimise in [true, false] {
            plies += playouts(&build(&text, optimise).unwrap(), &Rules::read(&text), 4);
        }
    }
    assert!(plies > 2_000, "{plies} plies test little");
}

#[test]
fn leaps_and_slides_are_found_however_they_are_written() {
    let listing = |rule: &str| {
        let text = format!("<<A>> <BOARD> 3 3 |..r| |...| |R..| <PIECES> R {rule} & <GOALS> 9 &");
        build(&text, true).unwrap().listing()
    };
    let usual = listing("(0,1,e)^*((0,1,e) + (0,1,p))");
    assert_eq!(listing("(0,1,e)(0,1,e)^* + (0,1,e)^*(0,1,p)"), usual);
    assert_eq!(listing("(0,1,p) + (0,1,e)(0,1,p) + (0,1,e)^2 + (0,1,e) + (0,1,e)"), usual);
    assert_ne!(listing("(0,1,e)^*"), usual);
}

#[test]
fn mutated_files_are_played_or_refused_with_a_place() {
    let texts = [bundled(BUNDLED[1]), invent::game(1), invent::game(2)];
    let mut outcomes = [0; 2];
    for seed in seeds(300) {
        let text = invent::mutate(&texts[seed as usize % texts.len()], seed);
        println!("{text}");
        let outcome = build(&text, true);
        outcomes[usize::from(outcome.is_ok())] += 1;
        match outcome {
            Ok(compiled) => {
                let mut memory = compiled.engine_memory();
                let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
                engine.playout(&mut invent::Dice::new(seed).0, 30).unwrap();
            }
            Err(report) => {
                let summary = report.summary();
                let place = Vec::from_iter(summary.split(':').take(3));
                assert!(place[1..].iter().all(|number| number.parse::<u32>().is_ok()), "{report}");
            }
        }
    }
    assert!(outcomes.iter().all(|&count| count > 10), "refused and played: {outcomes:?}");
}
