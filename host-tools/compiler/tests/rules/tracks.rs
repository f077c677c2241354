//! Moving along tracks.

use crate::harness::{game, play};

/// One player's pawns on a row of ten sites with this track.
fn on_track(track: &str, start: &str, moves: &str) -> String {
    game(
        1,
        &format!(r#"(board (rectangle 1 10) (track "Way" {track})) (piece "Pawn" P1)"#),
        &format!("(start {start}) (play {moves}) (end (if (no Pieces P1) (result P1 Loss)))"),
    )
}

const CROSSING: &str = "{0 1 2 3 1 4 5} P1 directed:True";
const ONE_STEP: &str = "(forEach Piece (move (from) (to (trackSite Move steps:1))))";

#[test]
fn a_piece_leaves_a_crossing_by_the_way_that_it_has_come_to() {
    for start in [r#"(place "Pawn" 0)"#, r#"(place Stack "Pawn" 0)"#] {
        let game = on_track(CROSSING, start, ONE_STEP);
        assert_eq!(play(&game, "0-1").moves, "1-2");
        assert_eq!(play(&game, "0-1 1-2 2-3 3-1").moves, "1-4");
    }
}

#[test]
fn of_two_pieces_on_a_crossing_the_one_behind_moves_first() {
    let game = on_track(CROSSING, r#"(place Stack "Pawn" {0 3})"#, ONE_STEP);
    assert_eq!(play(&game, "3-1 0-1").moves, "1-2");
    assert_eq!(play(&game, "3-1 0-1 1-2").moves, "1-4 2-3");
}

#[test]
fn steps_are_counted_round_a_loop() {
    let steps = |from: i32, to: i32| {
        let count = format!("(move Pass (then (set Score P1 (count StepsOnTrack {from} {to}))))");
        play(&on_track("{0 2 4 6} loop:True", r#"(place "Pawn" 0)"#, &count), "pass").scores[0]
    };
    assert_eq!([steps(2, 6), steps(6, 2), steps(4, 2), steps(2, 3)], [2, 2, 3, -1]);
}

#[test]
fn a_slide_follows_its_track_until_it_is_blocked() {
    let slide = r#"(move Slide (from 6) "Way" (to if:(is Occupied (to)) (apply (remove (to))))
        (then (set Score P1 (count Pieces P1))))"#;
    let game = on_track("{0 2 4 6 8} loop:True", r#"(place "Pawn" {2 6})"#, slide);
    assert_eq!(play(&game, "").moves, "6-0 6-2 6-8");
    assert_eq!(play(&game, "6-2").scores, [1]);
}

#[test]
fn a_slide_along_all_tracks_must_pass_a_bump() {
    let slide = r#"(forEach Piece (move Slide "AllTracks"))"#;
    let game = on_track("{0 1 2 2 3 4}", r#"(place "Pawn" 0)"#, slide);
    assert_eq!(play(&game, "").moves, "0-3 0-4");
}
