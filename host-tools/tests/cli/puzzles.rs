//! `pocketlud puzzles`, and the puzzles that a pack holds.

use std::fs;

use pocketlud_agents::learnt;
use pocketlud_builder::PackBytes;
use pocketlud_engine::{Game, IMAGE_VERSION};
use pocketlud_firmware::hardware::MEMORY_WORDS;
use pocketlud_firmware::pack::{Entry, GameKey, Pack};
use pocketlud_firmware::puzzles::{Puzzle, TAG};
use pocketlud_firmware::replay;
use pocketlud_firmware::saves::Setup;
use pocketlud_formats::List;
use pocketlud_simulator::{Config, Simulator};
use serde_json::json;

use crate::Home;

/// How many puzzles a game has. Each must be legal up to its solution.
pub fn count(entry: Entry<'_>) -> usize {
    let game = Game::open(entry.image().unwrap()).unwrap();
    let game = game.with_learnt(entry.learnt().unwrap().unwrap_or_default());
    let check = |puzzle: &Puzzle<'_>| {
        let (events, mut played) =
            (Vec::from_iter(puzzle.events.clone().chain([puzzle.solution])), 0);
        let (setup, memory) = (Setup::new("", 0, 0, 1, 0), &mut vec![0; MEMORY_WORDS]);
        replay(game, &setup, &events, memory, |index, _, _| played = index + 1).unwrap();
        assert_eq!(played, events.len(), "{:?}", entry.label());
    };
    List::new(learnt::part(&game, TAG).unwrap_or_default()).inspect(check).count()
}

fn packed(home: &Home, line: &str) -> PackBytes {
    home.run(&format!("pack {line} -o games.pack")).unwrap();
    PackBytes::new(&fs::read(home.0.path().join("games.pack")).unwrap())
}

#[test]
fn thirty_bundled_games_have_twenty_and_the_starters_keep_theirs_on_a_pico() {
    let counts = |board: &str| {
        let bytes = packed(&Home::new(), &format!("--bundled --board {board}"));
        let entries = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap().entries();
        Vec::from_iter(entries.map(|entry| (entry.label().unwrap().starter, count(entry))))
    };
    let (roomy, small) = (counts("picosystem"), counts("pico-lcd13"));
    assert!(roomy.iter().filter(|game| game.1 == 20).count() >= 30);
    assert!(
        roomy.len() == small.len()
            && roomy.iter().zip(&small).all(|(all, kept)| !all.0 || all == kept)
    );
}

#[test]
fn a_game_of_ones_own_gets_puzzles_that_the_handheld_sets_and_marks() {
    let home = Home::new();
    let text = pocketlud_catalog::Catalog::default()
        .find("tic-tac-toe")
        .unwrap()
        .text()
        .replace("(square 3)", "(rectangle 3 4)");
    fs::write(home.0.path().join("mine.lud"), text).unwrap();
    let bytes = packed(&home, "mine.lud --puzzles --board picosystem");
    assert_eq!(
        count(Pack::open(&bytes, IMAGE_VERSION as u16).unwrap().find(GameKey::of("mine")).unwrap()),
        20
    );

    let found = home.run("puzzles mine.lud --count 3").unwrap();
    assert_eq!(found["puzzles"].as_array().unwrap().len(), 3);
    let handheld =
        &mut Simulator::new(packed(&home, "mine.lud --board picosystem"), Config::default());
    let mut press = |script: &str| {
        handheld.run(&script.parse().unwrap());
        handheld.seen()
    };
    press("a up*4 a");
    let choices = 0..found["puzzles"][0]["choices"].as_u64().unwrap();
    let solves = |choice: &u64| {
        let is_right = press(&format!("a y*{choice} a")).title == "Solved!";
        press("b");
        is_right
    };
    assert_eq!(choices.filter(solves).count(), 1);
    assert!(handheld.seen().text.ends_with("solved"));
}

#[test]
fn dice_are_refused_with_the_reason() {
    let home = Home::new();
    assert!(home.run("puzzles backgammon").unwrap_err().contains("backgammon: it has dice"));
    assert_eq!(home.run("pack senet --puzzles --board picosystem").unwrap()["puzzles"], json!([]));
}
