//! Play on edges, and on more than one type of site.

use crate::harness::{game, play};

/// A board of one cell, which goes to whoever makes `is_drawn` hold for its four edges.
fn one_box(is_drawn: &str) -> String {
    let rules = format!(
        "(play (move Add (to Edge (sites Empty Edge))
            (then (forEach Site (sites Incident Cell of:Edge at:(last To))
                (if (all Sites (sites Incident Edge of:Cell at:(site)) if:{is_drawn})
                    (add (to Cell (site))))))))
        (end (if (is Full) (result Mover Win)))"
    );
    game(2, r#"(board (square 1)) (piece "Disc" Each)"#, &rules)
}

#[test]
fn closing_the_edges_of_a_cell_takes_it() {
    let description = one_box("(not (is Empty Edge (site)))");
    assert_eq!(play(&description, "E0-E0 E2-E2").moves, "E1-E1 E3-E3");
    assert_eq!(play(&description, "E0-E0 E2-E2 E1-E1 E3-E3").utilities, [-1.0, 1.0]);
}

#[test]
fn an_edge_numbered_past_the_cells_is_never_occupied() {
    let description = one_box("(is Occupied Edge (site))");
    assert_eq!(play(&description, "E0-E0 E2-E2 E1-E1 E3-E3").moves, "pass");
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

#[test]
fn count_and_who_see_a_hand_only_if_asked_about_cells() {
    let answer = |question: &str| {
        let game = game(
            1,
            r#"(board (square 2) use:Vertex) (piece "Disc" P1) (hand P1)"#,
            &format!(
                r#"(start (place "Disc" (handSite P1) count:3))
                   (play (move Add (to (sites Empty)) (then (set Score P1 {question}))))
                   (end (if (is Full) (result P1 Win)))"#
            ),
        );
        play(&game, "0-0").scores[0]
    };
    let of_hand = |start: &str| answer(&format!("({start} at:(handSite P1))"));
    assert_eq!(["count", "count Cell", "who", "who Cell", "what"].map(of_hand), [0, 3, 0, 1, 1]);
    assert_eq!(answer("(count in:(union (sites Board) (sites Hand P1)))"), 1);
}

#[test]
fn a_triangle_is_missed_if_lower_vertices_close_a_longer_cycle() {
    let finds_triangle = |apex: usize, way: [usize; 2]| {
        let [a, b] = way;
        let game = game(
            1,
            &format!(
                "(board (graph vertices:{{{{0 0}} {{4 0}} {{5 3}} {{2 5}} {{-1 3}}}}
                    edges:{{{{0 {apex}}} {{{apex} 3}} {{0 {a}}} {{{a} {b}}} {{{b} 3}} {{0 3}}}}) use:Edge)"
            ),
            "(play (move Add (to Edge (sites Empty Edge))))
             (end (if (is Path Edge Mover length:(exact 3) closed:True) (result Mover Win)))",
        );
        play(&game, "0-0 1-1 2-2 3-3 4-4 5-5").moves == "over"
    };
    assert!(finds_triangle(1, [2, 4]));
    assert!(!finds_triangle(4, [1, 2]));
}

#[test]
fn a_piece_that_is_added_to_a_cell_leaves_the_vertex_of_that_number_free() {
    let game = game(
        1,
        r#"(board (square 2) use:Vertex) (piece "Disc" P1) (hand P1)"#,
        "(play (move Add (to (sites Empty)) (then (add (to Cell 0)))))
         (end (if (is Full) (result P1 Win)))",
    );
    assert_eq!(play(&game, "3-3").moves, "0-0 1-1 2-2");
}

#[test]
fn the_last_move_tells_its_types_of_site() {
    let description = game(
        1,
        r#"(board (square 2)) (piece "Disc" P1)"#,
        r#"(start (place "Disc" 0))
           (play (or (move (from 0) (to 1)) (move (from 0) (to Edge 1))
               (then (set Score P1 (+ (if (is LastFrom Cell) 10 0) (if (is LastTo Edge) 1 0))))))
           (end (if False (result P1 Win)))"#,
    );
    assert_eq!(["0-1", "0-E1"].map(|script| play(&description, script).scores[0]), [10, 11]);
}
