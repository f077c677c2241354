//! Packing games, and writing them to a folder that stands for the bootloader's drive.

use std::fs;

use serde_json::json;
use tempfile::TempDir;

use crate::{failure, report, text};

const PAIR: &str = r#"(game "Pair" (players 2)
    (equipment {(board (square 2)) (piece "Disc" Each)})
    (rules (play "Add") (end (if (is Line 2) (result Mover Win)))))"#;

/// A folder that is laid out as Ludii is, with a game that does not compile.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (path, contents) in [
            ("lud/Hex.lud", PAIR),
            ("lud/Broken.lud", "(game"),
            ("def/a.def", r#"(define "Add" (move Add (to (sites Empty))))"#),
        ] {
            fs::create_dir_all(folder.0.path().join(path).parent().unwrap()).unwrap();
            fs::write(folder.path(path), contents).unwrap();
        }
        folder
    }

    fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().into()
    }
}

fn pack<'a>(output: &'a str, games: &[&'a str]) -> Vec<&'a str> {
    [&["pack", "--board", "pico-lcd13", "-o", output], games].concat()
}

#[test]
fn a_library_is_packed_with_reasons_and_rebuilt_without_it() {
    let folder = Folder::new();
    let [ludii, first, second] = ["", "first.uf2", "second.uf2"].map(|name| folder.path(name));
    let packed = report(&pack(&first, &["hex", "hex", "--library", "--ludii", &ludii]));
    assert_eq!(packed["games"], json!(["hex", "hex-2"]));
    assert_eq!(packed["left_out"][0]["game"], "Broken");
    assert!(packed["left_out"][0]["reason"].as_str().unwrap().contains("Broken.lud:1:"));

    text(&pack(&second, &[&first]));
    assert!(fs::read(first).unwrap() == fs::read(second).unwrap());
}

#[test]
fn a_game_that_is_named_must_pack() {
    let folder = Folder::new();
    let (output, broken) = (folder.path("games.uf2"), folder.path("lud/Broken.lud"));
    assert!(failure(&pack(&output, &["tic-tac-toe", &broken]), 1).contains("Broken.lud:1:"));
    assert!(!fs::exists(output).unwrap());
    assert!(failure(&pack(&broken, &["tic-tac-toe"]), 2).contains("must end in .uf2 or .pack"));
}

#[test]
fn rebuilding_in_place_never_drops_a_game() {
    let folder = Folder::new();
    let (path, other) = (folder.path("games.pack"), folder.path("other.pack"));
    text(&pack(&path, &["achi", "tic-tac-toe"]));
    let mut damaged = fs::read(&path).unwrap();
    damaged[100] ^= 1;
    fs::write(&path, &damaged).unwrap();
    assert!(failure(&pack(&path, &[&path]), 1).contains("its source is damaged"));
    assert!(fs::read(&path).unwrap() == damaged);
    assert_eq!(report(&pack(&other, &[&path]))["games"], json!(["tic-tac-toe"]));
}

#[test]
fn flash_copies_a_sound_file_and_no_other() {
    let folder = Folder::new();
    let [file, drive, copy] =
        ["games.uf2", "def", "def/pocketlud.uf2"].map(|name| folder.path(name));
    let flash = ["flash", "--board", "pico-lcd13", "--drive", &drive, &file];
    text(&pack(&file, &["tic-tac-toe"]));
    assert!(text(&flash).contains("no handheld was flashed"));
    assert_eq!(report(&flash)["flashed"], false);
    let sound = fs::read(&file).unwrap();
    fs::write(&file, &sound[..1024]).unwrap();
    assert!(failure(&flash, 1).contains("cut short"));
    let mut damaged = sound.clone();
    damaged[6 * 512 + 100] ^= 1;
    fs::write(&file, damaged).unwrap();
    assert!(failure(&flash, 1).contains("damaged in `tic-tac-toe`"));
    assert!(fs::read(copy).unwrap() == sound);
}

#[test]
fn flash_names_the_cause_when_the_chip_and_the_board_differ() {
    let folder = Folder::new();
    let [file, drive, copy] =
        ["games.uf2", "def", "def/pocketlud.uf2"].map(|name| folder.path(name));
    let flash = |board| failure(&["flash", "--board", board, "--drive", &drive, &file], 1);
    text(&pack(&file, &["tic-tac-toe"]));
    fs::write(folder.path("def/INFO_UF2.TXT"), "UF2 Bootloader v1.0\nBoard-ID: RP2350\n").unwrap();
    let wrong_drive = flash("pico-lcd13");
    assert!(wrong_drive.contains("bootloader of an RP2350, but pico-lcd13 has an RP2040"));
    assert!(wrong_drive.contains("--board pico2-lcd13"));
    assert!(flash("pico2-lcd13").contains("is for an RP2040, but pico2-lcd13 has an RP2350"));
    assert!(!fs::exists(copy).unwrap());
}
