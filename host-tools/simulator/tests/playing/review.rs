//! Going back over a game.

use pocketlud_firmware::Marks;

use crate::{EVERY_SEAT, Fixture, command, keys, pick};

/// The second player's reply on an edge loses, and any corner would have drawn.
const LOST: &str = "B2 B1 A1 C3 A3 A2 C1";

#[test]
fn a_review_steps_both_ways_and_plays_on_from_any_point() {
    let game = Fixture::bundled("tic-tac-toe");
    let saves = game.started(EVERY_SEAT, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    game.choose(handheld, "A1 B1 C1 A2 B2");
    command(handheld, "Review");
    let pieces = ["left", "left", "right", "up", "left", "down", "left*3"].map(|script| {
        keys(handheld, script);
        game.on_board(handheld, |position| position.occupied().count())
    });
    assert_eq!((pieces, game.events(&saves).len()), ([4, 3, 4, 0, 0, 5, 2], 5));
    keys(handheld, "a");
    pick(handheld, "Play on");
    game.choose(handheld, "C3");
    assert_eq!(
        game.on_board(&game.switch_on(&saves), |at| Vec::from_iter(at.occupied())),
        [0, 1, 8]
    );
}

#[test]
fn the_move_that_lost_is_found_and_kept_with_a_better_one() {
    let game = Fixture::bundled("tic-tac-toe");
    let saves = game.started(EVERY_SEAT, 1, 0);
    let handheld = &mut game.switch_on(&saves);
    game.choose(handheld, LOST);
    pick(handheld, "Review");
    keys(handheld, "y");
    let better = game.marked(handheld, Marks::LEGAL);
    assert!(["A1", "A3", "C1", "C3"].contains(&&*better), "{better}");
    let handheld = &mut game.switch_on(&saves);
    pick(handheld, "Review");
    keys(handheld, "left*6");
    assert_eq!(
        (&*handheld.seen().text, game.marked(handheld, Marks::LEGAL)),
        ("It slipped here. This was better", better)
    );
}
