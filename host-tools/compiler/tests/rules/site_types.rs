//! Play on edges, and on more than one type of site.

use crate::harness::{game, play};

#[test]
fn closing_the_edges_of_a_cell_takes_it() {
    let rules = "(play (move Add (to Edge (sites Empty Edge))
            (then (forEach Site (sites Incident Cell of:Edge at:(last To))
                (if (all Sites (sites Incident Edge of:Cell at:(site)) if:(is Occupied Edge (site)))
                    (add (to Cell (site))))))))
        (end (if (is Full) (result Mover Win)))";
    let description = game(2, r#"(board (square 1)) (piece "Disc" Each)"#, rules);
    assert_eq!(play(&description, "E0-E0 E2-E2").moves, "E1-E1 E3-E3");
    assert_eq!(play(&description, "E0-E0 E2-E2 E1-E1 E3-E3").utilities, [-1.0, 1.0]);
}

/// Whether `condition` first holds after the last of `edges`. The graph is a triangle with a tail, edge 3.
#[track_caller]
fn ends(condition: &str, edges: &str) -> bool {
    let board = "(board (graph vertices:{{0 0} {2 0} {1 1} {1 3}} edges:{{0 1} {1 2} {0 2} {2 3}}) use:Edge)";
    let rules = format!(
        "(play (move Add (to Edge (sites Empty Edge)))) (end (if {condition} (result Mover Win)))"
    );
    let script = Vec::from_iter(edges.split(' ').map(|edge| format!("{edge}-{edge}")));
    play(&game(1, &format!(r#"{board} (piece "Disc" P1)"#), &rules), &script.join(" ")).moves
        == "over"
}

#[test]
fn a_spanning_tree_has_no_cycle() {
    assert!(ends("(is SpanningTree Mover)", "0 3 1"));
    assert!(!ends("(is SpanningTree Mover)", "0 1 2"));
}

#[test]
fn a_regular_graph_has_one_degree() {
    assert!(ends("(is RegularGraph Mover)", "0 3"));
    assert!(!ends("(is RegularGraph Mover)", "0 1"));
}

#[test]
fn a_path_has_no_branch_and_a_cycle_no_end() {
    assert!(ends("(is Path Edge Mover length:(exact 3))", "0 3 1"));
    assert!(!ends("(is Path Edge Mover length:(exact 3))", "1 3 2"));
    assert!(ends("(is Path Edge Mover length:(exact 3) closed:True)", "3 0 1 2"));
}
