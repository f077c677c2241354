//! Solving games, and the way of their tables into matches and packs.

use std::fs;

use serde_json::Value;

use crate::{Home, failure, report};

#[test]
fn the_portfolio_plays_a_solved_game_perfectly_with_no_time() {
    let home = Home::new();
    let hurried = "match three-mens-morris --agents portfolio,alpha-beta --work 4000 --games 12";
    let before = home.run(hurried).unwrap();
    let solved = home.run("solve three-mens-morris --games 2").unwrap();
    assert_eq!((&solved["result"], &solved["kept"]), (&1.into(), &true.into()));
    let after = home.run(hurried).unwrap();
    let as_first = |played: &Value| {
        played["utilities"].as_array().unwrap().iter().step_by(2).all(|won| won == 1.0)
    };
    assert!(as_first(&after) && !as_first(&before), "{before} {after}");

    let file = solved["file"].as_str().unwrap();
    fs::write(file, &fs::read(file).unwrap()[..100]).unwrap();
    assert!(home.run(hurried).unwrap_err().starts_with(&format!("{file}: it is damaged")));
}

#[test]
fn a_pack_takes_what_is_kept_and_builds_what_is_quick() {
    let home = Home::new();
    let solve = |seeds, seed| {
        home.run(&format!("solve kalah --seeds {seeds} --games 2 --work 5000 --seed {seed}"))
            .unwrap()
    };
    // So small a database seldom decides a match, and one that loses by chance is not kept.
    let seed = (1..20).find(|&seed| solve(4, seed)["kept"] == true).unwrap();
    assert_eq!(solve(4, seed)["positions"], 1820);
    assert_eq!(solve(3, seed)["kept"], false);
    let pack = "pack kalah mangala tic-tac-toe --board pico-lcd13";
    let (with, without) =
        (home.run(pack).unwrap(), home.run(&format!("{pack} --no-tables")).unwrap());
    let tables = with["tables"].as_array().unwrap();
    assert_eq!(Vec::from_iter(tables.iter().map(|table| &table["game"])), ["tic-tac-toe", "kalah"]);
    assert_eq!(tables[1]["seeds"], 4);
    let bytes = |field: &Value| field.as_u64().unwrap();
    let added: u64 = tables.iter().map(|table| bytes(&table["bytes"])).sum();
    let weights = bytes(&with["pack_bytes"]) - bytes(&without["pack_bytes"]) - added;
    let shipped = ["learnt", "puzzles"].map(|kind| {
        std::fs::read(format!("{}/learnt/mangala.{kind}", env!("CARGO_MANIFEST_DIR"))).unwrap()
    });
    assert!(
        weights <= shipped.concat().len() as u64,
        "mangala has {weights} bytes beside its rules"
    );
}

#[test]
fn a_game_that_cannot_be_solved_says_why() {
    for (line, reason) in [
        ("solve hex --most-positions 999", "hex: it is too large to solve: it has more than 999"),
        ("solve senet", "senet: it cannot be solved: it has dice"),
        ("solve oware --seeds 16", "oware: its database can hold at most 15 seeds"),
        ("awale chess", "chess: it is no game of two like rows of pits"),
    ] {
        let message = failure(&Vec::from_iter(line.split(' ')), 1);
        assert!(message.starts_with(reason), "{message}");
    }
}

#[test]
fn the_surveys_table_has_every_player_with_and_without_the_database() {
    let line = "awale --games 2 --generations 1 --ms 5 --seeds 3 --top-level 1";
    let table = report(&Vec::from_iter(line.split(' ')));
    let rows = table["rows"].as_array().unwrap();
    assert_eq!(rows.len(), 24);
    let against_beginner =
        rows.iter().map(|row| row["against"]["level-1"]["utility"].as_f64().unwrap());
    assert!(against_beginner.sum::<f64>() > 12.0, "{table}");
    let stores = [0, 7].map(|at| table["weights"]["discriminant"][at].as_i64().unwrap().signum());
    assert_eq!(stores, [1, -1], "{table}");
}

#[test]
fn a_game_for_one_gets_its_moves() {
    let pegs = report(&["solve", "peg-solitaire"]);
    assert_eq!((&pegs["result"], &pegs["plies"]), (&1.into(), &31.into()));
    assert!(pegs["moves"][30].as_str().unwrap().ends_with("-16"), "{pegs}");
    let grid = crate::text(&["solve", "sudoku"]);
    assert!(grid.lines().nth(1).unwrap().ends_with("4 5 8 2 9 6 1 7 3"), "{grid}");
}
