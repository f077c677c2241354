//! Deduction puzzles. Of the moves on a blank site, the first writes the lowest value that it can take.

use pocketlud_language::ErrorKind;

use crate::harness::{build, game, play};

/// A puzzle on a board of cells with values from `least` to `most`.
fn puzzle(
    board: &str,
    (least, most): (i32, i32),
    items: &str,
    start: &str,
    constraints: &str,
) -> String {
    let start = if start.is_empty() { String::new() } else { format!("(start (set {{{start}}}))") };
    game(
        1,
        &format!("(board {board} (values Cell (range {least} {most}))) {items}"),
        &format!(
            "{start} (play (satisfy {{{constraints}}})) (end (if (is Solved) (result P1 Win)))"
        ),
    )
}

#[test]
fn a_value_is_written_where_it_differs_and_only_what_was_written_is_erased() {
    let latin =
        puzzle("(square 2)", (1, 2), "(regions {Rows Columns})", "{0 2}", "(all Different)");
    assert_eq!(play(&latin, "1-1").board, "0:2/1 1:1");
    assert_eq!(play(&latin, "3-3").board, "0:2/1 3:1");
    assert_eq!(play(&latin, "3-3").moves, "3-3");
    assert_eq!(play(&latin, "3-3 3-3").board, "0:2/1");
    assert_eq!(play(&latin, "1-1 2-2 3-3").utilities, [1.0]);
}

#[test]
fn the_last_value_of_a_sum_must_complete_it_and_a_site_outside_every_sum_takes_none() {
    let items = "(hints {(hint {0 1} 5) (hint {2} 1)}) (regions HintRegions)";
    let sums = puzzle("(rectangle 1 4)", (1, 4), items, "", "(is Sum (hint))");
    assert_eq!(play(&sums, "0-0#1 1-1").board, "0:2 1:3");
    assert_eq!(play(&sums, "0-0 1-1 2-2").utilities, [1.0]);
}

#[test]
fn blanks_count_as_zeros() {
    let rules = "(is Count (sites Board) 2) (all Different except:0)";
    let queens = puzzle("(rectangle 2 3)", (0, 1), "(regions {AllDirections})", "", rules);
    assert_eq!(play(&queens, "0-0#1 4-4").board, "0:1 4:0");
    assert_eq!(play(&queens, "0-0#1 5-5#1").utilities, [1.0]);
}

#[test]
fn a_hint_compares_the_values_on_its_sites() {
    let rising = puzzle(
        "(rectangle 1 2)",
        (1, 3),
        "(hints {(hint {1 0})})",
        "{1 2}",
        "(forAll Hint (< (from) (to)))",
    );
    let view = play(&rising, "0-0");
    assert_eq!((&*view.board, &*view.utilities), ("0:3 1:2/1", &[1.0][..]));
}

#[test]
fn a_loop_over_sites_is_read_as_its_comparisons() {
    let beside = "(results from:(site) to:(sites Around (site)) (what at:(to)))";
    let rule = format!("(all Sites (sites Board) if:(not (is In (what at:(site)) {beside})))");
    let row = puzzle("(rectangle 1 3)", (1, 2), "", "{0 1}", &rule);
    assert_eq!(play(&row, "1-1 2-2").board, "0:1/1 1:2 2:1");
}

#[test]
fn no_line_is_made_and_rows_that_read_the_same_are_no_solution() {
    let lines =
        puzzle("(rectangle 1 4)", (1, 2), "", "{0 1} {1 1}", "(not (is Line 3 Orthogonal))");
    assert_eq!(play(&lines, "2-2").board, "0:1/1 1:1/1 2:2");
    let rows = puzzle("(square 2)", (1, 2), "(regions Rows)", "{0 1} {1 2} {2 1}", "(is Unique)");
    assert_eq!(play(&rows, "3-3").utilities, [1.0]);
    assert_eq!(play(&rows, "3-3#1").moves, "3-3");
}

#[test]
fn totals_may_be_alternatives_and_groups_must_join() {
    let rules = "(or (is Count (sites Board) 2) (is Count (sites Board) 4)) (< (count Groups) 2)";
    let row = puzzle("(rectangle 1 5)", (0, 1), "", "{0 1}", rules);
    assert_eq!(play(&row, "1-1#1").utilities, [1.0]);
    assert_eq!(play(&row, "2-2#1 1-1#1").utilities, []);
    assert_eq!(play(&row, "2-2#1 1-1#1 3-3#1").utilities, [1.0]);
}

#[test]
fn what_is_wrong_with_a_puzzle_is_named() {
    let square =
        |items, start, constraints| puzzle("(square 2)", (1, 4), items, start, constraints);
    let different = "(all Different (sites Board))";
    for (text, kind, reason) in [
        (square("", "{4 1}", different), ErrorKind::Invalid, "a site from 0 to 3"),
        (square("", "{0 5}", different), ErrorKind::Invalid, "a value from 1 to 4"),
        (square("(hints {(hint 9 1)})", "", different), ErrorKind::Invalid, "sites from 0 to 3"),
        (square("", "", "(all Different)"), ErrorKind::Invalid, "has no region"),
        (square("(regions SubGrids)", "", different), ErrorKind::Invalid, "has no `SubGrids`"),
        (square("", "", "(is Sum (sites Board) 17)"), ErrorKind::Invalid, "no values can satisfy"),
        (square("", "", "(all Different (sites Empty))"), ErrorKind::Unsupported, "changes during"),
        (square("", "", "(is Even (what at:0))"), ErrorKind::Unsupported, "of this form"),
        (
            square("", "", different).replace("(values Cell (range 1 4))", ""),
            ErrorKind::Invalid,
            "which values",
        ),
    ] {
        let report = build(&text, true).err().expect(reason);
        assert!(report.kind() == kind && report.summary().contains(reason), "{report}");
    }
}
