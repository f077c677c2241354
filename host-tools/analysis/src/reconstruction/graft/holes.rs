//! Which holes stand for whole parts of a game, which must come from one lender together.

use crate::reconstruction::layout::is_move;
use crate::tree::Tree;

/// The holes for a board, a track, an item, a piece's moves, a start, a play or an end.
pub(in crate::reconstruction) fn wide_holes(game: &Tree) -> Vec<usize> {
    let mut holes = Vec::from_iter(game.child("players").and_then(Tree::sole_hole));
    for item in game.child("equipment").map(Tree::members).unwrap_or_default() {
        holes.extend(item.hole().or(item.sole_hole()));
        if is_board(item) {
            holes.extend(item.children.first().and_then(Tree::hole));
            let tracks = (0..item.children.len()).filter(|&index| is_open_track(item, index));
            holes
                .extend(tracks.flat_map(|index| item.children[index].all().filter_map(Tree::hole)));
        } else if item.head() == "piece" {
            holes.extend(open_moves(item));
            holes.extend(item.all().filter(|it| it.head() == "move").filter_map(Tree::sole_hole));
        }
    }
    let Some(rules) = game.child("rules") else { return holes };
    holes.extend(rules.children.iter().filter_map(Tree::hole));
    holes.extend(
        rules.all().filter(|it| matches!(it.head(), "play" | "end")).filter_map(Tree::sole_hole),
    );
    for rule in rules.child("start").map(Tree::members).unwrap_or_default() {
        holes.extend(rule.hole().or(open_sites(rule)));
    }
    holes
}

/// Whether more than the end is missing, which one lender's rule can fill on its own.
pub(in crate::reconstruction) fn needs_graft(game: &Tree) -> bool {
    let ends =
        Vec::from_iter(game.all().filter(|it| it.head() == "end").filter_map(Tree::sole_hole));
    wide_holes(game).iter().any(|hole| !ends.contains(hole))
}

pub(super) fn is_board(item: &Tree) -> bool {
    matches!(item.head(), "board" | "mancalaBoard" | "surakartaBoard" | "boardless")
}

/// Whether this argument of a board is a track, or tracks, with a hole.
pub(super) fn is_open_track(board: &Tree, index: usize) -> bool {
    let (argument, shape) =
        (&board.children[index], 1 + usize::from(board.head() == "mancalaBoard"));
    index >= shape && argument.label.is_none() && argument.inner_hole().is_some()
}

/// The hole of `(piece "Man" Each [#])` or of `(piece "Man" Each (move [#]))`.
pub(super) fn open_moves(piece: &Tree) -> Option<usize> {
    let mut arguments = piece.children.iter().filter(|it| it.label.is_none());
    arguments.find_map(|it| it.hole().or(it.sole_hole().filter(|_| is_move(it))))
}

/// The hole of `(place "Man1" [#])`, or of a `(sites [#])` in it.
pub(super) fn open_sites(rule: &Tree) -> Option<usize> {
    let whole = rule.children.iter().skip(1).filter(|it| it.label.is_none()).find_map(Tree::hole);
    let listed = || rule.all().filter(|it| it.head() == "sites").find_map(Tree::sole_hole);
    whole.or_else(listed).filter(|_| rule.head() == "place")
}
