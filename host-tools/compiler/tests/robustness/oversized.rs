//! Descriptions that each pass one limit. The example `limits` measures their refusals.

/// A description, and words of the message that refuses it.
pub struct Case {
    pub name: &'static str,
    pub text: String,
    pub reason: &'static str,
}

/// A game on `board` whose pieces have `moves`, and whose players have `play`.
pub fn game(board: &str, moves: &str, play: &str) -> String {
    format!(
        r#"(game "Large" (players 2)
            (equipment {{(board {board}) (piece "Disc" Each {moves})}})
            (rules
                (start {{(place "Disc1" (sites Bottom)) (place "Disc2" (sites Top))}})
                (play {play})
                (end (if (is Line 5) (result Mover Win)))))"#
    )
}

fn nested(depth: usize, innermost: &str, wrap: impl Fn(String) -> String) -> String {
    (0..depth).fold(innermost.to_owned(), |inner, _| wrap(inner))
}

pub fn cases() -> Vec<Case> {
    let small = |play: &str| game("(square 8)", "(move Slide)", play);
    let sliding = |board: &str| game(board, "(move Slide)", "(forEach Piece)");
    let doubling: String =
        (1..60).map(|n| format!(r#"(define "D{n}" (or ("D{0}") ("D{0}")))"#, n - 1)).collect();
    let branching = |inner| format!("(forEach Value (array {{(mover) (next) (prev)}}) {inner})");
    let checking = |inner| format!("(do {inner} ifAfterwards:(can Move (forEach Piece)))");
    let case = |name, text, reason| Case { name, text, reason };
    vec![
        case("A file of 5 MB", small("(move Pass)") + &" ".repeat(5 << 20), "4 MB"),
        case(
            "200 nested ludemes",
            small(&nested(200, "(move Pass)", |inner| format!("(or {{{inner}}})"))),
            "100",
        ),
        case(
            "A definition that uses itself",
            format!(r#"(define "D" (or ("D") ("D"))) {}"#, small(r#"("D")"#)),
            "definitions nest",
        ),
        case(
            "60 definitions that each double",
            format!(r#"(define "D0" (move Pass)) {doubling} {}"#, small(r#"("D59")"#)),
            "expan",
        ),
        case("A board of a million cells", sliding("(square 1000)"), "at most"),
        case("Slides on 25,600 cells", sliding("(square 160)"), "image holds"),
        case("Slides on 1,600 cells", sliding("(square 40)"), "tables"),
        case(
            "Pieces whose moves ask for all pieces' moves",
            game("(square 8)", "(forEach Piece)", "(forEach Piece)"),
            "itself",
        ),
        case(
            "30 nested loops that each triple",
            small(&nested(30, "(forEach Piece)", branching)),
            "image holds",
        ),
        case(
            "40 nested checks",
            small(&nested(40, "(forEach Piece)", |inner| checking(format!("(append {inner})")))),
            "image holds",
        ),
    ]
}
