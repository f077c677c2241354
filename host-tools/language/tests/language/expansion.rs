use pocketlud_language::{Node, Variant};

use crate::{SAMPLE, expand, expand_with, library};

#[test]
fn text_expands_as_in_ludii() {
    let cases = [
        (r#"(define "A" (a #2 #1)) (game ("A" 1 {2 3}) "A")"#, "(game (a {2 3} 1) (a))"),
        (r#"(define "A" (a #1 #2)) (game ("A" ~ at:(b 1) 9))"#, "(game (a at:(b 1)))"),
        (r#"(define "A" (a P#1 "Disc#1" (#2))) (game ("A" 2 b))"#, r#"(game (a P2 "Disc2" (b)))"#),
        (r#"(define "A" (a (#1) if:#1)) (game ("A"))"#, "(game (a))"),
        (r##"(define "A" (a #1 "#303030")) (game ("A" 1))"##, r##"(game (a 1 "#303030"))"##),
        (r#"(define "A" "B#1") (define "B2" b) (game ("A" 2))"#, "(game b)"),
        (r#"(define "A" (#1 5)) (game ("A" "B")) (define "B" (b #1))"#, "(game (b 5))"),
        (r#"(define "A" (define "B" b) ("B")) (game 1 "A" "B")"#, "(game 1 b b)"),
        (r#"(define "A" a) (game "A" "A")"#, r#"(game "A" a)"#),
        (r#"(define "A" (a #1)) (game ("A" ("A" 1)))"#, "(game (a (a 1)))"),
        // A call among the arguments counts as several only if it is defined first.
        (r#"(define "Two" 1 2) (define "A" (a #2 #1)) (game ("A" "Two"))"#, "(game (a 2 1))"),
        (r#"(define "A" (a #2 #1)) (define "Two" 1 2) (game ("A" "Two"))"#, "(game (a 1 2))"),
        ("(game if: ((a)) ((b) (c)) true +1 -.5)", "(game if:(a) (b) (c) True 1 -0.5)"),
        ("(game {1..3 6..4 7..7})", "(game {1 2 3 6 5 4 7 7})"),
        (r#"(game {"a1".."B2"})"#, r#"(game {"A1" "A2" "B1" "B2"})"#),
        ("(game \"a // b\" // (c \"\n\u{a0}\"\\\"d\\\"\")", r#"(game "a // b" "'d'")"#),
    ];
    for (text, expanded) in cases {
        assert_eq!(expand(text).unwrap().game().to_string(), expanded, "{text}");
    }
}

#[test]
fn own_definitions_hide_the_library_even_within_it() {
    let library = library(r#"(define "Outer" (a "Inner" #2 #1)) (define "Inner" theirs)"#);
    let text = r#"(game ("Outer" "Two")) (define "Inner" ours) (define "Two" 1 2)"#;
    let description = expand_with(text, &library, &Variant::default()).unwrap();
    assert_eq!(description.self_contained(), "(game (a ours 2 1))\n");
}

#[test]
fn named_constants_are_numbers() {
    let description = expand("(game Off End Undefined Infinity)").unwrap();
    let numbers: Vec<_> = description.game().children().iter().filter_map(Node::integer).collect();
    assert_eq!(numbers, [-1, -2, -1, 1_000_000_000]);
}

#[test]
fn metadata_is_for_the_variant_and_lacks_undefined_calls() {
    let metadata = |options: &[&str]| {
        let options = options.iter().map(|&option| option.to_owned()).collect();
        let variant = Variant { options, ruleset: None };
        expand_with(SAMPLE, &library(""), &variant).unwrap().metadata().unwrap().clone()
    };
    assert_eq!(
        metadata(&[]).to_string(),
        r#"(metadata (info {(source "http://example.org")}) (ai))"#
    );
    let crowded = metadata(&["Seats/Three"]);
    assert_eq!(crowded.find("rules").unwrap().children()[0].string(), Some("Crowded."));
}

#[test]
fn broken_metadata_does_not_stop_a_game() {
    let faults =
        ["(info", "(info \"a)", "(info)) (a (game of goose)))", "(a 1..x)", "(a })", "\"Loop\""];
    for fault in faults {
        let text = format!(
            "(game \"A\" \"B\")\n(metadata {fault})\n(define \"B\" b) (define \"Loop\" \"Loop\")"
        );
        assert_eq!(expand(&text).unwrap().game().to_string(), "(game \"A\" b)", "{fault}");
    }
}
