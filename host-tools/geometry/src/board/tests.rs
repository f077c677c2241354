use pocketlud_language::{ErrorKind, Span};

use super::{Board, TrackStep};
use crate::SiteType::{Cell, Edge, Vertex};
use crate::testing::{board, census, labels, on_cells, played, try_board};
use crate::{Area, Direction};

fn track_sites(board: &Board, track: usize) -> Vec<i32> {
    board.tracks()[track].steps.iter().map(|step| step.site).collect()
}

#[test]
fn a_track_follows_directions_and_jumps() {
    let board = board(r#"(board (rectangle 2 4) (track "T" "9,0,E,N1,W2,End" P2 directed:True))"#);
    assert_eq!(track_sites(&board, 0), [9, 0, 1, 2, 3, 7, 6, 5, -2]);
    let track = &board.tracks()[0];
    assert_eq!((track.owner, track.looped, track.directed), (2, false, true));
    assert_eq!(track.steps[8], TrackStep { site: -2, next: -1, next_index: -1, bump: 0 });
}

#[test]
fn a_loop_closes_and_a_repeated_site_is_a_bump() {
    let board = board(r#"(board (square 2) (track "T" {0 1 3 3} loop:True))"#);
    assert_eq!(
        board.tracks()[0].steps[2..],
        [TrackStep { site: 3, next: 0, next_index: 0, bump: 1 }]
    );
}

#[test]
fn mancala_stores_come_first_and_last() {
    let kalah = board(r#"(mancalaBoard 2 6 (track "T" "1,E,ENE,WNW,W,WSW" loop:True))"#);
    assert_eq!(track_sites(&kalah, 0), [1, 2, 3, 4, 5, 6, 13, 12, 11, 10, 9, 8, 7, 0]);
    assert!(kalah.is_mancala());
    assert_eq!(labels(&board("(mancalaBoard 2 2 store:None)")), "A1 B1 A2 B2");
}

#[test]
fn surakarta_loops_run_both_ways() {
    let board = board("(surakartaBoard (square 4))");
    assert_eq!(track_sites(&board, 0), [4, 5, 6, 7, 2, 6, 10, 14, 11, 10, 9, 8, 13, 9, 5, 1]);
    assert_eq!(track_sites(&board, 1), [1, 5, 9, 13, 8, 9, 10, 11, 14, 10, 6, 2, 7, 6, 5, 4]);
    assert_eq!(board.tracks()[0].steps.iter().map(|step| step.bump).sum::<usize>(), 4);
}

#[test]
fn sites_of_different_types_touch() {
    let board = on_cells("(rectangle 1 2)");
    assert_eq!(board.cell_corners(1), [1, 4, 5, 2]);
    assert_eq!(board.edge_ends(3), [1, 4]);
    assert_eq!(board.incident(Edge, 3, Cell), [0, 1]);
    assert_eq!(board.incident(Vertex, 1, Edge), [0, 1, 3]);
    assert_eq!(board.incident(Cell, 0, Cell), [1]);
}

#[test]
fn bad_boards_are_refused_with_their_cause_and_place() {
    use ErrorKind::{Invalid, TooLarge, Unsupported};
    let refusals = [
        ("(board (square 0))", Invalid, "1 or more"),
        ("(board (wedge 3))", Unsupported, "no Cell sites"),
        ("(board (graph vertices:{{1}}))", Invalid, "coordinates"),
        ("(board (spiral turns:1 sites:9) use:Vertex)", Invalid, "cannot make a spiral"),
        (r#"(board (square 2) (track "T" "0,NNE"))"#, Invalid, "`NNE`"),
        (r#"(board (square 2) (track "T" "7,E"))"#, Invalid, "does not start"),
        ("(mancalaBoard 7 6)", Invalid, "2 to 6 rows"),
        ("(surakartaBoard (square 4) loops:9)", Invalid, "too few lines"),
        ("(surakartaBoard (hex 3))", Unsupported, "rectangle or triangle"),
        ("(boardless Square 1000)", TooLarge, "30000 sites"),
        ("(board (square 2000000000))", TooLarge, "30000 sites"),
        ("(board (hex 20000))", TooLarge, "30000 sites"),
        ("(board (layers 30000 (square 9)))", TooLarge, "30000 sites"),
        ("(board (complete (square 17)))", TooLarge, "edges at one vertex"),
        ("(board (scale 1000 (scale 1000 (square 2))))", TooLarge, "from the origin"),
        ("(board (square (poly {{0 0} {0 900000} {900000 0}})))", TooLarge, "construction"),
    ];
    for (text, kind, cause) in refusals {
        let error = try_board(text).expect_err(text);
        assert!(error.kind == kind && error.message.contains(cause), "{text}: {error:?}");
        assert_ne!(error.span, Span::default(), "{text}");
    }
}

#[test]
fn a_board_can_have_ten_times_the_sites_of_a_large_one() {
    let board = on_cells("(square 130)");
    assert_eq!(census(&board), [131 * 131, 2 * 130 * 131, 130 * 130]);
    assert_eq!(played(&board).region(Area::Corners).len(), 4);
}

/// Every operator on every degenerate shape gives an error or a board that answers all questions.
#[test]
fn odd_arguments_never_panic() {
    let shapes = [
        "(square 1)",
        "(square {})",
        "(hex {0 -1 2})",
        "(tri (poly {}))",
        "(celtic (poly {{0 0}}))",
        "(concentric {})",
        "(concentric {-3})",
        "(concentric {0 1 2})",
        "(regular Star 2)",
        "(regular Star 6)",
        "(wedge 1)",
        "(spiral turns:2 sites:2)",
        "(scale 0 (hex 2))",
        "(remove (concentric {1 4}) vertices:{0 1 2 3})",
        "(graph vertices:{{0 0} {0 0} {1 1 1}} edges:{{0 0} {0 1} {1 2} {2 7}})",
        "(add (square 2) cells:{{0 1 0 1} {0 0 0} {9 99 999}})",
    ];
    let operators = [
        "#",
        "(dual #)",
        "(trim #)",
        "(subdivide #)",
        "(complete #)",
        "(splitCrossings #)",
        "(layers 2 #)",
        "(merge # (rotate 45 #) connect:True)",
        "(union # # connect:True)",
        "(intersect # #)",
        "(remove # cells:{0 0} edges:{{0 1}} vertices:{0 0})",
        "(hole # (poly {{0 0} {0 0} {0 0}}))",
    ];
    let graphs =
        operators.iter().flat_map(|operator| shapes.map(|shape| operator.replace('#', shape)));
    let texts = graphs
        .flat_map(|graph| [Cell, Edge, Vertex].map(|on| format!("(board {graph} use:{on:?})")));
    let boards: Vec<Board> = texts.filter_map(|text| try_board(&text).ok()).collect();
    assert!(boards.len() > 200, "only {} boards were built", boards.len());
    for sites in boards.iter().flat_map(|board| [Cell, Edge, Vertex].map(|kind| board.sites(kind)))
    {
        assert_eq!(sites.region(Area::Inner).len() + sites.region(Area::Outer).len(), sites.len());
        for site in 0..sites.len() {
            assert!(sites.find(sites.label(site)).is_some() && sites.phase(site) <= 4);
            for direction in [Direction::All, Direction::Rotational, Direction::N] {
                assert!(sites.lines(site, direction).iter().all(|line| line.forward[0] == site));
            }
        }
    }
}
