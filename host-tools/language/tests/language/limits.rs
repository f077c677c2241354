use pocketlud_language::ErrorKind;

use crate::compile;

fn nested(open: &str, depth: usize) -> String {
    format!("(game \"G\" {}True{})", open.repeat(depth), ")".repeat(depth))
}

/// Forty definitions, each of which uses the one before it twice.
fn doubling(leaf: &str) -> String {
    let step = |n| format!("(define \"D{}\" \"D{n}\" \"D{n}\")", n + 1);
    format!("(define \"D0\" {leaf}) {} (game \"G\" \"D40\")", (0..40).map(step).collect::<String>())
}

#[test]
fn text_past_a_limit_is_refused_with_that_limit() {
    let cases = [
        (" ".repeat(5 << 20), "limit of 4 MB"),
        (nested("(not ", 100), "limit of 100"),
        (nested("(", 100_000), "limit of 100"),
        (r#"(define "A" (not "B")) (define "B" "A") (game "G" "A")"#.to_owned(), "is recursive"),
        (doubling("True"), "limit of 32 MB"),
        (doubling(""), "limit of 32 MB"),
        (nested("(\"A\" ", 40) + r#"(define "A" {#1 #1})"#, "limit of 32 MB"),
        (
            r#"(game <A>) (option "A" <A> args:{<a>} {(item "a" <"<A>"> "")})"#.to_owned(),
            "options nest deeper than the limit of 100",
        ),
        ("(game {0..2000000000})".to_owned(), "limit of 10000"),
        (format!("(game {{{}}})", "1..9999 ".repeat(31)), "limit of 300000"),
        (
            format!("(define \"A\" \"{}\") (game 1 {})", "a".repeat(1 << 20), "\"A\" ".repeat(5)),
            "limit of 4 MB",
        ),
        ("(game 99999999999)".to_owned(), "32 bits"),
    ];
    for (text, says) in cases {
        let report = compile(&text).unwrap_err();
        assert!(report.to_string().contains(says), "{says}\n{report}");
        assert_eq!(report.kind(), ErrorKind::TooLarge);
        assert!(report.to_string().len() < 1000, "{report}");
    }
}

#[test]
fn the_deepest_text_needs_little_stack() {
    let deepest = || {
        let plain = compile(&nested("(not ", 99)).unwrap();
        let defined = compile(&(nested("(\"Not\" ", 99) + r#"(define "Not" (not #1))"#)).unwrap();
        assert_eq!(plain.to_string(), defined.to_string());
    };
    std::thread::Builder::new().stack_size(512 << 10).spawn(deepest).unwrap().join().unwrap();
}
