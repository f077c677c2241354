//! A rule sheet in place of a bundled game.

use std::fs;

use serde_json::json;

use crate::serve::Client;
use crate::stored::sample;
use crate::{Home, failure, report, text};

const MANUAL: &str = include_str!("../../../docs/gdl.md");

#[test]
fn the_manuals_example_is_counted_solved_packed_and_rebuilt() {
    let home = Home::new();
    let example = MANUAL.split("```").nth(1).unwrap().strip_prefix("lisp").unwrap();
    fs::write(home.0.path().join("sticks.kif"), example).unwrap();
    assert_eq!(home.run("check sticks.kif").unwrap()["fits_device"], true);
    assert_eq!(home.run("perft sticks.kif --depth 3").unwrap()["nodes"], 8);
    // The facts alone tell its positions apart.
    let solved = home.run("solve sticks.kif --games 4").unwrap();
    assert_eq!((&solved["result"], &solved["positions"]), (&json!(1), &json!(12)), "{solved}");

    home.run("pack sticks.kif --board picosystem -o first.uf2").unwrap();
    home.run("pack first.uf2 --board picosystem -o second.uf2").unwrap();
    let [first, second] =
        ["first.uf2", "second.uf2"].map(|name| fs::read(home.0.path().join(name)).unwrap());
    assert!(first == second);
}

#[test]
fn the_portfolio_never_loses_to_random_play() {
    let game = sample("noughts.kif");
    let played = report(&["match", &game, "--agents", "portfolio,random", "--work", "300000"]);
    assert!(played["losses"] == 0 && played["wins"].as_u64().unwrap() > 10, "{played}");
}

#[test]
fn a_match_between_equals_is_level_although_goals_do_not_add_up() {
    let played =
        report(&["match", &sample("shares.kif"), "--agents", "random,random", "--games", "400"]);
    assert!(played["utility"].as_f64().unwrap().abs() < 0.05, "{played}");
    assert!(played["draws"].as_u64().unwrap() > 100, "{played}");
}

#[test]
fn what_needs_ludemes_says_so() {
    assert!(failure(&["related", &sample("noughts.kif")], 1).contains("this is GDL"));
    assert!(failure(&["check", "missing.kif"], 1).contains("missing.kif: cannot be read"));
    assert!(
        text(&["check", &sample("noughts.kif"), "--ir", "--listing"])
            .contains("(derive \"truths\"")
    );
}

#[test]
fn every_move_is_a_joint_one_for_serve() {
    let mut server = Client::new();
    let start = server.ask(json!({ "load": sample("noughts.kif") }));
    assert_eq!(
        (&start["turn"], &start["roles"], &start["legal"][1]),
        (&json!("all"), &json!(["x", "o"]), &json!(["wait"]))
    );
    let refused = server.ask(json!({ "from": start["id"], "joint": ["(mark 1 1)", "(mark 2 2)"] }));
    assert_eq!(refused["error"], "seat 2 has no such move");

    let mut at = start;
    for joint in [
        ["(mark 1 1)", "wait"],
        ["wait", "(mark 2 1)"],
        ["(mark 1 2)", "wait"],
        ["wait", "(mark 2 2)"],
    ] {
        at = server.ask(json!({ "from": at["id"], "joint": joint }));
    }
    assert!(at["facts"].as_array().unwrap().contains(&json!("(square 2 2 o)")));
    let plays = [1, 2].map(|seat| server.ask(json!({ "from": at["id"], "think": { "seat": seat, "work": 100_000 } }))["play"].take());
    let end = server.ask(json!({ "from": at["id"], "joint": plays }));
    assert_eq!((&end["goals"], &end["utilities"]), (&json!([100, 0]), &json!([1.0, -1.0])));
}
