use pocketlud_language::ErrorKind::{self, Invalid, Unsupported};
use pocketlud_language::Variant;

use crate::{SAMPLE, bind, compile, expand_with, library};

/// What the sample has, what replaces it, the place of the fault, and a part of the report.
type Case = (&'static str, &'static str, &'static str, &'static str);

fn check(kind: ErrorKind, cases: &[Case]) {
    for (right, wrong, place, says) in cases {
        let report = compile(&SAMPLE.replacen(right, wrong, 1)).unwrap_err();
        assert!(report.summary().starts_with(&format!("game.lud:{place}: ")), "{wrong}\n{report}");
        assert!(report.to_string().contains(says), "{wrong}\n{report}");
        assert_eq!(report.kind(), kind, "{report}");
    }
}

#[test]
fn faults_of_punctuation_are_found_where_they_are() {
    check(
        Invalid,
        &[
            ("\"Row\" <", "“Row” <", "7:10", "typographic quote"),
            ("\"Row\" <", "\"Row” <", "7:14", "typographic quote"),
            ("\"Row\" <", "\"Row <", "7:10", "has no partner"),
            (":.5)", ":.5", "5:5", "`(players` is never closed"),
            ("#2))", "#2)", "2:1", "`(define` is never closed"),
            ("        )\n", "", "8:9", "`(is` is never closed"),
            ("    }\n", "", "6:5", "`{` is never closed"),
            ("(mover)", "(mover))", "9:20", "`)` too many"),
            ("(players", "players", "5:5", "`(` is missing"),
            ("\"B2\"}", "\"B2\")", "10:36", "did you mean `}`?"),
            ("0..2", "0..x", "10:21", "a whole number at each end"),
        ],
    );
}

#[test]
fn wrong_names_get_a_suggestion() {
    check(
        Invalid,
        &[
            ("(players", "(Players", "5:5", "did you mean `players`?"),
            ("(game", "(Game", "4:1", "did you mean `game`?"),
            ("(define", "(Define", "2:1", "did you mean `define`?"),
            ("(option", "(Option", "16:1", "did you mean `option`?"),
            ("is Empty", "is Emty", "12:18", "did you mean `Empty`?"),
            ("Cell", "Cel", "12:24", "did you mean `Cell`?"),
            ("scale:", "Scale:", "5:28", "did you mean `scale:`?"),
            ("(sites {0..2 \"A1\"..\"B2\"})", "(sites Tpo)", "10:20", "did you mean `Top`?"),
            ("(\"Row\"", "(\"row\"", "7:10", "did you mean \"Row\"?"),
            ("(\"Row\"", "(\"Column\"", "7:10", "--ludii"),
            ("(not (is Empty Cell Off))", "\"Stuck\"", "12:9", "--ludii"),
            ("<Seats:count>", "<Seats:cont>", "5:14", "no option has a value"),
        ],
    );
}

#[test]
fn a_keyword_in_lower_case_is_valid_in_ludii() {
    check(
        Unsupported,
        &[
            ("is Empty", "is empty", "12:18", "did you mean `Empty`?"),
            ("Cell", "cell", "12:24", "did you mean `Cell`?"),
        ],
    );
}

#[test]
fn the_deepest_wrong_argument_is_blamed_in_the_authors_text() {
    check(
        Invalid,
        &[
            ("True)", "7)", "7:31", "`is Line` takes `exact:bool` here, not `exact:7`"),
            ("<2>", "<2.5>", "17:18", "`players` takes `integer` here, not `2.5`"),
            ("0..2", "0 True", "10:23", "not `True`"),
            ("{0..2 \"A1\"..\"B2\"}", "3", "10:20", "a list takes braces"),
            ("Cell Off", "Cell", "12:14", "`is Empty` lacks `int`"),
            ("(mover)", "(mover 1)", "9:20", "takes nothing here"),
            ("exact:#2", "exact:#2 through:1", "2:36", "`through:` is out of order"),
        ],
    );
}

#[test]
fn what_only_ludii_has_is_unsupported() {
    check(
        Unsupported,
        &[
            ("(mover)", "(score Nonsense)", "9:13", "the ludeme `score`"),
            ("is Empty", "is Threatened", "12:14", "the ludeme `is Threatened`"),
            ("sites {", "sites Around {", "10:13", "the ludeme `sites Around`"),
            ("Cell", "Edge", "12:24", "the keyword `Edge`"),
            ("exact:", "contiguous:", "2:27", "`contiguous:` in `is Line`"),
        ],
    );
}

#[test]
fn a_fault_in_the_library_is_shown_at_the_call() {
    let library = library("(define \"Outer\" (not \"Inner\"))\n(define \"Inner\" (is Line))");
    let text = "(game \"Três\"\n  (\"Outer\"))";
    let report = bind(&expand_with(text, &library, &Variant::default()).unwrap()).unwrap_err();
    let expected = r#"game.lud:2:3: `is Line` lacks `int`
  |
2 |   ("Outer"))
  |   ^^^^^^^^^
note: in the definition "Inner", at shared.def:2:17
help: it is written (is Line length=int [through:int] [exact:bool])"#;
    assert_eq!(report.to_string(), expected);
}
