//! Completing partial descriptions from the bundled games.

use pocketlud_analysis::{Error, Reconstruction, Search, Specimen};
use pocketlud_catalog::{Source, Variant};
use pocketlud_compiler::{Settings, compile};
use pocketlud_language::Library;

use crate::{AWKWARD, BUNDLED, CATALOG, assert_is_only_text};

const ADD: &str = "(move Add (to (sites Empty)))";

/// A game on nine squares, whose `play` is on line 3 and whose `end` is on line 4.
fn nine_squares(play: &str, end: &str) -> String {
    let equipment = r#"(equipment {(board (square 3)) (piece "Stone" Each)})"#;
    format!(
        "// A [remark | here] is no choice.\n(game \"Nor [this]\" (players 2) {equipment}\n(rules (play {play})\n{end}))"
    )
}

fn complete(text: &str, like: &[Specimen]) -> Result<Reconstruction, Error> {
    let search = Search {
        catalog: &CATALOG,
        known: &BUNDLED,
        like,
        variant: &Variant::default(),
        most: 5,
        seed: 1,
    };
    Reconstruction::of(&Source::new("partial.lud", text), &search, &|_| ())
}

/// What each candidate has for its holes and choices.
fn rules(found: &Reconstruction) -> Vec<String> {
    let texts =
        found.candidates.iter().map(|it| Vec::from_iter(it.rules.iter().map(|rule| &*rule.text)));
    texts.map(|texts| texts.join(", ")).collect()
}

#[test]
fn two_holes_are_filled_and_every_candidate_runs_with_no_library() {
    let found = complete(&nine_squares("[?]", "(end [#])"), &[]).unwrap();
    let is_row = |rules: &String| rules.starts_with(ADD) && rules.contains("(is Line 3)");
    assert!(rules(&found).iter().any(is_row), "{found}");
    assert!(found.candidates.is_sorted_by(|one, other| one.score >= other.score));
    for candidate in &found.candidates {
        let source = Source::new("whole.lud", &candidate.description);
        compile(&source, &Library::default(), &Settings::default()).unwrap();
        assert_eq!([candidate.rules[0].line, candidate.rules[1].line], [3, 4]);
    }
}

#[test]
fn a_borrowed_rule_takes_the_names_of_the_pieces_here() {
    let text = r#"(game "Chief" (players 2)
        (equipment {(board (square 5)) (piece "Man" Each (move Slide)) (piece "Chief" P2 (move Slide))
            (regions "Throne" {12})})
        (rules (start {(place "Man1" {2 10}) (place "Chief2" 12)}) (play (forEach Piece))
            (end {[[#] | [+where] | [-Off]] (if (>= (count Moves) 8) (result P1 Win))})))"#;
    let found = complete(text, &[]).unwrap();
    let escape = "(if (is In (where \"Chief\" P2) (sites Corners)) (result P2 Win))";
    assert!(rules(&found).iter().any(|rule| rule == escape), "{found}");
    assert!(rules(&found).iter().all(|rule| rule.contains("where") && !rule.contains("Off")));
}

#[test]
fn a_game_that_is_named_lends_its_rules_and_draws_the_ranking() {
    let rule = "(if (is Line 3 Orthogonal) (result Mover Loss))";
    let source = Source::new(format!("{AWKWARD}.lud"), nine_squares(ADD, &format!("(end {rule})")));
    let like = [Specimen::read(source, &CATALOG, &Variant::default()).unwrap()];
    let found = complete(&nine_squares(ADD, "(end [[#] | [+Line]])"), &like).unwrap();
    assert_eq!(rules(&found)[0], rule);
    assert_is_only_text(&found.html());
}

#[test]
fn alternatives_are_ranked_by_play_and_merged_where_they_play_alike() {
    let end = "(end (if (is Line [1 | 3 | [(+ 1 2) | 4..5] | Nonsense]) (result Mover Win)))";
    let found = complete(&nine_squares(ADD, end), &[]).unwrap();
    assert_eq!([found.tried, found.playable, found.distinct], [6, 5, 3]);
    assert_eq!(rules(&found)[0], "3");
    let remarks =
        |text: &str| &found.candidates.iter().find(|it| it.rules[0].text == text).unwrap().remarks;
    assert!(remarks("1").contains(&"over at once") && remarks("4").contains(&"drawish"));
}

#[test]
fn a_fault_is_shown_where_it_was_written() {
    let line = "(if (is Line 3) (result Mover Win))";
    for (play, end, wanted) in [
        (ADD, &*format!("(end {line})"), "partial.lud:1:1: nothing is marked as missing"),
        (ADD, "(end [#)", "partial.lud:4:6: this `[` is never closed"),
        (ADD, "(end #])", "partial.lud:4:7: this `]` has no partner"),
        (ADD, "(end [what])", "partial.lud:4:6: this is neither a hole nor a choice"),
        (ADD, "(end [1..9999])", "partial.lud:4:6: this range is longer"),
        (ADD, "(end [A | [-A]])", "partial.lud:4:6: no alternative is left"),
        (ADD, &"[#]".repeat(100), "partial.lud:4:298: there are more holes than the limit of 99"),
        (
            ADD,
            &format!("{}#{}", "[".repeat(99), "]".repeat(99)),
            "partial.lud:4:11: alternatives nest",
        ),
        (ADD, "(ende [#])", "partial.lud:4:7: no known game has a rule for this place"),
        (ADD, &format!("(end {line}) (define \"idle\" [#])"), "this hole is no part of the game"),
        ("(move Add (to (sites Emty)))", "(end [#])", "partial.lud:3:"),
        ("(\"Unknown\")", "(end [#])", "partial.lud:3:15: there is no definition"),
    ] {
        let message = complete(&nine_squares(play, end), &[]).unwrap_err().to_string();
        assert!(message.contains(wanted), "{end}: {message}");
    }
}
