//! The line protocol.

use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdout, Stdio};

use serde_json::{Value, json};

use crate::pocketlud;

pub struct Client {
    server: Child,
    replies: BufReader<ChildStdout>,
}

impl Client {
    pub fn new() -> Self {
        let mut command = pocketlud(&["serve"]);
        let mut server = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        Self { replies: BufReader::new(server.stdout.take().unwrap()), server }
    }

    fn send(&mut self, line: &[u8]) -> Value {
        self.server.stdin.as_ref().unwrap().write_all(&[line, b"\r\n"].concat()).unwrap();
        let mut reply = String::new();
        self.replies.read_line(&mut reply).unwrap();
        serde_json::from_str(&reply).unwrap()
    }

    pub fn ask(&mut self, request: Value) -> Value {
        self.send(request.to_string().as_bytes())
    }

    fn play(&mut self, from: &Value, keys: &str) -> Value {
        keys.split(' ').fold(from.clone(), |position, key| {
            let index = position["moves"].as_array().unwrap().iter().position(|own| own == key);
            self.ask(json!({ "from": position["id"], "play": index.unwrap() }))
        })
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        drop(self.server.stdin.take());
        assert!(self.server.wait().unwrap().success());
    }
}

#[test]
fn a_game_is_played_to_its_end_and_earlier_positions_stay() {
    let mut client = Client::new();
    let start = client.ask(json!({ "load": "tic-tac-toe" }));
    assert_eq!([&start["players"], &start["sites"], &start["turn"]], [2, 9, 1]);
    let end = client.play(&start, "0-0 3-3 1-1 4-4 2-2");
    assert_eq!((&end["turn"], &end["utilities"]), (&json!("over"), &json!([1.0, -1.0])));
    assert_eq!(client.play(&start, "8-8")["cells"], json!({ "8": ["Cross1", 1, 0] }));
}

#[test]
fn dice_are_rolled_by_the_client_and_stacks_are_lists() {
    let mut client = Client::new();
    let start = client.ask(json!({ "load": "backgammon" }));
    assert_eq!(start["dice"], json!([[1, 2, 3, 4, 5, 6], [1, 2, 3, 4, 5, 6]]));
    assert_eq!(start["cells"]["25"], json!([["Disc1", 1, 0], ["Disc1", 1, 0]]));
    for bad in [json!([7, 1]), json!([1]), json!([1, 2, 3])] {
        assert!(client.ask(json!({ "from": start["id"], "roll": bad }))["error"].is_string());
    }
    let rolled = client.ask(json!({ "from": start["id"], "roll": [6, 5] }));
    assert_eq!(client.play(&rolled, "25-18 18-13")["turn"], "chance");
}

#[test]
fn cells_and_turn_replace_the_start() {
    let mut client = Client::new();
    let cells = json!({ "0": ["Seed", 20, 0], "7": ["Seed", 1, 0], "2": ["Seed", 27, 0] });
    let start = client.ask(json!({ "load": "kalah", "cells": cells, "turn": 2 }));
    assert_eq!((&start["cells"], &start["moves"]), (&cells, &json!(["7-7"])));
    assert_eq!(client.play(&start, "7-7")["scores"], json!([27, 21]));
}

#[test]
fn each_position_has_its_own_history() {
    let mut client = Client::new();
    let start = client.ask(json!({ "load": "chess" }));
    let there_and_back = "6-21 62-45 21-6 45-62";
    let second = client.play(&start, there_and_back);
    assert_eq!(client.play(&start, there_and_back)["turn"], 1);
    client.play(&start, "12-28 52-36");
    assert_eq!(client.play(&second, there_and_back)["utilities"], json!([0.0, 0.0]));
}

#[test]
fn positions_are_dropped_by_forget_and_by_load() {
    let mut client = Client::new();
    let id = client.ask(json!({ "load": "hex" }))["id"].take();
    let next = client.ask(json!({ "from": id, "play": 0, "forget": [id] }));
    assert!(client.ask(json!({ "from": id, "play": 0 }))["error"].is_string());
    client.ask(json!({ "load": "hex", "options": ["Board Size/5x5"] }));
    for stale in [&id, &next["id"]] {
        assert!(client.ask(json!({ "from": stale, "play": 0 }))["error"].is_string());
    }
}

#[test]
fn a_bad_request_gets_its_reason_and_changes_nothing() {
    let mut client = Client::new();
    assert_eq!(client.ask(json!({ "from": 0, "play": 0 }))["error"], "no game is loaded");
    let start = client.ask(json!({ "load": "tic-tac-toe" }));
    let cases: [(&[u8], &str); 11] = [
        (b"\xff{", "not a request"),
        (br#"{"lod": "hex"}"#, "unknown field `lod`"),
        (br#"{"from": 0}"#, "`play`"),
        (br#"{"from": 0, "play": 9}"#, "from 0 to 8"),
        (br#"{"from": 5, "play": 0}"#, "no position has id 5"),
        (br#"{"from": 0, "roll": [1]}"#, "no roll is due"),
        (br#"{"from": 0, "play": 0, "turn": 2}"#, "with `load` alone"),
        (br#"{"load": "hexx"}"#, "did you mean `hex`?"),
        (br#"{"load": "hex", "turn": 3}"#, "from 1 to 2"),
        (br#"{"load": "hex", "cells": {"121": ["Marker1", 1, 0]}}"#, "no site 121"),
        (br#"{"load": "hex", "cells": {"0": ["Pawn1", 1, 0]}}"#, "only Marker1, Marker2"),
    ];
    for (request, wanted) in cases {
        let reply = client.send(request);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(wanted)), "{reply}");
    }
    assert_eq!(client.play(&start, "4-4")["turn"], 2);
}

#[test]
fn a_thought_comes_with_its_value_nodes_and_time() {
    let mut client = Client::new();
    let start = client.ask(json!({ "load": "tic-tac-toe" }));
    let lost = client.play(&start, "4-4 1-1 0-0");
    let think = |client: &mut Client, at: &Value, agent: &str| {
        client.ask(json!({ "from": at["id"], "think": { "agent": agent, "profile": "device" } }))
    };
    let thought = think(&mut client, &lost, "alpha-beta");
    assert_eq!(thought["value"], -1.0);
    assert!(thought["nodes"].as_u64() > Some(10), "{thought}");
    assert!((0.001..500.0).contains(&thought["ms"].as_f64().unwrap()), "{thought}");

    let forced = client.play(&start, "0-0 1-1 2-2 3-3 5-5 4-4 7-7 6-6");
    assert_eq!(
        think(&mut client, &forced, "uct"),
        json!({ "play": 0, "value": 1.0, "nodes": 0, "ms": 0.0 })
    );
}

#[test]
fn level_4_mates_a_lone_king_with_a_rook() {
    let mut client = Client::new();
    let cells = json!({ "0": ["King1", 1, 0], "23": ["Rook1", 1, 0], "35": ["King2", 1, 0] });
    let mut at = client.ask(json!({ "load": "chess", "cells": cells }));
    while at["turn"] != "over" {
        let agent = if at["turn"] == 1 { "level-4" } else { "level-3" };
        let thought = client.ask(json!({ "from": at["id"], "think": { "agent": agent } }));
        at = client.ask(json!({ "from": at["id"], "play": thought["play"] }));
    }
    assert_eq!(at["utilities"], json!([1.0, -1.0]));
}

#[test]
fn a_random_start_is_a_series_of_draws() {
    let mut client = Client::new();
    let (mut position, mut weights) = (client.ask(json!({ "load": "chess960" })), Vec::new());
    let beyond = client.ask(json!({ "from": position["id"], "outcome": 4 }));
    assert_eq!(beyond["error"], "`outcome` is from 0 to 3");
    while position["turn"] == "chance" {
        weights.push(position["outcomes"].clone());
        position = client.ask(json!({ "from": position["id"], "outcome": 0 }));
    }
    assert_eq!(weights, [4, 4, 6, 5, 4].map(|outcomes| json!(vec![1; outcomes])));
    let initial =
        |site: usize| position["cells"][site.to_string()][0].as_str().unwrap()[..2].to_owned();
    assert_eq!(Vec::from_iter((0..8).map(initial)).join(" "), "Bi Bi Qu Kn Kn Ro Ki Ro");
}

#[test]
fn a_view_has_only_what_its_seat_sees() {
    let mut client = Client::new();
    let mut position = client.ask(json!({ "load": "block-dominoes" }));
    while position["turn"] == "chance" {
        position = client.ask(json!({ "from": position["id"], "outcome": 0 }));
    }
    let mut view = |seat| client.ask(json!({ "from": position["id"], "view": seat }));
    assert_eq!(view(1)["cells"]["16"], position["cells"]["16"]);
    assert_eq!(view(2)["cells"]["16"], json!(["?", 1, 0]));
    assert_eq!(view(3)["error"], "`view` is from 1 to 2");
}

#[test]
fn moves_made_at_once_are_listed_played_and_chosen_by_seat() {
    let rules = r#"(game "Pairs" (players 2) (mode Simultaneous)
        (equipment {(board (rectangle 1 4))})
        (rules
            (play (or {
                (move Select (from (sites {0 1})) P1)
                (move Select (from (sites {1 2})) P2)
                (move Select (from 3) P2 (then (addScore P2 1)))}))
            (end (if True (byScore)))))"#;
    let (home, mut client) = (tempfile::tempdir().unwrap(), Client::new());
    let path = home.path().join("pairs.lud");
    std::fs::write(&path, rules).unwrap();
    let start = client.ask(json!({ "load": path }));
    assert_eq!((&start["turn"], start.get("moves")), (&json!("all"), None));
    assert_eq!(start["legal"], json!([["0-0", "1-1"], ["1-1", "2-2", "3-3"]]));

    let mut ask = |verb: &str, what: Value| client.ask(json!({ "from": start["id"], verb: what }));
    assert_eq!(ask("joint", json!(["1-1", "1-1"]))["utilities"], json!([0.0, 0.0]));
    assert_eq!(ask("think", json!({ "seat": 2, "work": 200_000 }))["play"], 2);
    assert_eq!(ask("joint", json!(["0-0", 2]))["utilities"], json!([-1.0, 1.0]));
    for (verb, what, says) in [
        ("play", json!(0), "waits for a `joint` move"),
        ("joint", json!(["0-0"]), "each of the 2 seats"),
        ("joint", json!(["0-0", "0-0"]), "seat 2 has no such move"),
        ("think", json!({}), "needs a `seat`"),
        ("think", json!({ "seat": 3 }), "seat 3 has no move"),
    ] {
        let reply = ask(verb, what);
        assert!(reply["error"].as_str().is_some_and(|error| error.contains(says)), "{reply}");
    }
}
