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
fn threads_share_the_work_of_a_search_in_the_host_profile() {
    let args = ["match", "kalah", "--agents", "alpha-beta,uct", "--work", "40000", "--games", "6"];
    let with = |more: &[&'static str]| [&args[..], more].concat();
    let split = report(&with(&["--threads", "3"]));
    assert_eq!(split, report(&with(&["--threads", "3"])));
    assert!(split["utility"].as_f64().unwrap() > 0.0, "{split}");
    assert!(
        failure(&with(&["--threads", "2", "--profile", "device"]), 1).contains("--profile host")
    );
    assert!(failure(&with(&["--threads", "17"]), 2).contains("1..=16"));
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

#[test]
fn a_game_that_fails_costs_the_others_nothing() {
    let commands = [
        &["match", "--agents", "random,random"][..],
        &["evaluate", "--effort", "0.01", "--games", "4"],
    ];
    for command in commands {
        let played = report(&[command, &["no-such-game", "tic-tac-toe", "achi"]].concat());
        assert_eq!(played["left_out"][0]["game"], "no-such-game");
        assert!(played.to_string().contains("achi"), "{played}");
        let none = failure(&[command, &["no-such-game", "nor-this"]].concat(), 1);
        assert!(none.contains("left out nor-this: ") && none.contains("no game is left"), "{none}");
    }
}

#[cfg(unix)]
#[test]
fn a_slurm_task_that_is_run_again_plays_the_same_shard() {
    let folder = tempfile::tempdir().unwrap();
    let task = |index: &str, [max, count]: [&str; 2]| {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../selector-tables/train.sbatch");
        let mut command = std::process::Command::new("sh");
        command.args([script, "agents"]).current_dir(folder.path()).env("POCKETLUD", "echo");
        command.env("SLURM_ARRAY_TASK_ID", index).env("SLURM_ARRAY_TASK_MAX", max);
        let output = command.env("SLURM_ARRAY_TASK_COUNT", count).output().unwrap();
        output.status.success().then(|| String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(task("7", ["7", "1"]), None);
    let shard = |shard: &str| Some(format!("tables agents --shard {shard}\n"));
    assert_eq!(task("7", ["32", "32"]), shard("7/32"));
    assert_eq!(task("7", ["7", "1"]), shard("7/32"));
    assert_eq!(task("1", ["1", "1"]), shard("1/32"));
    assert_eq!(task("2", ["9", "2"]), shard("2/32"));
}
