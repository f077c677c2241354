//! `evaluate`, `related` and `reconstruct`.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::{failure, pocketlud, report, text};

const MU_TORERE: &str = "analysis/tests/games/mu-torere.lud";
const QUICK: [&str; 4] = ["--effort", "0.002", "--games", "4"];

const PARTIAL: &str = r#"(game "Nine" (players 2)
    (equipment {(board (square 3)) (piece "Disc" Each)})
    (rules (play (move Add (to (sites Empty)))) (end [[#] | [+Line 3]])))"#;

fn path(folder: &Path, name: &str) -> String {
    folder.join(name).to_str().unwrap().to_owned()
}

#[test]
fn evaluate_gives_the_top_strength_and_names_the_flaw() {
    let args = [&["evaluate", MU_TORERE, "--option", "Opening Rule/Without"], &QUICK[..]].concat();
    let report = report(&args);
    assert_eq!(
        [&report["seat_utilities"], &report["draw_share"]],
        [&json!([1.0, -1.0]), &json!(0.0)]
    );
    assert_eq!(report["flaws"][0]["kind"], "first_move_win");
    assert!(text(&args).starts_with("Mu Torere: The game is won on the first move."));
}

#[test]
fn compare_takes_the_items_of_an_option_or_several_games() {
    let names = |args: &[&str]| -> Value {
        let report = report(&[&["evaluate", "--compare"], args, &QUICK].concat());
        report["variants"].as_array().unwrap().iter().map(|it| it["game"].clone()).collect()
    };
    assert_eq!(names(&[MU_TORERE]), json!(["Opening Rule/With", "Opening Rule/Without"]));
    assert_eq!(names(&["tic-tac-toe", MU_TORERE]), json!(["tic-tac-toe", MU_TORERE]));
    assert!(failure(&["evaluate", "tic-tac-toe", "--compare"], 1).contains("no variants"));
    assert!(failure(&["evaluate", "hex", "--vary", "Size"], 1).contains("`Board Size`"));
    failure(&["evaluate", "hex", "--effort", "nan"], 2);
}

#[test]
fn a_seed_gives_the_same_bytes_on_any_number_of_threads() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("nine.lud"), PARTIAL).unwrap();
    for args in [
        &[&["evaluate", "tic-tac-toe"], &QUICK[..]].concat()[..],
        &["related", "--tree", "kalah"],
        &["reconstruct", "nine.lud", "-o", "out", "--force"],
    ] {
        let run = |threads| {
            let mut command = pocketlud(args);
            command
                .arg("--json")
                .current_dir(&folder)
                .env("RAYON_NUM_THREADS", threads)
                .output()
                .unwrap()
        };
        let output = run("1");
        assert!(output.status.success() && output == run("3"), "{args:?}");
    }
}

#[test]
fn related_writes_each_format_and_replaces_nothing_unasked() {
    assert_eq!(report(&["related", "tablut"])["nearest"][0]["name"], "brandubh");
    let folder = tempfile::tempdir().unwrap();
    let [html, svg, map, newick, csv] =
        ["a.html", "a.svg", "b.svg", "a.nwk", "a.csv"].map(|it| path(folder.path(), it));
    let files = ["--html", &html, "--svg", &svg, "--map", &map, "--newick", &newick, "--csv", &csv];
    let args = [&["related", "--tree", "hex", "y", "oware"], &files[..]].concat();
    fs::write(&csv, "mine").unwrap();
    assert!(failure(&args, 1).contains("--force"));
    assert_eq!(
        (fs::read_to_string(&csv).unwrap(), Path::new(&html).exists()),
        ("mine".into(), false)
    );
    text(&[&args[..], &["--force"]].concat());
    for (file, start) in [
        (html, "<!DOCTYPE"),
        (svg, "<svg"),
        (map, "<svg"),
        (newick, "('oware':"),
        (csv, "name,hex"),
    ] {
        assert!(fs::read_to_string(&file).unwrap().starts_with(start), "{file}");
    }
    assert!(failure(&["related", "hex", "y", "--json"], 2).contains("--tree"));
    assert!(failure(&["related", "hex", "--html", "missing/a.html"], 1).contains("no such folder"));
}

#[test]
fn reconstruct_writes_files_that_run_and_keeps_earlier_ones() {
    let folder = tempfile::tempdir().unwrap();
    let (partial, taken) =
        (path(folder.path(), "nine.lud"), path(folder.path(), "nine-candidates"));
    fs::write(&partial, PARTIAL).unwrap();
    let report = report(&["reconstruct", &partial, "-o", &taken, "--exclude", "tic-tac-toe"]);
    assert!(!report.to_string().contains("tic-tac-toe"));
    assert_eq!(
        text(&["perft", report["candidates"][0]["file"].as_str().unwrap(), "--depth", "2"]),
        "72\n"
    );
    assert!(failure(&["reconstruct", &partial, "-o", &taken], 1).contains("exists already"));
    pocketlud(&["reconstruct", "nine.lud", "--top", "1"]).current_dir(&folder).output().unwrap();
    assert!(folder.path().join("nine-candidates-2/nine-1.lud").is_file());
}

#[test]
fn atlas_gives_each_game_its_place_and_years() {
    let games = &report(&["atlas", "adugo", "senet"])["games"];
    let senet = ["name", "place", "from", "to"].map(|field| games[0][field].clone());
    assert_eq!(senet, [json!("senet"), json!("Egypt"), json!(-3000), json!(-3000)]);
    let [north, east] = ["latitude", "longitude"].map(|field| games[1][field].as_f64().unwrap());
    assert!(north < 0.0 && east < -40.0 && games[1]["from"].is_null(), "{games}");
    assert!(failure(&["atlas", "senet", "--uses", "sow"], 1).contains("no game uses"));
}

#[test]
fn related_writes_ancestors_and_links_that_compile() {
    let folder = tempfile::tempdir().unwrap();
    let [ancestors, link] = ["ancestors", "link.lud"].map(|name| path(folder.path(), name));
    let tree = report(&["related", "--tree", "achi", "tic-tac-toe", "--ancestors", &ancestors]);
    let found = report(&["related", "kalah", "mangala", "--link", &link]);
    for file in [&tree["ancestors"][0]["file"], &found["file"]] {
        assert_eq!(report(&["check", file.as_str().unwrap()])["players"], 2);
    }
    assert!(failure(&["related", "kalah", "--link", &link], 2).contains("two games"));
}
