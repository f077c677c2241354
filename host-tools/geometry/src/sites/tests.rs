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
