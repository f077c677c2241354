//! What is said of a faulty file, and the spellings that are no fault.

use pocketlud_compiler::{Settings, compile};
use pocketlud_language::{ErrorKind, Library, Source};

use crate::build;

const GAME: &str = "<<Race>>
<BOARD> 2 3
|pp|
|..|
|PP|
<PIECES>
P (0,1,e) + (1,1,p) &
<GOALS> 20 &
@P 0 2, 1 2 &
#p 0 &
";

#[test]
fn a_fault_is_named_where_it_is() {
    #[rustfmt::skip]
    let cases = [
        ("<<Race>>", "Race", "1:1: expected the game's name, as in `<<Breakthrough>>`, but found `Race`"),
        (">>", "", "1:1: this `<<` has no `>>` on its line"),
        ("<BOARD>", "<BORD>", "2:1: expected `<BOARD>` after the name, but found `<BORD>`"),
        ("2 3", "0 3", "2:9: the board's width must be at least 1"),
        ("2 3", "2 4", "2:9: the board is 4 high, but its rows number 3"),
        ("|..|", "|...|", "4:1: the board is 2 wide, but this row is 3"),
        ("|..|", "|.-|", "4:3: expected `.`, a letter or the `|` that ends the row, but found `-`"),
        ("P (", "p (", "7:1: a rule needs an upper-case letter"),
        ("1,e", "1,x", "7:8: expected `e`, `p` or `w`, but found `x`"),
        ("(0,1,e)", "((0,1,e)", "7:3: this `(` is never closed"),
        ("e)", "e)*", "7:10: expected `^` before a power, but found `*`"),
        ("e)", "e)^0", "7:11: `*` or a power must be at least 1"),
        ("p) &", "p)", "8:1: expected `&` to end the rule of `P`, but found `<GOALS>`"),
        ("1 2 &", "1 0 &", "9:1: this goal ends the game before the first move"),
        ("#p 0", "#p 2", "10:1: this goal ends the game before the first move"),
        ("#p 0 &", "#p 0", "10:5: expected `&` to end the goal, but the file ends"),
        ("#p", "/* #p", "10:1: this comment has no `*/`"),
    ];
    for (right, wrong, message) in cases {
        let report = build(&GAME.replacen(right, wrong, 1), true).err().expect(wrong);
        assert_eq!(report.summary(), format!("game.sbg:{message}"));
        assert_eq!(report.kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_limit_is_named() {
    let deep =
        |depth| format!("{}(0,1,e){}", "((1,0,e) + (0,1,e)".repeat(depth), ")^2".repeat(depth));
    assert!(build(&GAME.replacen("(0,1,e)", &deep(16), 1), true).is_ok());
    for (right, wrong) in [("(0,1,e)", &*deep(17)), ("2 3", "2 101"), ("20", "99999999999")] {
        let report = build(&GAME.replacen(right, wrong, 1), true).err().expect(wrong);
        assert_eq!(report.kind(), ErrorKind::TooLarge);
        assert!(report.summary().contains("the limit of"), "{report}");
    }
}

#[test]
fn layout_comments_and_the_files_name_change_nothing() {
    let image = build(GAME, true).unwrap().image().to_vec();
    let spaced = GAME.replace(',', " /* , */ ,").replace("|.", "| . ").replace('\n', " // &\r\n");
    for (name, text) in [
        ("GAME.SBG", format!("\u{feff}// Mine\n{spaced}")),
        ("game.sbg.txt", GAME.replace('\n', "").replace("BOARD", "Board")),
    ] {
        let compiled = compile(&Source::new(name, text), &Library::default(), &Settings::default());
        assert_eq!(compiled.unwrap().image(), image, "{name}");
    }
}

#[test]
fn what_other_readers_drop_is_dropped_with_a_warning() {
    let cases = [
        ("p) &", "p) & P (0,2,e) &", "7:23: `P` has a rule already, so this one is left out"),
        ("1 2 &", "1 2, 2 2 &", "9:14: this square is off the board, so it is left out"),
        (
            "#p 0 &",
            "#p 0 & #q 0 &",
            "10:9: there is no piece `q` on the board, so this goal is left out",
        ),
    ];
    let plain = build(GAME, true).unwrap();
    for (right, spare, message) in cases {
        let compiled = build(&GAME.replacen(right, spare, 1), true).expect(spare);
        let warnings = Vec::from_iter(compiled.warnings().iter().map(|warning| warning.summary()));
        assert_eq!(warnings, [format!("game.sbg:{message}")]);
        assert_eq!(compiled.image(), plain.image());
    }
}
