use crate::Direction;
use crate::testing::{census, labels, on_cells, on_vertices, played};

#[test]
fn operators_leave_these_vertices_edges_and_cells() {
    let graphs = [
        ("(merge (square 1) (shift 1 0 (square 1)))", [6, 7, 2]),
        ("(union (square 1) (shift 1 0 (square 1)))", [8, 8, 2]),
        ("(union (square 1) (shift 2 0 (square 1)) connect:True)", [8, 10, 3]),
        ("(intersect (square 3) (shift 1 1 (square 3)))", [9, 12, 4]),
        ("(layers 2 (square 1))", [8, 12, 2]),
        ("(add (square 1) cells:{{{1 0} {1 1} {2 0.5}}})", [5, 6, 2]),
        ("(add (square 1) edges:{{0 3}})", [4, 5, 1]),
        ("(add (square 1) vertices:{{2 0}} connect:True)", [5, 5, 1]),
        ("(remove (square 2) cells:{0})", [9, 10, 3]),
        ("(remove (square 2) cells:{0} trimEdges:False)", [9, 12, 3]),
        ("(remove (square 2) vertices:{{0 0}})", [8, 10, 3]),
        ("(remove (square 2) edges:{{1 4}})", [9, 11, 2]),
        ("(trim (remove (square 2) cells:{0}))", [8, 10, 3]),
        ("(hole (square 3) (poly {{1 1} {1 2} {2 2} {2 1}}))", [16, 24, 8]),
        ("(keep (square 3) (poly {{1 1} {1 2} {2 2} {2 1}}))", [4, 4, 1]),
        ("(clip (square 3) (poly {{0 0} {0 3} {1 3} {1 0}}))", [8, 10, 3]),
        ("(dual (square 3))", [9, 12, 4]),
        ("(subdivide (square 1))", [5, 8, 4]),
        ("(splitCrossings (regular Star 5))", [10, 15, 6]),
        ("(splitCrossings (complete (regular 6)))", [19, 42, 24]),
        ("(makeFaces (add (square 2) vertices:{{0.5 0.5}} edges:{{0 9}}))", [10, 13, 4]),
        ("(makeFaces (wedge 3))", [7, 10, 4]),
    ];
    for (graph, expected) in graphs {
        assert_eq!(census(&on_cells(graph)), expected, "{graph}");
    }
}

#[test]
fn moving_a_graph_keeps_its_numbers_until_it_is_renumbered() {
    assert_eq!(labels(&on_cells("(rotate 90 (square 2))")), "B1 B2 A1 A2");
    assert_eq!(labels(&on_cells("(scale -1 1 (square 2))")), "B1 A1 B2 A2");
    assert_eq!(labels(&on_cells("(renumber (rotate 90 (square 2)))")), "A1 B1 A2 B2");
    assert_eq!(
        played(&on_vertices("(skew 0.5 (shift 1 2 3 (square 2)))")).position(3),
        [2.5, 3.0, 3.0]
    );
}

#[test]
fn merged_vertices_keep_the_earlier_number() {
    let board = on_vertices("(merge (shift 1 0 (square 2)) (square 2))");
    assert_eq!(labels(&board), "B1 C1 B2 C2 A1 A2");
    assert_eq!(played(&board).steps(0, Direction::Orthogonal), [2, 1, 4]);
}

#[test]
fn a_number_removed_twice_takes_the_next_site_too() {
    let board = on_vertices("(remove (rectangle 1 5) vertices:{1 1 9})");
    assert_eq!([0, 1, 2].map(|site| played(&board).position(site)[0]), [0.0, 3.0, 4.0]);
}

#[test]
fn a_merged_circle_keeps_its_hub() {
    let board = on_vertices("(merge (shift 5 0 (square 2)) (concentric {1 4}))");
    assert_eq!(played(&board).steps(5, Direction::In), [4]);
}
