//! What Ludii 1.3.12 loads and we do not is called unsupported, and never invalid.

use pocketlud_language::ErrorKind;

use crate::harness::{build, game};

#[track_caller]
fn assert_unsupported(board: &str, start: &str, condition: &str, reason: &str) {
    let rules = format!("{start} (play (move Pass)) (end (if {condition} (result P1 Win)))");
    let description = game(1, &format!("(board {board})"), &rules);
    let report = build(&description, true).err().expect("the game is refused");
    assert_eq!(report.kind(), ErrorKind::Unsupported, "{report}");
    assert!(report.summary().contains(reason), "{report}");
}

#[test]
fn a_path_of_vertices() {
    let has_path = "(is Path Vertex Mover length:(exact 3))";
    assert_unsupported("(square 2) use:Vertex", "", has_path, "a path of cells or vertices");
}

#[test]
fn a_keyword_without_its_capital() {
    for condition in ["(is full)", "(no Moves next)", "(can Move (forEach piece))"] {
        assert_unsupported("(square 2)", "", condition, "lower case");
    }
}

#[test]
fn first_moves_that_cannot_be_listed_are_too_large() {
    let slow = "(all Sites (sites Board) if:(all Values (array {0..2000}) if:(>= (value) (count at:(site)))))";
    let rules = format!(
        "(play (forEach Value min:1 max:2000 (if {slow} (move Pass))))
         (end (if (is Full) (result P1 Win)))"
    );
    let report =
        build(&game(1, "(board (square 4))", &rules), true).err().expect("the game is refused");
    assert_eq!(report.kind(), ErrorKind::TooLarge, "{report}");
    assert!(report.summary().contains("first moves"), "{report}");
}
