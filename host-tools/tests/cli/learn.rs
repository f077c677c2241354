//! Learning games, and the way of what is learnt into matches and packs.

use std::fs;

use pocketlud_catalog::{Catalog, Variant};
use pocketlud_learning::Learnt;

use crate::{Home, failure};

/// The rim wins, where the rules suggest the centre.
const RIM: &str = r#"
    (game "Rim" (players 2)
        (equipment {(board (square 5)) (piece "Disc" Each)})
        (rules
            (play (move Add (to (sites Empty))))
            (end (if (= (count Moves) 8)
                (byScore {
                    (score P1 (count Sites in:(intersection (sites Outer) (sites Occupied by:P1))))
                    (score P2 (count Sites in:(intersection (sites Outer) (sites Occupied by:P2))))
                })))))"#;

#[test]
fn what_is_learnt_about_a_file_wins_matches_and_goes_into_its_pack() {
    let home = Home::new();
    fs::write(home.0.path().join("rim.lud"), RIM).unwrap();
    let duel = "match rim.lud --agents portfolio,unprepared --work 20000 --games 20";
    let pack = "pack rim.lud --board picosystem";
    let (before, plain) = (home.run(duel).unwrap(), home.run(pack).unwrap());
    let packed = home.run(&format!("{pack} --learn 0.5")).unwrap();
    assert_eq!(packed["learnt"][0], "rim");
    assert!(packed["pack_bytes"].as_u64() > plain["pack_bytes"].as_u64());
    let elsewhere =
        format!("pack {} --board picosystem", home.0.path().join("games.uf2").display());
    assert_eq!(Home::new().run(&elsewhere).unwrap()["pack_bytes"], packed["pack_bytes"]);
    let after = home.run(duel).unwrap();
    assert!(
        after["utility"].as_f64().unwrap() > before["utility"].as_f64().unwrap() + 0.3,
        "{before} {after}"
    );

    let again = home.run("learn rim.lud --seconds 0.5").unwrap();
    assert_eq!(again["trials"][0]["curve"].as_array().unwrap().len(), 8);
    assert_eq!(again["kept"], false);
}

#[test]
fn a_study_that_keeps_no_network_leaves_its_draft_for_the_next() {
    let home = Home::new();
    let draft = |flags: &str| {
        home.run(&format!("learn tic-tac-toe --seconds 1 --into out{flags}")).unwrap();
        fs::read(home.0.path().join("out/tic-tac-toe.draft")).unwrap()
    };
    let first = draft("");
    assert!(first == draft("") && first != draft(" --resume"));
}

#[test]
fn every_shipped_file_is_for_the_rules_of_its_game() {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/learnt")).unwrap();
    let mut shipped = 0;
    for file in files.map(|file| file.unwrap()) {
        if let Some(name) = file.file_name().to_str().unwrap().strip_suffix(".learnt") {
            let rules = Catalog::default().load(name, &Variant::default()).unwrap().rules_hash();
            let read = Learnt::from_file(&fs::read(file.path()).unwrap(), rules);
            assert!(read.is_ok(), "run `pocketlud learn {name} --into host-tools/learnt`");
            shipped += 1;
        }
    }
    assert!(shipped > 0);
}

#[test]
fn no_time_is_bad_usage() {
    assert!(failure(&["learn", "hex", "--seconds", "0"], 2).contains("a number of seconds"));
}

#[test]
fn a_game_that_cannot_be_learnt_is_left_out_of_several() {
    let home = Home::new();
    let report = home.run("learn no-such-game tic-tac-toe --seconds 0.05").unwrap();
    assert_eq!(report["games"][0]["game"], "tic-tac-toe");
    assert_eq!(report["left_out"][0]["reason"], "there is no game of this name");
    assert!(home.run("learn no-such-game nor-this").unwrap_err().contains("left out nor-this"));
}
