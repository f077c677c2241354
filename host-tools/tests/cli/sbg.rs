//! A Simplified Boardgames file in place of a bundled game.

use std::fs;

use crate::{Home, failure, report, text};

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

#[test]
fn perft_counts_the_joint_moves_of_a_rule_sheet() {
    let home = Home::new();
    let counts = |file: &str| {
        [1, 2, 3].map(|depth| {
            home.run(&format!("perft {file} --depth {depth}")).unwrap()["nodes"].clone()
        })
    };
    // Black's moves are forced, so its ply may go to white.
    let game = "<<A>> <BOARD> 3 4 |..b| |...| |...| |A..| <PIECES> A (0,1,e) + (1,1,e) & B (0,1,e) & <GOALS> 9 &";
    fs::write(home.0.path().join("a.sbg"), game).unwrap();
    home.run("export a.sbg -o a.kif").unwrap();
    assert_eq!(counts("a.sbg"), [2, 2, 3]);
    assert_eq!(counts("a.kif"), [2, 2, 3]);

    let at_once = "(role a) (role b) (init (at 0)) (after 0 1) (after 1 2) (pick 1) (pick 2)
        (<= (legal ?r ?n) (role ?r) (pick ?n)) (<= (next (at ?n)) (true (at ?m)) (after ?m ?n))
        (<= terminal (true (at 2))) (goal a 50) (goal b 50)";
    fs::write(home.0.path().join("b.kif"), at_once).unwrap();
    assert_eq!(counts("b.kif"), [4, 16, 0]);
}
