//! Tiles with coloured paths, and moves that make themselves.

use crate::harness::{game, play, refusal};

/// On five by five cells, site 25 has a bend whose first path joins its top and its right.
/// A loop of that colour wins.
fn pipes(meta: &str) -> String {
    game(
        2,
        r#"(board (square 5)) (hand Shared)
           (tile "Bend" numSides:4 {(path from:0 to:1 colour:1) (path from:2 to:3 colour:2)})"#,
        &format!(
            r#"{meta} (start (place "Bend" 25))
               (play (do (move (from 25) (to (sites Empty) (rotations Orthogonal)) copy:True)
                         ifAfterwards:(is SidesMatch)))
               (end (if (is Loop 1 path:True) (result P1 Win)))"#
        ),
    )
}

#[test]
fn a_tile_is_laid_in_each_way_that_matches_its_neighbours() {
    let open = "25-6#0 25-11#0 25-7#1";
    assert_eq!(play(&pipes(""), open).mover, 2);
    assert_eq!(play(&pipes(""), &format!("{open} 25-12")).utilities, [1.0, -1.0]);
    // No bend has the first colour on both its left and its right, as site 7 would need.
    assert!(play(&pipes(""), "25-6#0 25-8#2").moves.contains("25-1 25-2 25-3 25-4 25-5 25-9"));
}

#[test]
fn the_only_move_to_a_site_makes_itself_and_may_close_a_loop() {
    let view = play(&pipes("(meta (automove))"), "25-6#0 25-11#0 25-7#1");
    assert_eq!(view.board, "6:Bend 7:Bend 11:Bend 12:Bend 25:Bend");
    assert_eq!(view.utilities, [1.0, -1.0]);
}

#[test]
fn a_path_extends_to_the_sites_that_its_ends_enter() {
    let game = game(
        1,
        r#"(board (rectangle 2 6)) (tile "Pipe" P1 numSides:4 {(path from:1 to:3 colour:1)})"#,
        "(play (move Add (to (sites Empty)) (then (set Score P1 (pathExtent)))))
         (end (if False (result P1 Win)))",
    );
    assert_eq!(play(&game, "2-2").scores, [1]);
    assert_eq!(play(&game, "2-2 3-3 1-1").scores, [3]);
    assert_eq!(play(&game, "2-2 3-3 7-7").scores, [1]);
}

#[test]
fn what_paths_cannot_be_is_named() {
    let with = |from: &str, to: &str| refusal(&pipes("").replace(from, to));
    assert!(with("(square 5)", "(hex 3)").contains("grid of squares"));
    assert!(with("from:2 to:3", "from:1 to:3").contains("two free sides"));
    assert!(with("colour:2", "colour:1").contains("two paths of one colour"));
    assert!(
        with("Orthogonal))", "Orthogonal) (apply (pass)))").contains("`rotations` in such a move")
    );
}
