//! A Simplified Boardgames file in place of a bundled game.

use std::fs;

use crate::{failure, report, text};

#[test]
fn the_manuals_example_is_counted_played_packed_and_rebuilt() {
    let manual = include_str!("../../../docs/sbg.md");
    let example = manual.split("```").nth(1).unwrap().strip_prefix("text").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let [game, first, second] = ["My Race.sbg", "first.uf2", "second.uf2"]
        .map(|name| folder.path().join(name).to_str().unwrap().to_owned());
    fs::write(&game, example).unwrap();

    assert_eq!(report(&["check", &game])["fits_device"], true);
    assert_eq!(report(&["perft", &game, "--depth", "2"])["nodes"], 16);
    let played = report(&["match", &game, "--agents", "alpha-beta,random", "--work", "20000"]);
    assert!(played["utility"].as_f64().unwrap() > 0.5, "{played}");
    assert!(failure(&["check", &game, "--option", "Size/5"], 1).contains("it has no options"));

    let packed = report(&["pack", &game, "--board", "picosystem", "-o", &first]);
    assert_eq!(packed["games"][0], "my-race");
    fs::write(&game, example.replace("(0,1,e)", "(0,1)")).unwrap();
    assert!(failure(&["check", &game], 1).contains("My Race.sbg:10:7: expected `,` after dy"));
    text(&["pack", &first, "--board", "picosystem", "-o", &second]);
    assert!(fs::read(first).unwrap() == fs::read(second).unwrap());
}

#[test]
fn a_game_is_exported_and_replaces_no_file_unasked() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("gardner.kif");
    let file = file.to_str().unwrap();
    assert_eq!(report(&["export", "regular-gardner", "-o", file])["game"], "Regular Gardner");
    assert!(fs::read_to_string(file).unwrap().contains("(init (cell 4 0 white_king))"));

    assert!(failure(&["export", "regular-chess", "-o", file], 1).contains("--force replaces it"));
    text(&["export", "regular-chess", "-o", file, "--force"]);
    assert!(fs::read_to_string(file).unwrap().contains("(init (cell 4 7 black_king))"));
    let refusal = failure(&["export", "chess", "-o", file, "--force", "--json"], 1);
    assert!(refusal.starts_with("chess.lud: only a Simplified Boardgame"), "{refusal}");
    assert!(failure(&["export", "regular-chess", "-o", "chess.sbg"], 2).contains("end in .kif"));
}
