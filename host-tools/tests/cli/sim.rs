//! `pocketlud sim`, with no window.

use std::fs;
use std::path::Path;

use crate::{failure, text};

pub fn screenshot(folder: &Path, args: &[&str]) -> Vec<u8> {
    let path = folder.join("screen.png");
    text(&[&["sim", "--screenshot", path.to_str().unwrap()], args].concat());
    fs::read(path).unwrap()
}

/// A pack of just these games. Without one, each run of `sim` builds all that are bundled.
pub fn small_pack(folder: &Path, games: &[&str]) -> String {
    let path = folder.join("small.uf2").to_str().unwrap().to_owned();
    text(&[&["pack", "--no-tables", "--board", "picosystem", "-o", &path], games].concat());
    path
}

#[test]
fn a_script_and_a_seed_decide_the_screen() {
    let folder = tempfile::tempdir().unwrap();
    let pack = small_pack(folder.path(), &["backgammon"]);
    let line = ["backgammon", "--pack", &pack, "--keys", "a a*4", "--seed"];
    let roll = |seed| screenshot(folder.path(), &[&line[..], &[seed]].concat());
    let first = roll("1");
    assert!(first.starts_with(b"\x89PNG") && first == roll("1") && first != roll("2"));
}

#[test]
fn a_pack_runs_and_its_saves_bring_the_board_back() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["games.uf2", "saves.bin"].map(|name| folder.path().join(name));
    let [pack, saves] = paths.each_ref().map(|path| path.to_str().unwrap());
    text(&["pack", "hex", "kalah", "--board", "picosystem", "-o", pack]);
    let flags = ["--pack", pack, "--saves", saves];
    let library = screenshot(folder.path(), &flags);
    let board = screenshot(folder.path(), &[&flags[..], &["Kalah", "--keys", "a"]].concat());
    assert!(board != library && board == screenshot(folder.path(), &flags));
    assert!(failure(&["sim", "chess", "--pack", pack], 1).contains("no game called `chess`"));
}

#[test]
fn a_bad_script_or_file_name_is_bad_usage() {
    assert!(failure(&["sim", "--keys", "a start"], 2).contains("`start` is not a step"));
    assert!(failure(&["sim", "--screenshot", "game.lud"], 2).contains(".png"));
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_the_default_command_says_what_to_do() {
    let folder = tempfile::tempdir().unwrap();
    let mut command = crate::pocketlud(&[]);
    command.env_remove("DISPLAY").env("POCKETLUD_SAVES", folder.path().join("saves.bin"));
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(crate::stderr(&output).contains("--screenshot"));
}

#[test]
fn an_animation_has_the_pictures_on_the_way() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("film.png");
    let pack = small_pack(folder.path(), &["kalah"]);
    text(&[
        "sim",
        "kalah",
        "--pack",
        &pack,
        "--keys",
        "a a",
        "--animation",
        path.to_str().unwrap(),
    ]);
    let frames = fs::read(path).unwrap().windows(4).filter(|chunk| chunk == b"fcTL").count();
    assert!(frames > 10, "{frames}");
}
