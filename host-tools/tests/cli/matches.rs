//! `match`, `kilothon` and `tables`.

use std::fs;

use crate::{failure, pocketlud, report};

#[test]
fn a_match_has_the_same_bytes_on_any_number_of_threads() {
    let args = ["match", "kalah", "--agents", "uct,random", "--work", "200000", "--json"];
    let run = |threads| pocketlud(&args).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout;
    assert_eq!(run("1"), run("3"));
    let report = report(&args[..6]);
    assert!(report["interval"][0].as_f64().unwrap() > 0.0, "{report}");
}

#[test]
fn an_unknown_agent_gets_the_list_of_agents() {
    assert!(failure(&["match", "kalah", "--agents", "uct,oracle"], 2).contains("pn-mcts"));
}

#[test]
fn the_kilothon_counts_and_names_a_refused_game() {
    let folder = tempfile::tempdir().unwrap();
    let list = folder.path().join("games.csv");
    fs::write(&list, "name,uct_plies_per_move\ntic-tac-toe,500\nno-such-game,500\n").unwrap();
    let report = report(&["kilothon", "--profile", "device", "--games", list.to_str().unwrap()]);
    assert_eq!([&report["played"], &report["refused"]], [1, 1]);
    assert!(report["games"][1]["note"].as_str().unwrap().contains("no game of this name"));
}

#[test]
fn tables_without_data_name_the_stage_to_run() {
    let folder = tempfile::tempdir().unwrap();
    assert!(
        failure(&["tables", "--data", folder.path().to_str().unwrap()], 1).contains("`concepts`")
    );
}
