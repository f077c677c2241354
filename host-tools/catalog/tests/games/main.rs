//! The bundled games, against the cases in `rules/` and the counts in `perft/`.

mod board;
mod optimiser;
mod script;
mod sudoku;

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use pocketlud_catalog::{Catalog, Entry, Family, Footprint};
use pocketlud_compiler::Settings;
use pocketlud_engine::{Engine, Turn};
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

static OPTIMISED: LazyLock<Vec<Entry>> = LazyLock::new(|| build_all(true));
static UNOPTIMISED: LazyLock<Vec<Entry>> = LazyLock::new(|| build_all(false));

/// Building takes longer than most of these tests, so they share the games.
fn build_all(optimise: bool) -> Vec<Entry> {
    let (catalog, settings) = (Catalog::default(), Settings { optimise, ..Settings::default() });
    let build = |game| catalog.find(game).and_then(|source| catalog.build(source, &settings));
    Catalog::bundled().map(|game| build(game).unwrap_or_else(|error| panic!("{error}"))).collect()
}

/// Runs the file that `folder` has for each game, and gives the games that have none.
fn run_files<'a>(folder: &str, games: &'a [Entry], max_nodes: u64) -> Vec<&'a str> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder);
    let (mut failures, mut untested) = (Vec::new(), Vec::new());
    for game in games {
        match fs::read_to_string(folder.join(format!("{}.txt", game.name))) {
            Ok(text) => failures.extend(script::run(game, &text, max_nodes)),
            Err(_) => untested.push(&*game.name),
        }
    }
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
    let tested = games.len() - untested.len();
    assert_eq!(fs::read_dir(&folder).unwrap().count(), tested, "a file in {folder:?} has no game");
    untested
}

#[test]
fn every_game_passes_its_rule_cases() {
    for games in [&OPTIMISED, &UNOPTIMISED] {
        assert_eq!(run_files("rules", games, u64::MAX), [""; 0], "these games have no cases");
    }
}

#[test]
fn small_perft_counts_match_other_engines() {
    run_files("perft", &OPTIMISED, 100_000);
}

#[test]
#[ignore = "counts 1,200 million positions"]
fn all_perft_counts_match_other_engines() {
    run_files("perft", &OPTIMISED, u64::MAX);
}

#[test]
fn every_game_describes_itself_and_fits_the_device() {
    for (game, entry) in Catalog::bundled().zip(&*OPTIMISED) {
        let info = &entry.info;
        assert_eq!(entry.name, game);
        let has_cards = entry.compiled.equipment().stock.is_some();
        assert!(info.family != Family::Other || has_cards, "{game}");
        for text in [&info.title, &info.variant, &info.origin, &info.rules] {
            assert!(!text.is_empty() && text.is_ascii(), "{game}: {text:?}");
        }
        assert_eq!(entry.compiled.warnings(), [], "{game}");
        assert_eq!(Footprint::of(&entry.compiled).misfit(), None, "{game}");
    }
}

/// In the least memory, as on the device, and with seeds that the compiler did not use.
#[test]
fn random_games_end_and_keep_their_seeds() {
    for entry in &*OPTIMISED {
        let game = &entry.name;
        let mut memory = vec![0; entry.compiled.game().engine_words()];
        let mut engine = Engine::new(entry.compiled.game(), &mut memory).unwrap();
        let pieces = |engine: &Engine| -> usize {
            engine.position().occupied().map(|site| engine.position().count(site)).sum()
        };
        let at_first = pieces(&engine);
        let mut random = Xoshiro128PlusPlus::seed_from_u64(2);
        for _ in 0..20 {
            engine.reset().unwrap();
            engine.playout(&mut random, 2_000).unwrap_or_else(|error| panic!("{game}: {error}"));
            assert_eq!(engine.turn(), Ok(Turn::Over), "{game}");
            assert!(entry.info.family != Family::Sow || pieces(&engine) == at_first, "{game}");
        }
    }
}

/// After some random plies, each seat takes its last move back whenever it can.
#[test]
fn no_game_lets_its_players_shuffle_for_ever() {
    for Entry { name: game, compiled, .. } in &*OPTIMISED {
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        let mut random = Xoshiro128PlusPlus::seed_from_u64(3);
        for opening in (0..100).step_by(5) {
            engine.reset().unwrap();
            engine.playout(&mut random, opening).unwrap();
            let mut last = HashMap::new();
            let ends = (0..5_000).any(|_| {
                if engine.turn() == Ok(Turn::Chance) {
                    engine.roll_at_random(&mut random);
                }
                let Turn::Seat(seat) = engine.turn().unwrap() else { return true };
                let moves = engine.moves();
                let back = moves.iter().find(|it| last.get(&seat) == Some(&(it.to(), it.from())));
                let action = *back.unwrap_or(&moves[random.next_u32() as usize % moves.len()]);
                last.insert(seat, (action.from(), action.to()));
                engine.play(action).unwrap();
                false
            });
            assert!(ends, "{game}, after {opening} random plies");
        }
    }
}

#[test]
fn the_last_move_is_in_a_key_only_while_it_matters() {
    let key = |game: &str, line: &str| {
        let compiled = &OPTIMISED.iter().find(|entry| entry.name == game).unwrap().compiled;
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        for word in line.split(' ') {
            script::play(&mut engine, compiled.equipment(), word).unwrap();
        }
        engine.position().key()
    };
    assert_eq!(key("chess", "e2-e3 e7-e6 d2-d3"), key("chess", "d2-d3 e7-e6 e2-e3"));
    // The boards are alike, but another amazon is to shoot.
    assert_ne!(
        key("amazons", "d1-d2 d3 a7-a8 a9 g1-g3 g4 a8-b8 c8 d2-c2"),
        key("amazons", "d1-c2 d3 a7-a8 a9 g1-g2 g4 a8-b8 c8 g2-g3"),
    );
}
