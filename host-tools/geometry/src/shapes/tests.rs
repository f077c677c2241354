//! The places, labels and neighbours here are those that Ludii 1.3.12 gives.

use crate::Direction::Orthogonal;
use crate::testing::{assert_places, census, labels, on_cells, on_vertices, played};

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
        ("(brick Spiral 3)", [36, 48, 13]),
        ("(brick Diamond 6)", [96, 131, 36]),
        ("(brick 2 2 trim:True)", [15, 19, 5]),
        ("(celtic 2)", [16, 28, 13]),
        ("(celtic (poly {{0 0} {0 3} {3 3}}))", [24, 42, 19]),
        ("(hex {3 2})", [37, 48, 12]),
        ("(square (poly {{0 0} {4 0} {4 4} {0 4}}))", [9, 12, 4]),
        ("(square (poly {{3 8} {3 3} {6 6}} rotns:4))", [89, 152, 64]),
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
        ("(square 3 diagonals:SolidNoSplit)", [9, 20, 16]),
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

#[test]
fn bricks_lie_in_staggered_rows_that_trimming_squares_off() {
    let upper = [[2.0, 1.5], [4.0, 1.5]];
    let whole = [[1.0, 0.5], [3.0, 0.5], [5.0, 0.5], upper[0], upper[1]];
    let trimmed = [[1.5, 0.5], [3.0, 0.5], [4.5, 0.5], upper[0], upper[1]];
    assert_places(&on_cells("(brick 2 2)"), &whole);
    assert_places(&on_cells("(brick 2 2 trim:True)"), &trimmed);
    assert_places(
        &on_cells("(brick Diamond 2)"),
        &[[2.0, 0.5], [1.0, 1.5], [3.0, 1.5], [2.0, 2.5]],
    );
    assert_eq!(played(&on_cells("(brick Diamond 3)")).position(0), [3.0, 1.5, 0.0]);
    assert_eq!(labels(&on_cells("(brick Spiral 3)")), "B1 F1 I2 D3 A4 G4 E5 C6 I6 F7 A8 D9 H9");
}

#[test]
fn a_knot_has_loops_at_its_corners_and_over_its_notches() {
    let loops =
        [[-0.57, -0.57], [1.98, -0.57], [0.71, -0.47], [0.71, 0.47], [-0.57, 0.57], [1.98, 0.57]];
    let diamonds = [[0.0, 0.0], [1.41, 0.0]];
    assert_places(&on_cells("(celtic 1 2)"), &[&loops[..3], &diamonds, &loops[3..]].concat());
    let board = on_cells("(celtic 2)");
    let bordering = |cell| played(&board).neighbours(cell, Orthogonal);
    assert_eq!([0, 2, 3, 6].map(bordering), [vec![], vec![], vec![6], vec![9, 4, 3, 8]]);
}

#[test]
fn a_quadhex_is_six_kites() {
    let (x, y) = (0.31, 0.54);
    assert_places(
        &on_cells("(quadhex 1)"),
        &[[-x, -y], [x, -y], [-0.63, 0.0], [0.63, 0.0], [-x, y], [x, y]],
    );
    assert_eq!(
        labels(&on_cells("(quadhex 2)")),
        "D1 K1 G2 H2 C3 L3 F4 I4 B5 M5 A6 E6 J6 N6 B7 M7 F8 I8 C9 L9 G10 H10 D11 K11"
    );
}

#[test]
fn a_spiral_eases_from_one_turn_to_the_next() {
    let x = [0.0, 3.19, -0.76, 6.54, -12.46, 5.56, 14.16, -5.42, -18.63, -12.38, 4.76, 19.07];
    let y = [0.0, -0.16, 7.72, -7.97, -0.92, 13.42, -7.91, -16.74, -2.04, 15.38, 20.1, 9.96];
    let last = [[21.03, -7.53], [7.33, -22.05], [-13.12, -20.26], [-24.89, -2.63]];
    let places: Vec<_> = x.into_iter().zip(y).map(<[f64; 2]>::from).chain(last).collect();
    assert_places(&on_vertices("(spiral turns:4 sites:16)"), &places);
}
