//! Packing a whole library.

use std::fs;

use pocketlud_builder::PackBytes;
use pocketlud_engine::IMAGE_VERSION;
use pocketlud_firmware::pack::{GameKey, Pack};
use pocketlud_learning::Learnt;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{failure, report, text};

const ADD: &str = "(move Add (to (sites Empty)))";

/// A folder that is laid out as Ludii is.
struct Library(TempDir);

impl Library {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn add(&self, path: &str, side: usize, play: &str, info: &str) {
        let (folder, name) = path.rsplit_once('/').unwrap();
        let description = format!(
            r#"(game "{name}" (players 2) (equipment {{(board (square {side})) (piece "Disc" Each)}})
                (rules (play {play}) (end (if (is Full) (result Mover Win)))))
               (metadata (info {{(classification "{folder}") {info}}}))"#
        );
        let folder = self.0.path().join("lud").join(folder);
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join(format!("{name}.lud")), description).unwrap();
    }

    fn run<T>(&self, flags: &[&str], run: impl Fn(&[&str]) -> T) -> T {
        let (ludii, output) = (self.0.path().to_str().unwrap(), self.0.path().join("games.pack"));
        let pack = ["pack", "--board", "pico-lcd13", "--library", "--ludii", ludii, "--no-tables"];
        run(&[&pack, &["-o", output.to_str().unwrap()][..], flags].concat())
    }
}

fn left_out(packed: &Value, cause: &str) -> Vec<String> {
    let games = packed["left_out"].as_array().unwrap().iter().filter(|game| game["cause"] == cause);
    games.map(|game| game["game"].as_str().unwrap().into()).collect()
}

#[test]
fn tests_and_stubs_are_no_part_of_the_library() {
    let library = Library::new();
    for path in ["board/space/Real", "test/null", "wip/Draft", "reconstruction/done/Partial"] {
        library.add(path, 2, ADD, "");
    }
    let packed = library.run(&[], report);
    assert_eq!((&packed["games"], &packed["left_out"]), (&json!(["real"]), &json!([])));
    assert_eq!(library.run(&["Draft"], report)["games"], json!(["draft", "real"]));
}

#[test]
fn a_family_or_a_class_is_packed_alone() {
    let library = Library::new();
    for path in ["board/war/chess/Kings", "board/war/leaping/Hops", "board/sow/Seeds", "math/Sums"]
    {
        library.add(path, 2, ADD, "");
    }
    let games = |flags: &[&str]| library.run(flags, report)["games"].clone();
    assert_eq!(games(&["--family", "war"]), json!(["hops", "kings"]));
    assert_eq!(games(&["--family", "Chess", "--family", "other"]), json!(["kings", "sums"]));
    assert_eq!(
        games(&["--family", "sow", "--bundled"]),
        json!([
            "bao",
            "congkak",
            "kalah",
            "mangala",
            "oware",
            "pallanguzhi",
            "toguz-kumalak",
            "seeds"
        ])
    );
    let refusal = library.run(&["--family", "cards"], |args| failure(args, 1));
    assert!(refusal.contains("`cards`") && refusal.contains("chess, leaping, math"), "{refusal}");
}

#[test]
fn many_games_that_are_left_out_are_summed_up_by_cause() {
    let library = Library::new();
    library.add("board/Fine", 2, ADD, "");
    library.add("board/Wide", 10, "(move Select (from (sites Board)) (to (sites Board)))", "");
    (10..22).for_each(|number| library.add(&format!("board/Typo {number}"), 2, "(mvoe)", ""));
    let packed = library.run(&[], report);
    assert_eq!(
        (left_out(&packed, "invalid").len(), left_out(&packed, "memory")),
        (12, vec!["Wide".into()])
    );
    let summary = library.run(&[], text);
    assert!(summary.contains("12 left out for a fault in the description: Typo 10, "), "{summary}");
    assert_eq!(summary.lines().count(), 4, "{summary}");
    assert_eq!(library.run(&["--verbose"], text).matches(".lud:2:").count(), 12);
}

#[test]
fn a_slow_game_goes_in_with_its_mark() {
    let library = Library::new();
    library.add("board/Quick", 2, ADD, "");
    let slow = "(move Add (to (sites Empty) if:(all Sites (sites Empty) if:(!= (* (site) (site)) (+ (* 4 (to)) 2)))))";
    library.add("board/Slow", 20, slow, "");
    assert_eq!(library.run(&[], report)["slow"], json!(["slow"]));
    let bytes = PackBytes::new(&fs::read(library.0.path().join("games.pack")).unwrap());
    let pack = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap();
    let [quick, slow] = ["quick", "slow"].map(|name| pack.find(GameKey::of(name)).unwrap());
    assert!(!quick.is_slow() && slow.is_slow() && slow.label().unwrap().title == "Slow");
}

#[test]
fn when_room_is_short_a_well_known_game_comes_before_smaller_ones() {
    let library = Library::new();
    let long = format!(r#"(rules "{} It is played like Famous.")"#, "word ".repeat(20_000));
    (10..24).for_each(|number| library.add(&format!("board/Small {number}"), 2, ADD, &long));
    library.add("board/Famous", 6, ADD, &long);
    library.add("board/Obscure", 6, ADD, &long);
    let packed = library.run(&[], report);
    assert_eq!(packed["games"][0], "famous");
    assert!(left_out(&packed, "flash").contains(&"Obscure".into()), "{packed}");
}

#[test]
fn neither_a_full_library_nor_a_table_takes_the_room_of_weights_or_of_a_starter_network() {
    let library = Library::new();
    let long = format!(r#"(rules "{}")"#, "word ".repeat(4_000));
    (10..70).for_each(|number| library.add(&format!("board/race/Small {number}"), 2, ADD, &long));
    let (ludii, output) = (library.0.path().to_str().unwrap(), library.0.path().join("games.pack"));
    let pack = ["pack", "--board", "pico-lcd13", "--bundled", "--library", "--family", "race"];
    let packed = report(&[&pack[..], &["--ludii", ludii, "-o", output.to_str().unwrap()]].concat());
    assert!(!left_out(&packed, "flash").is_empty());
    let bytes = PackBytes::new(&fs::read(output).unwrap());
    let pack = Pack::open(&bytes, IMAGE_VERSION as u16).unwrap();
    let learnt = |name| {
        let entry = pack.find(GameKey::of(name)).unwrap();
        Learnt::from_bytes(entry.learnt().unwrap().unwrap())
    };
    assert!(learnt("backgammon").has_network() && learnt("royal-game-of-ur").has_network());
    assert!(!learnt("ludo").is_empty() && !learnt("senet").is_empty());
}
