//! The graph that some edges make.

use crate::harness::{game, play};

/// Whether each vertex is the centre of its tree, among these `edges`.
fn centres(edges: &str) -> Vec<usize> {
    let board = format!(
        "(graph vertices:{{{{0 0}} {{2 0}} {{4 1}} {{5 3}} {{4 5}} {{2 6}} {{0 5}}}} edges:{{{edges}}})"
    );
    let game = game(
        1,
        &format!(r#"(board {board} use:Vertex) (piece "Disc" P1) (piece "Link" Shared)"#),
        "(start (set Shared Edge (sites Board Edge)))
         (play (move Add (to (sites Empty)) (then (if (is TreeCentre Shared) (addScore P1 1)))))
         (end (if False (result P1 Win)))",
    );
    (0..7).filter(|site| play(&game, &format!("{site}-{site}")).scores == [1]).collect()
}

#[test]
fn each_tree_has_its_centre_where_no_branch_outweighs_the_rest() {
    assert_eq!(centres("{0 1} {1 2} {2 3} {3 4} {3 5} {3 6}"), [3]);
    assert_eq!(centres("{0 1} {2 3} {3 4} {4 5} {5 6}"), [0, 1, 4]);
}

#[test]
fn a_graph_with_a_cycle_has_no_centre() {
    assert_eq!(centres("{0 1} {1 2} {2 0} {3 4} {4 5} {5 6}"), []);
}
