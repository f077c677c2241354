//! The compact way to lower a game, which those too large for the quick way take.

use crate::harness::{build, game, play};

/// A boardless game is always compact, so it can be compared with the same game on a board.
#[test]
fn compact_rules_mean_the_same() {
    let cases = (0..16).fold("0".to_owned(), |others, site| {
        format!("(if (= (% (to) 16) {site}) (+ (from) {site}) {others})")
    });
    let onto = format!("(to if:(is Enemy (who at:(to))) (apply (addScore Mover {cases})))");
    let moves = format!(
        "(or {{(move Slide (difference Adjacent Forward) (between (range 2 3)) {onto})
              (move Step (directions {{FL Rightward}}) {onto})
              (move Hop Orthogonal (between if:True) (to if:(is Empty (to))))
              (forEach Direction Diagonal (to if:(is Empty (to))) (move (from) (to)))}})"
    );
    let [plain, compact] = ["(board (square 5))", "(boardless Square 5)"].map(|board| {
        game(
            2,
            &format!(r#"{board} (piece "Disc" P1 N {moves}) (piece "Disc" P2 S {moves})"#),
            r#"(start {(place "Disc1" {0 7 11}) (place "Disc2" {12 17 24})})
               (play (forEach Piece)) (end (if (is Line 3) (result Mover Win)))"#,
        )
    });
    for script in ["", "11-12", "11-12 24-12", "7-3 12-11"] {
        assert_eq!(play(&compact, script), play(&plain, script), "{script}");
    }
    assert_eq!(play(&compact, "11-12 24-12").scores, [23, 36]);
}

#[test]
fn many_sets_of_directions_fit_a_large_board() {
    let ways = ["N E", "N S", "N W", "E S", "E W", "S W", "NE S", "NW S", "SE N", "SW N"];
    let slide =
        |(ways, most)| format!("(move Slide (directions {{{ways}}}) (between (max {most})))");
    let slides: Vec<_> = ways.into_iter().zip(6..).map(slide).collect();
    let description = game(
        1,
        &format!(r#"(board (square 24)) (piece "Disc" P1 (or {{{}}}))"#, slides.join(" ")),
        r#"(start (place "Disc" 0)) (play (forEach Piece))
           (end (if (is Occupied 25) (result P1 Win)))"#,
    );
    let compiled = build(&description, true).expect("the game compiles");
    assert!(compiled.image().len() < 64 << 10);
}
