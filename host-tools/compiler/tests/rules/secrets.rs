//! Hidden pieces, cards and dominoes.

use std::collections::HashMap;

use pocketlud_compiler::Compiled;
use pocketlud_engine::{Engine, Seat, Viewers};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::harness::{build, game, play, refusal};

const NEVER: &str = "(end (if False (result P1 Win)))";
const DISCS: &str = r#"(board (rectangle 1 4)) (piece "Disc" Each) (piece "Cross" Each)"#;

/// What each seat sees after the moves with these keys, as in `0:Disc1 1:?2*3/1`. A back has its
/// owner's number, or 0.
fn views(description: &str, script: &str) -> Vec<String> {
    let [views, plain] = [true, false].map(|optimise| {
        let compiled = build(description, optimise).unwrap();
        let mut memory = compiled.engine_memory();
        let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
        engine.draw_at_random(&mut Xoshiro128PlusPlus::seed_from_u64(1)).unwrap();
        for key in script.split_whitespace() {
            engine.turn().unwrap();
            let is_meant = |&&it: &&_| compiled.equipment().move_key(engine.game(), it) == key;
            engine.play(*engine.moves().iter().find(is_meant).unwrap()).unwrap();
        }
        Vec::from_iter(engine.game().seats().map(|seat| view(&compiled, &engine, seat)))
    });
    assert_eq!(views, plain, "the optimiser changed what is hidden");
    views
}

fn view(compiled: &Compiled, engine: &Engine, seat: Seat) -> String {
    let (game, mut words) = (engine.game(), engine.position().words().to_vec());
    engine.position().veil(Viewers::only(seat), &mut words);
    let seen = game.position(&words).unwrap();
    let site = |site| {
        let levels = seen.contents(site).map(|placed| {
            let piece = placed.piece.unwrap();
            let name = match game.face_down(piece) {
                Some(owner) => format!("?{owner}"),
                None => compiled.equipment().pieces[piece.number()].name.clone(),
            };
            let facts = [
                ("*", placed.count.into(), 1),
                ("/", placed.state.into(), 0),
                ("=", placed.value as usize, 0),
            ];
            let told = facts.iter().filter(|(_, fact, usual)| fact != usual);
            told.fold(name, |name, (sign, fact, _)| format!("{name}{sign}{fact}"))
        });
        format!("{site}:{}", Vec::from_iter(levels).join(","))
    };
    Vec::from_iter(seen.occupied().map(site)).join(" ")
}

#[test]
fn each_part_of_a_piece_can_be_hidden() {
    for (part, seen) in [
        ("", ""),
        ("What", "1:?1*3/2"),
        ("{What Who}", "1:?0*3/2"),
        ("Count", "1:Disc1/2=7"),
        ("State", "1:Disc1*3=7"),
        ("Value", "1:Disc1*3/2"),
    ] {
        let rules = format!(
            r#"(start {{(place "Disc1" 1 count:3 state:2 value:7) (set Hidden {part} at:1 to:P2)}})
               (play (move Pass)) {NEVER}"#
        );
        assert_eq!(views(&game(2, DISCS, &rules), ""), ["1:Disc1*3/2=7", seen], "{part}");
    }
}

#[test]
fn a_piece_takes_its_secret_along_and_leaves_none_behind() {
    let rules = format!(
        r#"(start {{(place "Disc1" 0) (set Hidden What at:0 to:P2)}})
           (play (if (is Mover P1) (move (from 0) (to 2)) (move Add (to 0)))) {NEVER}"#
    );
    assert_eq!(views(&game(2, DISCS, &rules), "0-2 0-0"), ["0:Disc2 2:Disc1", "0:Disc2 2:?1"]);
}

#[test]
fn rules_ask_what_is_hidden_and_show_it() {
    let rules = format!(
        r#"(start {{(place "Disc2" {{0 1 3}}) (set Hidden (sites {{1 2 3}}) to:P1)}})
           (play (move Select (from (sites Hidden to:Mover) if:(not (is Hidden at:(from) to:Next)))
               (then (and (set Hidden at:(last To) False to:All) (moveAgain))))) {NEVER}"#
    );
    let description = game(2, DISCS, &rules);
    assert_eq!(play(&description, "3-3").moves, "1-1 2-2");
    assert_eq!(views(&description, "3-3")[0], "0:Disc2 3:Disc2");
}

#[test]
fn a_role_hides_from_all_whom_it_names() {
    let rules = format!(
        r#"(start (set Team 1 {{P1 P3}}))
           (play (move Add (to 0) (then (set Hidden at:0 to:Enemy)))) {NEVER}"#
    );
    assert_eq!(views(&game(4, DISCS, &rules), "0-0"), ["0:Disc1", "", "0:Disc1", ""]);
}

#[test]
fn each_level_of_a_stack_has_its_own_secrets() {
    let rules = format!(
        r#"(start {{
               (place Stack items:{{"Disc1" "Cross2" "Disc2" "Cross1"}} 2)
               (set Hidden at:2 to:P1)
               (forEach Value min:1 max:2 (set Hidden What at:2 level:(value) to:P1))
           }})
           (play (move Pass (then (set Hidden What at:2 level:1 False to:P1)))) {NEVER}"#
    );
    let description = game(2, DISCS, &rules);
    assert_eq!(views(&description, ""), ["2:?2,?2,Cross1", "2:Disc1,Cross2,Disc2,Cross1"]);
    assert_eq!(views(&description, "pass")[0], "2:Cross2,?2,Cross1");
}

#[test]
fn a_stack_hides_nothing_above_its_top() {
    let rules =
        format!("(start (set Hidden What at:0 to:P2)) (play (move Add (to 0) stack:True)) {NEVER}");
    assert_eq!(views(&game(2, DISCS, &rules), "0-0")[1], "0:Disc1");
}

#[test]
fn a_game_that_hides_nothing_keeps_no_journal() {
    let rules = format!(
        "(play (move Add (to (sites Empty) if:(not (is Hidden at:(to) to:Mover))))) {NEVER}"
    );
    let compiled = build(&game(2, DISCS, &rules), true).unwrap();
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    engine.turn().unwrap();
    engine.play(engine.moves()[0]).unwrap();
    assert!(!engine.game().has_secrets() && engine.history().next().is_none());
}

fn dealt(stock: &str, start: &str, moves: &str) -> String {
    let equipment = format!("(board (square 1)) (hand Each size:2) {stock}");
    game(2, &equipment, &format!("(start {start}) (play {moves}) {NEVER}"))
}

#[test]
fn only_its_holder_sees_what_is_dealt() {
    let description =
        dealt("(dominoes upTo:1)", "(deal Dominoes)", "(move Pass (then (take Domino)))");
    let backs = |script| {
        Vec::from_iter(views(&description, script).iter().map(|view| {
            let sites = view.split(' ').filter_map(|site| site.strip_suffix(":?3"));
            Vec::from_iter(sites).join(" ")
        }))
    };
    assert_eq!(backs(""), ["3 5", "1 5"]);
    assert_eq!(backs("pass"), ["3", "1 2"]);
}

#[test]
fn a_card_has_a_suit_a_rank_and_a_value_as_a_trump() {
    let deck = "(deck suits:1 {(card Jack rank:2 value:3 trumpRank:4 trumpValue:5)})";
    let facts = ["Suit", "Rank", "TrumpRank", "TrumpValue"].map(|fact| {
        let score = format!("(move Pass (then (set Score P1 (card {fact} at:1))))");
        play(&dealt(deck, "(deal Cards)", &score), "pass").scores[0]
    });
    assert_eq!(facts, [1, 2, 4, 5]);
}

#[test]
fn every_order_of_a_deck_is_as_likely_as_another() {
    let description = dealt("(deck cardsBySuit:2 suits:2)", "(deal Cards)", "(move Pass)");
    let compiled = build(&description, true).unwrap();
    let mut memory = compiled.engine_memory();
    let mut engine = Engine::new(compiled.game(), &mut memory).unwrap();
    let (mut waiting, mut odds) = (vec![(engine.position().words().to_vec(), 1)], HashMap::new());
    while let Some((words, ways)) = waiting.pop() {
        engine.restore(&words).unwrap();
        let Some(outcomes) = engine.outcomes() else {
            odds.entry(engine.position().piece_numbers().to_vec()).or_insert(Vec::new()).push(ways);
            continue;
        };
        for outcome in 0..outcomes {
            engine.restore(&words).unwrap();
            engine.draw(outcome).unwrap();
            waiting.push((engine.position().words().to_vec(), ways * outcomes));
        }
    }
    assert!(odds.len() == 24 && odds.values().all(|ways| ways == &[24]), "{odds:?}");
}

#[test]
fn dealing_needs_a_stock_and_hands() {
    let bare = dealt("", "(deal Cards)", "(move Pass)");
    assert!(refusal(&bare).contains("no `deck` or `dominoes`"));
    let handless = dealt("(deck)", "(deal Cards)", "(move Pass)").replace("Each size", "P1 size");
    assert!(refusal(&handless).contains("needs a hand"));
}
