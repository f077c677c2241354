//! Names that nothing defines, and forms that only Ludii has.

use pocketlud_language::ErrorKind;

use crate::harness::{build, game};

const EQUIPMENT: &str = r#"(board (square 3) (track "Road" {0 1 2})) (piece "Disc" Each)
    (regions "Home" P1 {0 1}) (map "Goal" {(pair P1 8)})"#;

fn with_moves(moves: &str) -> String {
    game(2, EQUIPMENT, &format!("(play {moves}) (end (if (is Full) (result Mover Win)))"))
}

fn warnings(moves: &str) -> Vec<String> {
    let compiled = build(&with_moves(moves), true).expect(moves);
    compiled.warnings().iter().map(ToString::to_string).collect()
}

#[test]
fn a_name_that_nothing_defines_gets_a_warning() {
    let select = |sites| format!("(move Select (from {sites}))");
    let cases = [
        ("track", "Road", "(move Pass (then (sow NAME)))".into()),
        ("track", "Road", "(move Slide (from 0) NAME)".into()),
        ("track", "Road", select("(sites Track NAME)")),
        ("track", "Road", select("(trackSite Move from:0 NAME steps:1)")),
        ("region", "Home", select("(sites NAME)")),
        ("region", "Home", select("(sites Mover NAME)")),
        ("map", "Goal", select("(mapEntry NAME Mover)")),
        ("piece", "Disc", select("(where NAME Mover)")),
        ("piece", "Disc", select("(id NAME Mover)")),
        ("piece", "Disc", select("(sites Occupied by:Mover component:NAME)")),
        ("piece", "Disc", "(forEach Piece NAME)".into()),
        ("piece", "Disc1", "(move Add (piece NAME) (to 0))".into()),
        ("site", "B2", select("(coord NAME)")),
    ];
    for (noun, name, moves) in cases {
        assert_eq!(warnings(&moves.replace("NAME", &format!("{name:?}"))), [""; 0], "{moves}");
        let said = warnings(&moves.replace("NAME", &format!("\"{name}x\"")));
        let [said] = &said[..] else { panic!("{moves} gives {said:?}") };
        assert!(said.starts_with("test.lud:2:"), "{said}");
        assert!(said.contains(&format!("there is no {noun} `{name}x`")), "{said}");
        assert_eq!(said.contains(&format!("did you mean `{name}`")), noun != "site", "{said}");
    }
}

#[test]
fn what_only_ludii_plays_is_unsupported_and_not_wrong() {
    let valid = with_moves("(move Pass)");
    let changes = [
        ("(piece \"Disc\" Each)", "(tile \"Bar\" Each numSides:4 slotsPerSide:2)"),
        ("(players 2)", "(players 2) (mode Simulation)"),
        ("(players 2)", "(players 0)"),
        ("(play ", "(start (split Deck)) (play "),
    ];
    for (ours, theirs) in changes {
        let report = build(&valid.replace(ours, theirs), true).err().expect(theirs);
        assert_eq!(report.kind(), ErrorKind::Unsupported, "{report}");
    }
}

#[test]
fn a_piece_whose_number_no_kind_has_is_never_added() {
    let adding = with_moves("(move Add (piece (+ 7 (count Moves))) (to 0))");
    assert_eq!(crate::harness::play(&adding, "").moves, "pass");
}
