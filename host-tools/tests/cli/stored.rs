//! What users may have stored must open for ever. Add samples of new versions, and never rewrite one.

use std::fs;

use pocketlud_agents::endgame::EndgameTable;
use pocketlud_agents::heuristic_data::HeuristicData;
use pocketlud_agents::learnt::parts;
use pocketlud_agents::learnt::patterns::Patterns;
use pocketlud_agents::learnt::weights::Weights;
use pocketlud_builder::PackBytes;
use pocketlud_catalog::{PerftUnit, perft};
use pocketlud_device::Uf2;
use pocketlud_engine::{Capacity, Engine, Game, IMAGE_VERSION};
use pocketlud_firmware::pack::{GameKey, Pack};
use pocketlud_firmware::saves::Saves;
use pocketlud_firmware::scene::Scene;
use pocketlud_learning::Learnt;
use pocketlud_simulator::{Config, SaveFile, Simulator};
use serde_json::json;

use crate::sim::screenshot;
use crate::{Home, report};

const GAMES: [&str; 5] =
    ["breakthrough", "hex", "pong-hau-ki", "regular-gardner", "royal-game-of-ur"];

pub fn sample(name: &str) -> String {
    format!("{}/tests/samples/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn an_image_of_version_1_plays_with_its_scene_and_its_heuristic_data() {
    let aligned = PackBytes::new(&fs::read(sample("breakthrough-v1.img")).unwrap());
    let game = Game::open(&aligned).unwrap();
    let mut memory = vec![0; game.engine_words()];
    let mut engine = Engine::new(game, &mut memory).unwrap();
    assert_eq!(perft(&mut engine, 4, PerftUnit::Turns).unwrap(), 256_036);
    assert!(Scene::read(game.scene()).unwrap().site(63).is_some());
    let goals = HeuristicData::of(&game).goals;
    assert!(goals[0] < goals[56] && goals[64] > goals[64 + 48], "{goals:?}");
}

#[test]
fn images_with_stacks_lists_and_a_history_play_alike_in_every_version() {
    for version in 1..=IMAGE_VERSION {
        let aligned = PackBytes::new(&fs::read(sample(&format!("heaps-v{version}.img"))).unwrap());
        let game = Game::open(&aligned).unwrap();
        let mut memory = vec![0; game.engine_words()];
        let mut engine = Engine::new(game, &mut memory).unwrap();
        assert_eq!(perft(&mut engine, 7, PerftUnit::Turns).unwrap(), 4032, "version {version}");
        assert_eq!(engine.more_room(Capacity::Stacks).is_some(), version > 1);
    }
}

#[test]
fn an_image_with_networks_plays_with_the_names_of_its_facts() {
    let aligned = PackBytes::new(&fs::read(sample("noughts-v2.img")).unwrap());
    let game = Game::open(&aligned).unwrap();
    let mut memory = vec![0; game.engine_words()];
    let mut engine = Engine::new(game, &mut memory).unwrap();
    assert!(engine.position().facts().eq(["turn x"]));
    assert_eq!(perft(&mut engine, 6, PerftUnit::Turns).unwrap(), 54_720);
}

#[test]
fn a_pack_of_version_1_keeps_what_was_learnt() {
    let bytes = Uf2::parse(&fs::read(sample("games-v1.uf2")).unwrap()).unwrap().pack().unwrap();
    let pack = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap();
    let game = |name| {
        let entry = pack.find(GameKey::of(name)).unwrap();
        Game::open(entry.image().unwrap()).unwrap().with_learnt(entry.learnt().unwrap().unwrap())
    };
    assert!(Weights::of(&game("breakthrough")).is_some());
    assert!(Patterns::of(&game("hex")).is_some());
    assert!(EndgameTable::of(&game("pong-hau-ki")).is_some());
}

#[test]
fn saves_of_version_1_resume_in_their_pack_in_its_rebuild_and_in_the_bundled_games() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["rebuilt.uf2", "saves.bin"].map(|name| folder.path().join(name));
    let [rebuilt, saves] = paths.each_ref().map(|path| path.to_str().unwrap());
    let old = sample("games-v1.uf2");
    assert_eq!(
        report(&["pack", &old, "--board", "pico-lcd13", "-o", rebuilt])["games"],
        json!(GAMES)
    );
    fs::copy(sample("saves-v1.bin"), saves).unwrap();
    for game in GAMES {
        let screen = |flags: &[&str]| screenshot(folder.path(), &[&[game], flags].concat());
        let resumed = screen(&["--saves", saves, "--pack", rebuilt]);
        assert!(resumed != screen(&["--pack", rebuilt]), "{game}");
        assert!(resumed == screen(&["--saves", saves]), "{game}");
        // The old pack has no guide, so its screen lacks the counts and the coordinates.
        let [then, now] = [&old, rebuilt].map(|pack| {
            let pack = Uf2::parse(&fs::read(pack).unwrap()).unwrap().pack().unwrap();
            let saves = SaveFile::in_memory(fs::read(sample("saves-v1.bin")).unwrap());
            let seen = Simulator::new(
                pack,
                Config { saves, game: Some(game.into()), ..Config::default() },
            )
            .seen();
            (seen.marks, seen.text)
        });
        assert_eq!(then, now, "{game}");
    }
}

#[test]
fn a_pack_from_before_a_correction_gets_the_corrected_rules_and_keeps_its_weights() {
    let home = Home::new();
    let paths = ["rebuilt.pack", "fresh.pack"].map(|name| home.0.path().join(name));
    let [rebuilt, fresh] = paths.each_ref().map(|path| path.to_str().unwrap());
    let old = sample("uncorrected-v1.pack");
    let games = ["go-9x9", "turkish-draughts"];
    let packed = report(&["pack", &old, games[0], "--board", "pico-lcd13", "-o", rebuilt]);
    assert_eq!(packed["games"], json!(games));
    report(&[&["pack", "--board", "pico-lcd13", "-o", fresh], &games[..]].concat());
    let contents = |path: &str| {
        let bytes = PackBytes::new(&fs::read(path).unwrap());
        let pack = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap();
        let entry = pack.find(GameKey::of(games[1])).unwrap();
        (entry.label().unwrap().rules_hash, entry.learnt().unwrap().unwrap().to_vec())
    };
    let [(before, weights), (after, kept), (now, _)] = [&old, rebuilt, fresh].map(contents);
    assert!(before != after && after == now);
    assert!(parts(&weights).all(|old| parts(&kept).any(|part| part == old)));
    assert!(Learnt::from_bytes(&kept).has_network());

    let (own, folder) = (Learnt::of(*b"OWN1", vec![7]), home.0.path().join("learnt"));
    fs::create_dir(&folder).unwrap();
    fs::write(folder.join(format!("{before:016x}.learnt")), own.to_file(before)).unwrap();
    home.run("pack turkish-draughts --board pico-lcd13 -o fresh.pack").unwrap();
    assert!(contents(fresh).1.windows(4).any(|tag| tag == b"OWN1"));
}

#[test]
fn a_kilothon_of_version_1_is_carried_on() {
    let home = Home::new();
    fs::copy(sample("kilothon-v1.csv"), home.0.path().join("scores.csv")).unwrap();
    fs::write(home.0.path().join("games.csv"), "name\ntic-tac-toe\nachi\n").unwrap();
    let run = "kilothon --profile device --clock-seconds 1 --games games.csv -o scores.csv";
    assert_eq!(home.run(run).unwrap()["resumed"], 2);
}

#[test]
fn the_first_guides_cards_puzzles_results_and_notes_are_read() {
    let bytes = PackBytes::new(&fs::read(sample("taught-v1.pack")).unwrap());
    let pack = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap();
    let [usual, small] =
        ["connect-four", "connect-four-6x5"].map(|name| pack.find(GameKey::of(name)).unwrap());
    let card = small.listing().unwrap().2;
    assert_eq!(
        (card.parent, card.variant, card.place),
        (Some(usual.key()), "6x5", "United States")
    );
    assert_eq!(
        (usual.guide().goal, usual.guide().diagrams.count()),
        ("To win, make a line of 4 of your pieces.", 2)
    );
    assert_eq!(crate::puzzles::count(usual), 20);

    let flash = &mut SaveFile::in_memory(fs::read(sample("taught-saves-v1.bin")).unwrap());
    let mut saves = Saves::open(flash).unwrap();
    let progress = saves.progress(flash, usual.key()).unwrap();
    assert_eq!(
        (progress.is_favourite, progress.results[1], saves.style().is_muted),
        (true, [0, 0, 1], true)
    );
    saves.resume(flash, usual.key()).unwrap();
    assert_eq!((saves.notes().resigned, saves.notes().is_turned), (Some(1), true));
}
