//! Games on a bare table.

use crate::harness::{game, play};

fn laying(table: &str) -> String {
    game(
        1,
        &format!(r#"(boardless {table}) (piece "Disc" P1)"#),
        r#"(start (place "Disc" (centrePoint)))
           (play (move Add (to (sites Playable)))) (end (if (is Line 3) (result P1 Win)))"#,
    )
}

#[test]
fn the_playable_sites_lie_round_the_tiles_from_the_first_move_on() {
    let description = laying("Hexagonal");
    assert_eq!(play(&description, "").moves, "589-589 590-590 629-629 631-631 670-670 671-671");
}

#[test]
fn a_size_bounds_the_table() {
    let description = laying("Square 3");
    assert_eq!(play(&description, "0-0").moves, "1-1 2-2 3-3 5-5 6-6 7-7 8-8");
    assert_eq!(play(&description, "0-0 8-8").moves, "over");
}
