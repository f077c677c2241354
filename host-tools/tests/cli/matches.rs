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
fn a_kilothon_that_was_killed_or_split_ends_as_an_unbroken_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    let list = path("games.csv");
    let games =
        ["tic-tac-toe", "achi", "kalah", "connect-four"].map(|game| format!("{game},200\n"));
    fs::write(&list, format!("name,uct_plies_per_move\n{}", games.concat())).unwrap();
    let common = ["kilothon", "--profile", "device", "--clock-seconds", "0.5", "--games", &list];
    let run = |name: &str, flags: &[&str]| {
        let report = report(&[&common, flags, &["--output", &path(name)]].concat());
        (report["resumed"].as_u64().unwrap(), fs::read_to_string(path(name)).unwrap())
    };
    let (_, whole) = run("whole.csv", &["--matches", "2"]);
    assert_eq!(whole.lines().count(), 5);

    let (_, begun) = run("killed.csv", &["--sample", "3"]);
    fs::write(path("killed.csv"), &begun[..begun.len() - 9]).unwrap();
    assert_eq!(run("killed.csv", &["--matches", "2"]), (2, whole.clone()));

    let [(_, first), (_, second)] = [("a.csv", "1/2"), ("b.csv", "2/2")]
        .map(|(name, shard)| run(name, &["--matches", "2", "--shard", shard]));
    fs::write(path("joined.csv"), first + &second).unwrap();
    assert_eq!(run("joined.csv", &["--matches", "2"]), (4, whole.clone()));

    let other_seed = [&common[..], &["--seed", "2", "--output"]].concat();
    assert!(failure(&[&other_seed[..], &[&path("whole.csv")]].concat(), 1).contains("seed 1"));
    assert_eq!(fs::read_to_string(path("whole.csv")).unwrap(), whole);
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
