//! `pocketlud saves`

use std::fs;

use pocketlud_device::Uf2;
use pocketlud_engine::MoveKind;
use pocketlud_firmware::hardware::{FlashLayout, MemoryFlash};
use pocketlud_firmware::saves::{AREA_BYTES, Event, Saves, Setup};
use serde_json::{Value, json};

use crate::stored::sample;
use crate::{Home, failure, report, text};

const STEP: u8 = MoveKind::Travel as u8;

fn column(listed: &Value, field: &str) -> Value {
    listed["games"].as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

fn write(home: &Home, name: &str, bytes: &[u8]) -> String {
    let path = home.0.path().join(name);
    fs::write(&path, bytes).unwrap();
    path.to_str().unwrap().to_owned()
}

/// One game, whose rules had the hash 1.
fn saves_of(game: &str, moves: &[(u16, u16)]) -> Vec<u8> {
    let mut flash = MemoryFlash(vec![0xFF; AREA_BYTES]);
    let mut saves = Saves::open(&mut flash).unwrap();
    saves.start(&mut flash, &Setup::new(game, 1, 0b11, 1, 1)).unwrap();
    for &(from, to) in moves {
        saves.append(&mut flash, Event::Move { from, to, kind: STEP, tag: 0 }).unwrap();
    }
    flash.0
}

#[test]
fn saves_from_before_a_correction_resume_whole() {
    let listed = report(&["saves", &sample("uncorrected-saves-v1.bin")]);
    assert_eq!(column(&listed, "name"), json!(["chess", "go-9x9", "turkish-draughts"]));
    assert_eq!(column(&listed, "rules_changed"), json!([true, true, true]));
    assert_eq!(column(&listed, "resumes"), json!([true, true, true]));
    assert_eq!(column(&listed, "legal_plies"), column(&listed, "plies"));
}

#[test]
fn a_save_that_outlasts_the_corrected_end_resumes_there_and_is_exported_whole() {
    let home = Home::new();
    let shuffle = [(24, 25), (39, 38), (25, 24), (38, 39)].repeat(3);
    let moves = [&[(16, 24), (47, 39)], &shuffle[..]].concat();
    let file = write(&home, "saves.bin", &saves_of("turkish-draughts", &moves));
    assert_eq!(
        text(&["saves", &file]),
        "turkish-draughts: 14 plies; resumes after ply 10 under changed rules\n"
    );
    let listed = home.run("saves saves.bin --export records").unwrap();
    let record = fs::read(home.0.path().join(listed["games"][0]["file"].as_str().unwrap()));
    let steps = &serde_json::from_slice::<Value>(&record.unwrap()).unwrap()["steps"];
    assert_eq!((&steps[9]["move"], &steps[9]["seat"]), (&json!("38-39"), &json!(2)));
    assert_eq!(steps[13], json!({ "from": 38, "to": 39, "kind": STEP, "tag": 0 }));
}

#[test]
fn a_copy_of_the_flash_brings_its_own_games() {
    let (home, layout) = (Home::new(), FlashLayout::new(2));
    let pack = Uf2::parse(&fs::read(sample("games-v1.uf2")).unwrap()).unwrap().pack().unwrap();
    let mut flash = vec![0xFF; layout.saves.start as usize];
    flash[layout.pack.start as usize..][..pack.len()].copy_from_slice(&pack);
    let copy = |saves: Vec<u8>| write(&home, "flash.bin", &[&flash[..], &saves].concat());

    let alone = report(&["saves", &sample("saves-v1.bin")]);
    assert_eq!(column(&alone, "resumes"), json!([true; 5].to_vec()));
    assert_eq!(report(&["saves", &copy(fs::read(sample("saves-v1.bin")).unwrap())]), alone);
    let lacking = &report(&["saves", &copy(saves_of("chess", &[(12, 28)]))])["games"][0];
    assert_eq!((&lacking["plies"], &lacking["resumes"]), (&json!(1), &json!(false)));
    assert_eq!(lacking["reason"], "the pack does not have it");
}

#[test]
fn records_are_of_version_1_and_replace_no_other_file() {
    let home = Home::new();
    let before = fs::read(sample("saves-v1.bin")).unwrap();
    write(&home, "saves.bin", &before);
    write(&home, "hex.json", b"mine");
    for _ in 0..2 {
        home.run("saves saves.bin --export .").unwrap();
    }
    let read = |name: &str| fs::read(home.0.path().join(name)).unwrap();
    let parse = |bytes: Vec<u8>| serde_json::from_slice::<Value>(&bytes).unwrap();
    let expected = parse(fs::read(sample("record-v1.json")).unwrap());
    assert_eq!(parse(read("royal-game-of-ur.json")), expected);
    assert_eq!(parse(read("hex.2.json"))["game"], "hex");
    assert!(read("hex.json") == b"mine" && read("saves.bin") == before);
    assert_eq!(fs::read_dir(home.0.path()).unwrap().count(), 7);
}

#[test]
fn a_file_without_saves_is_named() {
    let home = Home::new();
    let notes = write(&home, "notes.txt", &b"my own notes 123".repeat(AREA_BYTES / 16));
    for file in [notes, write(&home, "empty.bin", b""), sample("games-v1.uf2")] {
        assert!(failure(&["saves", &file], 1).starts_with(&format!("{file}: it holds no saves")));
    }
    let blank = write(&home, "blank.bin", &vec![0xFF; AREA_BYTES]);
    assert_eq!(report(&["saves", &blank])["games"], json!([]));
}
