use super::{Area, Line};
use crate::Direction::*;
use crate::SiteType;
use crate::testing::{labels, on_cells, on_vertices, played};

#[test]
fn square_cells_are_adjacent_at_corners_but_vertices_are_not() {
    let (cells, vertices) = (on_cells("(square 3)"), on_vertices("(square 3)"));
    assert_eq!(played(&cells).steps(4, Adjacent), [7, 8, 5, 2, 1, 0, 3, 6]);
    assert_eq!(played(&vertices).steps(4, Adjacent), [7, 5, 1, 3]);
    assert_eq!(played(&vertices).neighbours(4, Diagonal), [8, 2, 0, 6]);
    assert_eq!(played(&cells).supported_at(0, All), [N, NE, E]);
}

#[test]
fn hexagons_have_diagonals_that_do_not_touch() {
    let board = on_cells("(hex 3)");
    let cells = played(&board);
    assert_eq!(cells.supported(Adjacent), [NNE, E, SSE, SSW, W, NNW]);
    assert_eq!(cells.supported(Diagonal), [N, ENE, ESE, S, WSW, WNW]);
    assert_eq!(cells.steps(9, N), [17]);
}

#[test]
fn triangles_have_three_kinds_of_neighbour() {
    let board = on_cells("(tri Hexagon 1)");
    let count = |relation| played(&board).neighbours(0, relation).len();
    assert_eq!([Orthogonal, Diagonal, OffDiagonal, Adjacent].map(count), [2, 1, 2, 5]);
}

#[test]
fn radials_run_straight_and_pair_into_lines() {
    let board = on_cells("(square 3)");
    let cells = played(&board);
    assert_eq!(cells.radials(0, All), [[0, 3, 6], [0, 4, 8], [0, 1, 2]]);
    let north = Line { forward: vec![1, 4, 7], backward: vec![] };
    let across = Line { forward: vec![1, 2], backward: vec![vec![1, 0]] };
    assert_eq!(cells.lines(1, Orthogonal), [north, across.clone()]);
    assert_eq!(cells.lines(1, E), [across]);
}

#[test]
fn radials_round_a_hub_stop_before_they_repeat() {
    let board = on_vertices("(concentric {1 4 4})");
    let vertices = played(&board);
    assert_eq!(vertices.radials(4, CW), [[4, 3, 2, 1]]);
    assert_eq!(vertices.radials(8, In), [[8, 4, 0]]);
    assert_eq!(vertices.steps(0, Out), [4, 3, 2, 1]);
}

#[test]
fn layers_have_labels_and_directions_of_their_own() {
    let board = on_vertices("(square 2 pyramidal:True)");
    assert_eq!(labels(&board), "A1/0 C1/0 B2/1 A3/0 C3/0");
    assert_eq!(played(&board).steps(0, UNE), [2]);
    assert_eq!(played(&board).steps(2, Downward), [4, 1, 0, 3]);
    assert_eq!(played(&board.with_ground_rows()).rows(), [[0, 1], [3, 4]]);
}

#[test]
fn labels_go_past_z_and_edges_are_labelled_by_number() {
    let board = on_cells("(rectangle 3 28)");
    assert_eq!(played(&board).find("AB2"), Some(55));
    assert_eq!((played(&board).row(55), played(&board).column(55)), (1, 27));
    assert_eq!(board.sites(SiteType::Edge).label(12), "12");
}

#[test]
fn regions_of_a_square_board() {
    let board = on_cells("(square 4)");
    let regions: [(Area, &[usize]); 7] = [
        (Area::Top, &[12, 13, 14, 15]),
        (Area::Left, &[0, 4, 8, 12]),
        (Area::Side(E), &[3, 7, 11, 15]),
        (Area::Corners, &[0, 3, 12, 15]),
        (Area::Centre, &[5, 6, 9, 10]),
        (Area::Inner, &[5, 6, 9, 10]),
        (Area::Minor, &[]),
    ];
    for (area, expected) in regions {
        assert_eq!(played(&board).region(area), expected, "{area:?}");
    }
    assert_eq!(on_cells("(square 1)").sites(SiteType::Edge).region(Area::Vertical), [1, 2]);
}

#[test]
fn a_hexagon_has_six_corners_and_slanting_sides() {
    let board = on_cells("(hex 3)");
    assert_eq!(played(&board).region(Area::Corners), [0, 2, 7, 11, 16, 18]);
    assert_eq!(played(&board).region(Area::Side(NE)), [11, 15, 18]);
}

#[test]
fn a_cross_has_concave_corners() {
    let board = on_vertices("(merge (shift 0 3 (rectangle 4 10)) (shift 3 0 (rectangle 10 4)))");
    let corners = played(&board).region(Area::ConcaveCorners);
    assert_eq!(
        corners.iter().map(|&at| played(&board).label(at)).collect::<Vec<_>>(),
        ["D4", "G4", "D7", "G7"]
    );
}

#[test]
fn phases_chequer_squares_with_two_colours_and_hexagons_with_three() {
    for (shape, colours) in [("(square 8)", 2), ("(hex 5)", 3)] {
        let board = on_cells(shape);
        let cells = played(&board);
        assert_eq!((0..cells.len()).map(|cell| cells.phase(cell) + 1).max(), Some(colours));
        for cell in 0..cells.len() {
            assert!(
                cells
                    .steps(cell, Orthogonal)
                    .iter()
                    .all(|&to| cells.phase(to) != cells.phase(cell))
            );
        }
    }
}

#[test]
fn distances_follow_the_relation() {
    let board = on_cells("(square 3)");
    let to_far_corner = |relation| played(&board).distances(0, relation)[8];
    assert_eq!([Adjacent, Orthogonal, OffDiagonal].map(to_far_corner), [Some(2), Some(4), None]);
}

#[test]
fn a_number_off_the_board_has_no_neighbours() {
    let board = on_cells("(square 2)");
    assert!(
        played(&board).radials(4, All).is_empty() && played(&board).distances(4, All).is_empty()
    );
}

// The values from here on are those that Ludii 1.3.12 gives.

#[test]
fn corners_are_where_the_outline_bulges_or_dents_most() {
    let cross = "(merge (shift 0 3 (rectangle 3 9)) (shift 3 0 (rectangle 9 3)))";
    let cases: [(&str, &[usize], &[usize]); 6] = [
        ("(tri 3)", &[0, 2, 8], &[]),
        ("(hex {3 2})", &[0, 1, 5, 8, 9, 11], &[]),
        ("(hex Star 2)", &[0, 3, 9, 27, 33, 36], &[5, 7, 16, 20, 29, 31]),
        ("(celtic (poly {{0 0} {0 3} {3 3}}))", &[0, 1, 5, 11, 17, 18], &[5]),
        (
            "(brick Diamond 6)",
            &[0, 1, 2, 10, 14, 15, 20, 21, 25, 33, 34, 35],
            &[1, 2, 10, 14, 21, 25, 33, 34],
        ),
        (cross, &[0, 11, 21, 29, 33, 35, 42, 44], &[4, 8, 24, 26]),
    ];
    for (shape, convex, concave) in cases {
        let board = on_cells(shape);
        assert_eq!(played(&board).region(Area::ConvexCorners), convex, "{shape}");
        assert_eq!(played(&board).region(Area::ConcaveCorners), concave, "{shape}");
    }
}

#[test]
fn a_path_is_outlined_along_both_of_its_sides() {
    let board = on_vertices("(spiral turns:4 sites:16)");
    assert_eq!(played(&board).region(Area::ConvexCorners), [3, 7, 8, 10, 11, 12]);
    assert_eq!(played(&board).region(Area::ConcaveCorners), [0, 3, 7, 12, 15]);
    assert_eq!(played(&board).region(Area::Side(NE)), [0, 1, 2, 3, 10, 11]);
}

#[test]
fn each_part_has_an_outline_with_sides_named_from_the_middle_of_all() {
    let board = on_vertices("(union (square 3) (shift 5 0 (square 3)))");
    assert_eq!(played(&board).region(Area::Inner), [4, 13]);
    assert_eq!(played(&board).region(Area::Side(W)), [0, 2, 3, 5, 6, 8]);
    assert_eq!(played(&board).region(Area::Side(NE)), [15, 16, 17]);
    assert_eq!(played(&board).region(Area::Centre), [5, 12]);
    let nested = on_vertices("(concentric Square rings:2)");
    assert_eq!(played(&nested).region(Area::Inner), [3, 4, 5, 7, 8, 10, 11, 12]);
}

#[test]
fn edges_take_their_corners_and_sides_from_their_ends() {
    let board = on_cells("(square 1)");
    assert_eq!(board.sites(SiteType::Edge).region(Area::Corners), [0, 1, 2, 3]);
    assert_eq!(board.sites(SiteType::Edge).region(Area::Side(N)), [1, 2, 3]);
}

#[test]
fn rows_and_columns_follow_the_slant_of_a_board() {
    assert_eq!(labels(&on_cells("(rotate 30 (square 3))")), "A1 B1 C1 A2 B2 C2 A3 B3 C3");
    assert_eq!(labels(&on_cells("(hex Diamond 3)")), "A1 A2 B1 A3 B2 C1 B3 C2 C3");
    assert_eq!(labels(&on_cells("(tri 3)")), "A1 C1 E1 B2 D2 B3 D3 C4 C5");
    assert_eq!(labels(&on_cells("(tiling T3464 1)")), "A1 B1 C1 A2 D2 A3 C3 E3 B4 E4 C5 D5 E5");
    assert_eq!(labels(&on_vertices("(wedge 3)")), "C3 B2 C2 D2 A1 C1 E1");
}

#[test]
fn phases_spread_from_the_first_site() {
    let cases = [
        (on_cells("(hex Diamond 3)"), "011222001"),
        (on_cells("(brick Diamond 3)"), "012201120"),
        (on_cells("(quadhex 2)"), "011010010111000101101001"),
        (on_vertices("(square 3 diagonals:Alternating)"), "010121010"),
    ];
    for (board, expected) in cases {
        let phases = (0..played(&board).len()).map(|site| played(&board).phase(site).to_string());
        assert_eq!(phases.collect::<String>(), expected);
    }
}

#[test]
fn diagonals_lie_across_a_corner_or_beyond_an_edge() {
    let diagonals = |shape: &str, cell: usize| {
        let mut cells = played(&on_cells(shape)).neighbours(cell, Diagonal);
        cells.sort_unstable();
        cells
    };
    assert_eq!(diagonals("(tri 3)", 1), [0, 2, 7]);
    assert_eq!(diagonals("(tiling T3464 1)", 6), [0, 2, 5, 7, 10, 12]);
    assert_eq!(diagonals("(brick Diamond 3)", 1), [5, 6]);
    assert_eq!(diagonals("(quadhex 1)", 0), [5]);
}
