use crate::testing::{census, labels, on_cells, on_vertices, played};

#[test]
fn shapes_played_on_cells_have_their_vertices_edges_and_cells() {
    let shapes = [
        ("(square 8)", [81, 144, 64]),
        ("(rectangle 2 3)", [12, 17, 6]),
        ("(square Diamond 2)", [12, 16, 5]),
        ("(square {2 3 2})", [12, 17, 6]),
        ("(square (poly {{0 0} {0 2} {3 2} {3 0}}))", [12, 17, 6]),
        ("(hex 2)", [24, 30, 7]),
        ("(hex 2 3)", [37, 48, 12]),
        ("(hex Diamond 3)", [30, 38, 9]),
        ("(hex Triangle 3)", [22, 27, 6]),
        ("(hex Star 1)", [42, 54, 13]),
        ("(tri 3)", [10, 18, 9]),
        ("(tri Hexagon 1)", [7, 12, 6]),
        ("(concentric {1 4})", [9, 12, 5]),
        ("(concentric Target rings:3)", [24, 24, 3]),
        ("(tiling T3464 1)", [18, 30, 13]),
        ("(tiling T488 2)", [24, 28, 5]),
        ("(tiling T3636 2)", [30, 48, 19]),
        ("(tiling T33434 1)", [14, 25, 12]),
        ("(brick Spiral 2)", [16, 20, 5]),
        ("(celtic 1)", [8, 12, 5]),
        ("(quadhex 4)", [121, 216, 96]),
        ("(repeat 2 3 step:{{1 0} {0 1}} (poly {{0 0} {0 1} {1 1} {1 0}}))", [12, 17, 6]),
    ];
    for (shape, expected) in shapes {
        assert_eq!(census(&on_cells(shape)), expected, "{shape}");
    }
}

#[test]
fn shapes_played_on_vertices_count_their_size_in_vertices() {
    let shapes = [
        ("(square 19)", [361, 684, 324]),
        ("(square 5 diagonals:Alternating)", [25, 56, 32]),
        ("(square 3 diagonals:Solid)", [13, 28, 16]),
        ("(square 3 diagonals:Radiating)", [9, 16, 8]),
        ("(square 3 pyramidal:True)", [14, 36, 5]),
        ("(tri 3)", [6, 9, 4]),
        ("(concentric Square rings:3)", [24, 32, 0]),
        ("(concentric Square rings:3 joinCorners:True)", [24, 40, 0]),
        ("(concentric {1 8})", [9, 16, 0]),
        ("(wedge 3)", [7, 10, 0]),
        ("(regular Star 5)", [5, 5, 0]),
        ("(spiral turns:3 sites:30)", [30, 29, 0]),
        ("(graph vertices:{{0 0} {1 0} {0 1}} edges:{{0 1} {1 2} {2 0}})", [3, 3, 1]),
    ];
    for (shape, expected) in shapes {
        assert_eq!(census(&on_vertices(shape)), expected, "{shape}");
    }
}

#[test]
fn tilings_are_numbered_from_the_bottom_left() {
    assert_eq!(labels(&on_cells("(rectangle 2 3)")), "A1 B1 C1 A2 B2 C2");
    assert_eq!(labels(&on_cells("(hex 2)")), "A1 B1 A2 B2 C2 B3 C3");
}

#[test]
fn a_wedge_is_numbered_from_its_top() {
    let wedge = on_vertices("(wedge 2)");
    let places = [0, 1, 2, 3].map(|site| played(&wedge).position(site));
    assert_eq!(places, [[1.0, 1.0, 0.0], [0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [2.0, 0.0, 0.0]]);
}
