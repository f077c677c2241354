//! The board that is found among the facts.

use pocketlud_compiler::Compiled;

use super::{NOUGHTS, SHARES, after, build};

fn cells(game: &Compiled, keys: &[&str]) -> Vec<(usize, String)> {
    let name = |piece: Option<pocketlud_engine::Piece>| {
        game.equipment().pieces[piece.unwrap().number()].name.clone()
    };
    after(game, keys, |it| {
        game.equipment()
            .cells(it.position())
            .map(|(site, placed)| (site, name(placed.piece)))
            .collect()
    })
}

#[test]
fn squares_are_sites_and_what_stands_for_nothing_is_not_a_piece() {
    let game = build(NOUGHTS).unwrap();
    assert_eq!(cells(&game, &["(mark 3 1)", "(mark 1 2)"]), [(2, "X1".into()), (3, "O2".into())]);
    let ends = after(&game, &[], |engine| engine.turn().map(|_| engine.moves()[1].to()));
    assert_eq!(ends, Ok(Some(3)), "(mark 1 2)");
    assert!(build(SHARES).unwrap().game().has_only_facts());
}

#[test]
fn a_piece_hides_the_ground_until_it_leaves() {
    let text = "(role r) (n 1) (n 2) (n 3)
        (init (knight 1 1)) (<= (init (grass ?x ?y)) (n ?x) (n ?y) (distinct ?x 3)) (init (grass 3 3))
        (<= (legal r (go ?a ?b ?x ?y)) (true (knight ?a ?b)) (n ?x) (n ?y) (or (distinct ?a ?x) (distinct ?b ?y)))
        (<= (next (knight ?x ?y)) (does r (go ?a ?b ?x ?y)))
        (<= (next (grass ?x ?y)) (true (grass ?x ?y)))
        (<= (next (grass ?x ?y)) (true (knight ?x ?y)))
        (<= terminal (true (grass 3 1)) (true (grass 3 2))) (goal r 100)";
    let game = build(text).unwrap();
    let on =
        |keys, site| cells(&game, keys).into_iter().find(|cell| cell.0 == site).map(|cell| cell.1);
    assert_eq!([0, 1].map(|site| on(&[], site).unwrap()), ["Knight0", "Grass0"]);
    assert_eq!([0, 1].map(|site| on(&["(go 1 1 2 1)"], site).unwrap()), ["Grass0", "Knight0"]);
    let first = after(&game, &[], |engine| engine.turn().map(|_| engine.moves()[0]).unwrap());
    assert_eq!((first.from(), first.to()), (Some(0), Some(3)));
}

#[test]
fn heaps_with_their_sizes_are_no_board() {
    let text = "(role r) (less 0 1) (less 1 2) (less 2 3) (init (heap 1 3)) (init (heap 2 3)) (init (heap 3 3))
        (<= (legal r (take ?h)) (true (heap ?h ?n)) (less ?m ?n))
        (<= (next (heap ?h ?m)) (does r (take ?h)) (true (heap ?h ?n)) (less ?m ?n))
        (<= (next (heap ?h ?n)) (true (heap ?h ?n)) (not (does r (take ?h))))
        (<= terminal (true (heap 1 0))) (goal r 100)";
    assert!(build(text).unwrap().game().has_only_facts());
}
