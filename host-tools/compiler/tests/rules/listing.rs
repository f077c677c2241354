//! Pieces that Ludii lists where there are none. Ludii 1.3.12 gives each of these values.

use pocketlud_language::ErrorKind;

use crate::harness::{build, game, play};

/// Site 0 goes to site 1, which has `held` seeds, and all those go on to site 2.
fn after_leaving(held: usize, equipment: &str, question: &str) -> i32 {
    let start = if held > 0 { format!(r#"(place "Seed" 1 count:{held})"#) } else { String::new() };
    let game = game(
        1,
        &format!(r#"{equipment} (piece "Seed" P1)"#),
        &format!(
            r#"(start {{(place "Seed" 0 count:2) {start}}})
               (play (forEach Site (sites {{0 1}})
                   (move (from (site)) (to (+ 1 (site))) count:(count at:(site))
                       (then (set Score P1 {question})))))
               (end (if (> (score P1) 9) (result P1 Win)))"#
        ),
    );
    play(&game, "0-1 1-2").scores[0]
}

const CELLS: &str = "(board (rectangle 1 3))";
const VERTICES: &str = "(board (rectangle 2 3) use:Vertex)";

#[test]
fn a_heap_that_was_moved_onto_another_stays_listed() {
    let listed = "(count Sites in:(sites Occupied by:P1))";
    let has_none = "(if (no Pieces All in:(sites {0 1})) 1 0)";
    for board in [CELLS, VERTICES, &format!("{CELLS} (hand P1)")] {
        assert_eq!([0, 1].map(|held| after_leaving(held, board, listed)), [1, 2]);
        assert_eq!([0, 1].map(|held| after_leaving(held, board, has_none)), [1, 0]);
    }
    assert_eq!(after_leaving(1, CELLS, "(if (no Pieces P1 in:(sites {0 1})) 1 0)"), 1);
}

#[test]
fn no_heap_stays_listed_in_a_game_with_two_types_of_site() {
    let equipment = format!("{VERTICES} (hand P1)");
    assert_eq!(after_leaving(1, &equipment, "(count Sites in:(sites Occupied by:P1))"), 1);
}

/// The first player's disc steps east and becomes a ring. Rings go anywhere.
fn promoting(top: &str) -> String {
    game(
        2,
        r#"(board (rectangle 1 5))
           (piece "Disc" Each (move Step E (to if:(is Empty (to))) stack:True
               (then (promote (last To) (piece "Ring") Mover))))
           (piece "Ring" Each (move (from) (to (sites Empty)) stack:True))"#,
        &format!(
            r#"(start {{(place Stack "Disc1" 0) (place Stack "Ring2" 4)}})
               (play (forEach Piece {top}))
               (end (if (is Full) (result Mover Win)))"#
        ),
    )
}

#[test]
fn a_promoted_piece_leaves_its_old_moves_to_whatever_stands_there() {
    let game = promoting("top:True");
    assert_eq!(play(&game, "0-1 4-3 1-0 3-1").moves, "0-2 0-3 0-4 1-2");
    assert_eq!(play(&game, "0-1 4-3 1-0 3-4").moves, "0-1 0-2 0-3");
}

#[test]
fn the_old_moves_from_any_level_are_refused_where_whole_stacks_move() {
    let report = build(&promoting(""), true).err().expect("the game is refused");
    assert_eq!(report.kind(), ErrorKind::Unsupported);
    assert!(report.summary().contains("beside promotions"), "{report}");
}
